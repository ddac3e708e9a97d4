% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_export}
\alias{sw_export}
\title{Write a member as SBML or as a PEtab problem}
\description{Runs \command{sigweave export}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_export(run, out, overwrite = NULL, format = NULL, member = NULL, condition = NULL, target = NULL,
          column = NULL, first_signal = NULL, out_of_range = NULL, missing = NULL, cell_line = NULL,
          config = NULL, threads = NULL, quiet = NULL)
}
\arguments{
  \item{run}{a result of seldom; for a network, of pbtn too}
  \item{out}{a model (.xml), a PEtab folder, or a network (.sif, ...)}
  \item{overwrite}{replace the output if it exists}
  \item{format}{sbml|petab|network: what to write (default: by the extension of out)}
  \item{member}{counting from 0 (default: the one that fits best)}
  \item{condition}{A,B=DOSE: the treatments that the SBML model is set to (default: the first experiment's)}
  \item{target}{DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not measured}
  \item{column}{NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor, dose, time, cell-line or ignore}
  \item{first_signal}{the column at which a wide table's signals start}
  \item{out_of_range}{refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or '>5000' (default: refuse)}
  \item{missing}{a text that stands for a missing value}
  \item{cell_line}{the line of a panel}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The path written.}
