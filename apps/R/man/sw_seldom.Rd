% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_seldom}
\alias{sw_seldom}
\title{Train an ensemble of logic-based ODE models on time courses}
\description{Runs \command{sigweave seldom}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_seldom(data, more = NULL, out, overwrite = NULL, members = NULL, resume = NULL, part = NULL,
          protocol = NULL, max_in_degree = NULL, seed = NULL, prior = NULL, network = NULL,
          dose = NULL, pre_incubation = NULL, inhibitor_form = NULL, inhibitor_strength = NULL,
          scale = NULL, reduce = NULL, evaluations = NULL, recipe = NULL, cell_line = NULL,
          signals = NULL, target = NULL, column = NULL, first_signal = NULL, out_of_range = NULL,
          missing = NULL, stimulus = NULL, exclude_signal = NULL, exclude_treatment = NULL,
          exclude_condition = NULL, exclude_time = NULL, exclude_rows = NULL,
          correct_loading = NULL, correct_batch = NULL, panel = NULL, config = NULL, threads = NULL,
          quiet = NULL, ranks = 1)
}
\arguments{
  \item{data}{measurements, as MIDAS, or a wide or long table; a file or a data frame}
  \item{more}{with panel, further data files; a file or a data frame}
  \item{out}{the result file}
  \item{overwrite}{replace the output if it exists}
  \item{members}{models in the ensemble (default: 100)}
  \item{resume}{continue a stopped run, or extend a finished one}
  \item{part}{train the I-th block of N members, for `merge` (default: 0)}
  \item{protocol}{fast|paper: the default, or the paper's steps as published (default: fast)}
  \item{max_in_degree}{the most regulators of a signal (default: 4, and up to 2 more treatments)}
  \item{seed}{of all random numbers (default: 1)}
  \item{prior}{edges to prefer: SIF, an edge list or a matrix; a file or a data frame}
  \item{network}{the only edges; its unmeasured nodes become hidden states; a file or a data frame}
  \item{dose}{INPUT=LOW,HIGH: stimulus columns that are rising doses of one input}
  \item{pre_incubation}{how long before time zero the inhibitors were added (default: 0)}
  \item{inhibitor_form}{learned|production|activity|rate: what a drug blocks: its target's production, outgoing activity or rate of change (default: learned)}
  \item{inhibitor_strength}{the share that a full dose blocks (default: learned; 0.9 in the paper protocol)}
  \item{scale}{auto|log|linear|maximum: how values are mapped into the model's 0 to 1 (default: auto)}
  \item{reduce}{remove the edges that a member does not need (default: on)}
  \item{evaluations}{the paper protocol's budget for a search, and again for its reduction (default: 20000)}
  \item{recipe}{NAME=VALUE: for experts: change one of the method's constants}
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
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
  \item{ranks}{MPI ranks to run on (default: 1)}
}
\value{The run.}
