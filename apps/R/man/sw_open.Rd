\name{sw_open}
\alias{sw_open}
\alias{print.sigweave_run}
\alias{summary.sigweave_run}
\alias{predict.sigweave_run}
\alias{effects.sigweave_run}
\alias{plot.sigweave_run}
\title{Open a result file}
\description{
  A run holds only the path of its file, and serves wherever that path does. Printing it shows its
  summary.
}
\usage{
sw_open(path)
\method{print}{sigweave_run}(x, ...)
\method{summary}{sigweave_run}(object, ...)
\method{predict}{sigweave_run}(object, ...)
\method{effects}{sigweave_run}(object, ...)
\method{plot}{sigweave_run}(x, ...)
}
\arguments{
  \item{path}{a result of \command{seldom} or \command{pbtn}, such as one from a cluster}
  \item{x, object}{a run}
  \item{...}{for \code{\link{sw_predict}}, \code{\link{sw_effects}} and \code{\link{sw_plot_network}}}
}
\value{The run. Any other file is an error.}
\examples{
if (nzchar(Sys.which("sigweave"))) {
  toy <- sw_simulate(out = tempfile(), proteins = 8)
  path <- tempfile(fileext = ".h5")
  sw_seldom(file.path(toy, "training.csv"), members = 4, out = path, quiet = TRUE)
  head(predict(sw_open(path), conditions = "L1", times = c(0, 10)))
}
}
