% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_compare}
\alias{sw_compare}
\title{List the edges that several runs share, and those in which they differ}
\description{Runs \command{sigweave compare}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_compare(run, out = NULL, overwrite = NULL, context = NULL, min_score = NULL, config = NULL,
           threads = NULL, quiet = NULL)
}
\arguments{
  \item{run}{two results or more, such as one a cell line}
  \item{out}{each run's score of each edge (default: no file)}
  \item{overwrite}{replace the output if it exists}
  \item{context}{weigh each edge by its effect under this stimulus}
  \item{min_score}{call edges from this score (default: the method's)}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The table, as a data frame.}
