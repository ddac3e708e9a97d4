% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_screen}
\alias{sw_screen}
\title{Rank single and paired inhibitions by their effect on readouts}
\description{Runs \command{sigweave screen}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_screen(run, lower = NULL, raise = NULL, out = NULL, overwrite = NULL, candidate = NULL,
          conditions = NULL, times = NULL, pairs = NULL, delay = NULL, top = NULL, cell_line = NULL,
          config = NULL, threads = NULL, quiet = NULL, ranks = 1)
}
\arguments{
  \item{run}{a result of seldom}
  \item{lower}{A,B: readouts that the inhibitors should lower}
  \item{raise}{A,B: readouts that they should raise}
  \item{out}{the ranking (default: no file)}
  \item{overwrite}{replace the output if it exists}
  \item{candidate}{A,B: what to inhibit (default: all but the readouts)}
  \item{conditions}{A,B=DOSE: treatments given together, or 'control' (default: those of the data)}
  \item{times}{T,FROM:STEP:TO: the times to predict (default: those of the data)}
  \item{pairs}{try pairs as well as single inhibitors (default: on)}
  \item{delay}{also try each pair with the second added at this time}
  \item{top}{keep only the best}
  \item{cell_line}{the line of a panel}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
  \item{ranks}{MPI ranks to run on (default: 1)}
}
\value{The table, as a data frame.}
