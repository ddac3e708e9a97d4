% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_report}
\alias{sw_report}
\title{Write one HTML page of what a run found, and how far to trust it}
\description{Runs \command{sigweave report}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_report(run, out, overwrite = NULL, cell_line = NULL, fdr = NULL, truth = NULL, undirected = NULL,
          validation = NULL, test = NULL, design = NULL, conditions = NULL, times = NULL,
          target = NULL, column = NULL, first_signal = NULL, out_of_range = NULL, missing = NULL,
          signal = NULL, lower = NULL, raise = NULL, time_unit = NULL, dose_unit = NULL,
          signal_unit = NULL, config = NULL, threads = NULL, quiet = NULL)
}
\arguments{
  \item{run}{a result of seldom or pbtn}
  \item{out}{the report}
  \item{overwrite}{replace the output if it exists}
  \item{cell_line}{the line of a panel (default: all of them)}
  \item{fdr}{the false discovery rate at which a panel's edges differ (default: 0.1)}
  \item{truth}{a known network, to hold the edges to; a file or a data frame}
  \item{undirected}{ignore the known edges' directions}
  \item{validation}{the table that validate wrote; a file or a data frame}
  \item{test}{new measurements to hold the predictions to; a file or a data frame}
  \item{design}{experiments to predict; a file or a data frame}
  \item{conditions}{A,B=DOSE: treatments given together, or 'control' (default: those of the data)}
  \item{times}{T,FROM:STEP:TO: the times to predict (default: those of the data)}
  \item{target}{DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not measured}
  \item{column}{NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor, dose, time, cell-line or ignore}
  \item{first_signal}{the column at which a wide table's signals start}
  \item{out_of_range}{refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or '>5000' (default: refuse)}
  \item{missing}{a text that stands for a missing value}
  \item{signal}{draw the time courses of these signals only}
  \item{lower}{A,B: rank the drugs by how far they lower these}
  \item{raise}{A,B: and raise these}
  \item{time_unit}{for the axes, such as min}
  \item{dose_unit}{the same for doses}
  \item{signal_unit}{the same for readings}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The path written.}
