% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_treatments}
\alias{sw_treatments}
\title{List each drug's and ligand's half-dose, and what drugs do beside their targets}
\description{Runs \command{sigweave treatments}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_treatments(run, out = NULL, overwrite = NULL, cell_line = NULL, config = NULL, threads = NULL,
              quiet = NULL)
}
\arguments{
  \item{run}{a result of seldom}
  \item{out}{a row a treatment (default: no file)}
  \item{overwrite}{replace the output if it exists}
  \item{cell_line}{the line of a panel (default: each)}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The table, as a data frame.}
