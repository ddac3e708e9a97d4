% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_submit}
\alias{sw_submit}
\title{Write networks and predictions in the HPN-DREAM challenge's formats}
\description{Runs \command{sigweave submit}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_submit(run, out, overwrite = NULL, team = NULL, cell_line = NULL, config = NULL, threads = NULL,
          quiet = NULL)
}
\arguments{
  \item{run}{a result of seldom on one of the challenge's data sets}
  \item{out}{where the files go; several runs may share it}
  \item{overwrite}{replace the output if it exists}
  \item{team}{starts each file's name (default: sigweave)}
  \item{cell_line}{the line of a panel (default: each)}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The path written.}
