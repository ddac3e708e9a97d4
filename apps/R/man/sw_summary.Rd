% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_summary}
\alias{sw_summary}
\title{Say in a few lines what a result holds, and how the run checked itself}
\description{Runs \command{sigweave summary}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_summary(run, config = NULL, threads = NULL, quiet = NULL)
}
\arguments{
  \item{run}{a result of seldom or pbtn}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The text that the command prints.}
