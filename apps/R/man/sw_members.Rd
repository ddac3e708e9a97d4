% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_members}
\alias{sw_members}
\title{Score each member of an ensemble, and ensembles of each size}
\description{Runs \command{sigweave members}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_members(run, out, overwrite = NULL, test = NULL, target = NULL, column = NULL,
           first_signal = NULL, out_of_range = NULL, missing = NULL, log2 = NULL, truth = NULL,
           resamples = NULL, cell_line = NULL, config = NULL, threads = NULL, quiet = NULL)
}
\arguments{
  \item{run}{a result of seldom}
  \item{out}{for members.tsv, sizes.tsv and summary.tsv}
  \item{overwrite}{replace the output if it exists}
  \item{test}{measurements to predict (default: the training data); a file or a data frame}
  \item{target}{DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not measured}
  \item{column}{NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor, dose, time, cell-line or ignore}
  \item{first_signal}{the column at which a wide table's signals start}
  \item{out_of_range}{refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or '>5000' (default: refuse)}
  \item{missing}{a text that stands for a missing value}
  \item{log2}{compare the log2 of the values}
  \item{truth}{the true network, for AUPR; a file or a data frame}
  \item{resamples}{ensembles drawn of each size (default: 50)}
  \item{cell_line}{the line of a panel}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The path written.}
