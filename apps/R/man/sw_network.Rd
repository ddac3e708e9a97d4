% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_network}
\alias{sw_network}
\title{List a run's edges with their signs and probabilities}
\description{Runs \command{sigweave network}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_network(run, out = NULL, overwrite = NULL, context = NULL, min_score = NULL,
           min_probability = NULL, called = NULL, cluster = NULL, top = NULL, cell_line = NULL,
           config = NULL, threads = NULL, quiet = NULL)
}
\arguments{
  \item{run}{a result of seldom or pbtn}
  \item{out}{or .csv, .sif, .eda, .graphml, .dot (default: no file)}
  \item{overwrite}{replace the output if it exists}
  \item{context}{weigh each edge by its effect under this stimulus}
  \item{min_score}{leave out weaker edges (default: none; in SIF and DOT, those not called)}
  \item{min_probability}{leave out less probable edges}
  \item{called}{keep only the edges that the method calls}
  \item{cluster}{the median network of pbtn's I-th cluster}
  \item{top}{keep only the highest scores}
  \item{cell_line}{the line of a panel (default: the common network)}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The table, as a data frame.}
