% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_inspect}
\alias{sw_inspect}
\title{Show what a data file holds, and what was assumed in reading it}
\description{Runs \command{sigweave inspect}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_inspect(data, more = NULL, json = NULL, cell_line = NULL, signals = NULL, target = NULL,
           column = NULL, first_signal = NULL, out_of_range = NULL, missing = NULL, stimulus = NULL,
           exclude_signal = NULL, exclude_treatment = NULL, exclude_condition = NULL,
           exclude_time = NULL, exclude_rows = NULL, correct_loading = NULL, correct_batch = NULL,
           panel = NULL, network = NULL, prior = NULL, config = NULL, threads = NULL, quiet = NULL)
}
\arguments{
  \item{data}{measurements, or a result file (.h5); a file or a data frame}
  \item{more}{with panel, further data files; a file or a data frame}
  \item{json}{print a JSON object}
  \item{cell_line}{the one to use, if the file has several}
  \item{signals}{each signal's protein, gene, site and effect, and whether it is a phenotype; a file or a data frame}
  \item{target}{DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not measured}
  \item{column}{NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor, dose, time, cell-line or ignore}
  \item{first_signal}{the column at which a wide table's signals start}
  \item{out_of_range}{refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or '>5000' (default: refuse)}
  \item{missing}{a text that stands for a missing value}
  \item{stimulus}{a treatment that is a stimulus despite its final i}
  \item{exclude_signal}{leave out a signal}
  \item{exclude_treatment}{leave out every row with this treatment}
  \item{exclude_condition}{A,B: leave out the experiment with just these treatments, or 'control'}
  \item{exclude_time}{leave out a time}
  \item{exclude_rows}{ID=TEXT: leave out rows by an ID: column, such as blank wells}
  \item{correct_loading}{divide each sample by its median ratio to the other samples}
  \item{correct_batch}{remove the effects of the batches that this ID: column names}
  \item{panel}{take all the cell lines together}
  \item{network}{check a network's names against the data; a file or a data frame}
  \item{prior}{check a prior's names against the data; a file or a data frame}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The text that the command prints.}
