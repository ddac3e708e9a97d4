\name{plots}
\alias{sw_plot_network}
\alias{sw_plot_fit}
\alias{sw_plot_dose_response}
\alias{sw_plot_effects}
\alias{sw_plot_screen}
\alias{sw_plot_panel}
\title{Plot a run}
\description{
  \describe{
    \item{network}{The called edges, or those that the options of \code{\link{sw_network}} choose.}
    \item{fit}{A signal's readings and predictions, a panel for each set of stimuli.}
    \item{dose_response}{A signal against a treatment's dose, a curve for each company that it had.}
    \item{effects}{Each condition's largest change in each signal.}
    \item{screen}{The best hits, with their intervals.}
    \item{panel}{Each edge's effect in each line of a panel, the surest differences first.}
  }
  Of a panel, the fit, the dose response, the effects and the screen need a \code{cell_line}.
}
\usage{
sw_plot_network(run, ..., quiet = TRUE)
sw_plot_fit(run, signal, conditions = NULL, ...)
sw_plot_dose_response(run, signal, treatment, time = NULL, ...)
sw_plot_effects(run, ..., quiet = TRUE)
sw_plot_screen(run, ..., top = 15, quiet = TRUE)
sw_plot_panel(run, top = 30, fdr = NULL)
}
\arguments{
  \item{run}{a run, or the path of a result file}
  \item{signal}{the one to draw}
  \item{conditions}{which to draw, as \code{\link{sw_readings}} names them (default: all)}
  \item{treatment}{the drug or ligand, as the data name it}
  \item{time}{when the signal is read (default: the data's last time)}
  \item{top}{how many hits or edges to draw}
  \item{fdr}{the false discovery rate at which a line is marked, as in \code{\link{sw_compare}}}
  \item{quiet}{print only warnings and errors}
  \item{...}{options of the command behind the plot, which for the fit and the dose response is
    \code{\link{sw_predict}}}
}
\value{A ggplot, whose \code{data} are the rows drawn.}
