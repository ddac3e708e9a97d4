% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_suggest}
\alias{sw_suggest}
\title{Pick the next experiments: those that the models most disagree about}
\description{Runs \command{sigweave suggest}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_suggest(run, out = NULL, overwrite = NULL, batch = NULL, batch_design = NULL, candidates = NULL,
           pairs = NULL, conditions = NULL, times = NULL, target = NULL, column = NULL,
           first_signal = NULL, out_of_range = NULL, missing = NULL, cell_line = NULL,
           config = NULL, threads = NULL, quiet = NULL, ranks = 1)
}
\arguments{
  \item{run}{a result of seldom or pbtn}
  \item{out}{the batch, then the rest (default: no file)}
  \item{overwrite}{replace the output if it exists}
  \item{batch}{experiments to pick (default: 5)}
  \item{batch_design}{also write the batch as a design}
  \item{candidates}{experiments to choose among (default: untried stimuli x single inhibitors); a file or a data frame}
  \item{pairs}{add pairs of inhibitors to that default}
  \item{conditions}{A,B=DOSE: treatments given together, or 'control' (default: those of the data)}
  \item{times}{T,FROM:STEP:TO: the times to predict (default: those of the data)}
  \item{target}{DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not measured}
  \item{column}{NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor, dose, time, cell-line or ignore}
  \item{first_signal}{the column at which a wide table's signals start}
  \item{out_of_range}{refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or '>5000' (default: refuse)}
  \item{missing}{a text that stands for a missing value}
  \item{cell_line}{the line of a panel (default: all, to say which to test)}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
  \item{ranks}{MPI ranks to run on (default: 1)}
}
\value{The table, as a data frame.}
