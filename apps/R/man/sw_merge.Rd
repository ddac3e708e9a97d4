% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_merge}
\alias{sw_merge}
\title{Join the parts of an ensemble that a job array trained}
\description{Runs \command{sigweave merge}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_merge(parts, out, overwrite = NULL, config = NULL, threads = NULL, quiet = NULL)
}
\arguments{
  \item{parts}{results of seldom that differ only in part}
  \item{out}{the joined result}
  \item{overwrite}{replace the output if it exists}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The run.}
