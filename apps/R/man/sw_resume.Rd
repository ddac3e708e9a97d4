% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_resume}
\alias{sw_resume}
\title{Continue or extend a result, with the data and settings that it holds}
\description{Runs \command{sigweave resume}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_resume(run, members = NULL, generations = NULL, config = NULL, threads = NULL, quiet = NULL,
          ranks = 1)
}
\arguments{
  \item{run}{a result of seldom or pbtn, which is replaced}
  \item{members}{seldom: models in all (default: 100, or as it has)}
  \item{generations}{pbtn: stop here if not converged (default: as for pbtn)}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
  \item{ranks}{MPI ranks to run on (default: 1)}
}
\value{The run.}
