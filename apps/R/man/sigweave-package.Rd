\name{sigweave-package}
\alias{sigweave}
\alias{sigweave-package}
\docType{package}
\title{Signalling networks and predictions from perturbation time courses}
\description{
  Each command of the program \command{sigweave} is a function \code{sw_COMMAND}, whose arguments
  are the command's options. Start with \code{\link{sw_seldom}}, or \code{vignette("sigweave")}.
}
\section{Arguments}{
  \code{NULL} leaves an option to the program's default or to a \code{config} file.
  \tabular{ll}{
    \strong{In R} \tab \strong{On the command line} \cr
    \code{pairs = FALSE} \tab \code{--no-pairs} \cr
    \code{times = c(0, 10)} \tab \code{--times 0 --times 10} \cr
    \code{target = list(PLX = c("A", "B"))} \tab \code{--target PLX=A,B} \cr
    \code{conditions = c("EGF", "EGF,MEKi")} \tab Two conditions \cr
    \code{conditions = c(EGF = 1, MEKi = 0.5)} \tab One; a list of these gives several \cr
    \code{prior = edges} \tab A data frame or a matrix, written as \file{prior.csv} \cr
    \code{ranks = 8} \tab \code{mpirun -n 8 sigweave}
  }
}
\section{Conditions}{
  The program's notes are messages, and its warnings are of class \code{sigweave_warning}. Its
  errors are of class \code{sigweave_error}, and also \code{sigweave_input_error} for bad input or
  \code{sigweave_stopped} for a signal from outside. In an error, line 1 of a data frame is its
  header. After an interrupt, \code{resume = TRUE} continues a run.
}
\section{Environment}{
  \env{SIGWEAVE} names the program, if it is not the one on the \env{PATH}.
  \env{SIGWEAVE_LAUNCHER} replaces \command{mpirun}, for example by \code{srun --mpi=pmix}.
}
