% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_effects}
\alias{sw_effects}
\title{Predict each treatment's change against its control}
\description{Runs \command{sigweave predict}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_effects(run, design = NULL, out = NULL, overwrite = NULL, conditions = NULL, times = NULL,
           schedule = NULL, target = NULL, column = NULL, first_signal = NULL, out_of_range = NULL,
           missing = NULL, bands = NULL, effects = NULL, raw = NULL, member = NULL,
           use_initial = NULL, cell_line = NULL, config = NULL, threads = NULL, quiet = NULL,
           ranks = 1)
}
\arguments{
  \item{run}{a result of seldom or pbtn}
  \item{design}{the rows to predict, as MIDAS; a file or a data frame}
  \item{out}{the design with values (default: no file)}
  \item{overwrite}{replace the output if it exists}
  \item{conditions}{A,B=DOSE: treatments given together, or 'control' (default: those of the data)}
  \item{times}{T,FROM:STEP:TO: the times to predict (default: those of the data)}
  \item{schedule}{a table of the times at which doses change; a file or a data frame}
  \item{target}{DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not measured}
  \item{column}{NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor, dose, time, cell-line or ignore}
  \item{first_signal}{the column at which a wide table's signals start}
  \item{out_of_range}{refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or '>5000' (default: refuse)}
  \item{missing}{a text that stands for a missing value}
  \item{bands}{also write a tidy table with the 20, 60 and 95\% bands}
  \item{effects}{also write each treatment's log2 change against its control}
  \item{raw}{give the plain median of the members' trajectories}
  \item{member}{give one member's trajectories, counting from 0}
  \item{use_initial}{start from the design's own values at time zero}
  \item{cell_line}{the line of a panel (default: each, or the design's)}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
  \item{ranks}{MPI ranks to run on (default: 1)}
}
\value{The table, as a data frame.}
