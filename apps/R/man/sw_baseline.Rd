% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_baseline}
\alias{sw_baseline}
\title{Infer a network from mutual information or correlation alone}
\description{Runs \command{sigweave baseline}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_baseline(data, method = NULL, out = NULL, overwrite = NULL, binning = NULL, bins = NULL,
            max_lag = NULL, cell_line = NULL, signals = NULL, target = NULL, column = NULL,
            first_signal = NULL, out_of_range = NULL, missing = NULL, stimulus = NULL,
            exclude_signal = NULL, exclude_treatment = NULL, exclude_condition = NULL,
            exclude_time = NULL, exclude_rows = NULL, correct_loading = NULL, correct_batch = NULL,
            config = NULL, threads = NULL, quiet = NULL)
}
\arguments{
  \item{data}{measurements, as MIDAS, or a wide or long table; a file or a data frame}
  \item{method}{clr|aracne|mrnet|mrnetb|tdaracne|mider|correlation: tdaracne and mider give directed edges (default: clr)}
  \item{out}{the network: .tsv, .sif, .eda, .graphml or .dot}
  \item{overwrite}{replace the output if it exists}
  \item{binning}{equal-frequency|equal-width: for clr, aracne, mrnet and mrnetb (default: equal-frequency)}
  \item{bins}{for the same; 0 is the root of the sample count (default: 0)}
  \item{max_lag}{for tdaracne and mider (default: 3)}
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
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The table, as a data frame.}
