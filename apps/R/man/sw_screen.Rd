% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_screen}
\alias{sw_screen}
\title{Rank drugs, new inhibitors and their pairs by their effect on readouts}
\description{Runs \command{sigweave screen}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_screen(run, lower = NULL, raise = NULL, out = NULL, overwrite = NULL, candidate = NULL,
          drugs = NULL, new_inhibitors = NULL, drug_dose = NULL, target = NULL, column = NULL,
          first_signal = NULL, out_of_range = NULL, missing = NULL, conditions = NULL, times = NULL,
          pairs = NULL, delay = NULL, best = NULL, top = NULL, cell_line = NULL, config = NULL,
          threads = NULL, quiet = NULL, ranks = 1)
}
\arguments{
  \item{run}{a result of seldom}
  \item{lower}{A,B: readouts that the drugs should lower}
  \item{raise}{A,B: readouts that they should raise}
  \item{out}{the ranking (default: no file)}
  \item{overwrite}{replace the output if it exists}
  \item{candidate}{A,B=DOSE: drugs to try, or proteins to inhibit (default: the data's drugs, and the other proteins)}
  \item{drugs}{let that default hold the data's drugs (default: on)}
  \item{new_inhibitors}{let it hold new inhibitors of proteins (default: on)}
  \item{drug_dose}{D1,D2: the doses of the data's drugs (default: each one's highest)}
  \item{target}{DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not measured}
  \item{column}{NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor, dose, time, cell-line or ignore}
  \item{first_signal}{the column at which a wide table's signals start}
  \item{out_of_range}{refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or '>5000' (default: refuse)}
  \item{missing}{a text that stands for a missing value}
  \item{conditions}{A,B=DOSE: treatments given together, or 'control' (default: those of the data)}
  \item{times}{T,FROM:STEP:TO: the times to predict (default: those of the data)}
  \item{pairs}{try pairs as well as single drugs (default: on)}
  \item{delay}{also try each pair with the second added at this time}
  \item{best}{give each row's chance of being among this many best (default: 5)}
  \item{top}{keep only the best}
  \item{cell_line}{the line of a panel}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
  \item{ranks}{MPI ranks to run on (default: 1)}
}
\value{The table, as a data frame.}
