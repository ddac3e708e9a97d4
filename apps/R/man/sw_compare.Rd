% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_compare}
\alias{sw_compare}
\title{Show how cell lines differ, in their edges and in what treatments do}
\description{Runs \command{sigweave compare}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_compare(run, out = NULL, overwrite = NULL, effects = NULL, groups = NULL, fdr = NULL,
           context = NULL, min_score = NULL, config = NULL, threads = NULL, quiet = NULL)
}
\arguments{
  \item{run}{a panel, or two results or more, such as one a cell line}
  \item{out}{each edge's effect in each line (default: no file)}
  \item{overwrite}{replace the output if it exists}
  \item{effects}{also write each treatment's effect in each line}
  \item{groups}{compare the groups of lines that its columns give, such as subtypes; a file or a data frame}
  \item{fdr}{the false discovery rate at which differences are called (default: 0.1)}
  \item{context}{weigh each edge by its effect under this stimulus}
  \item{min_score}{call edges from this score (default: the method's)}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The table, as a data frame.}
