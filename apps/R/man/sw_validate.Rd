% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_validate}
\alias{sw_validate}
\title{Measure how well a method predicts experiments that it has not seen}
\description{Runs \command{sigweave validate}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_validate(data, more = NULL, out = NULL, overwrite = NULL, method = NULL, leave_out = NULL,
            folds = NULL, members = NULL, units = NULL, protocol = NULL, max_in_degree = NULL,
            seed = NULL, prior = NULL, network = NULL, dose = NULL, pre_incubation = NULL,
            inhibitor_form = NULL, inhibitor_strength = NULL, scale = NULL, reduce = NULL,
            evaluations = NULL, recipe = NULL, cell_line = NULL, signals = NULL, target = NULL,
            column = NULL, first_signal = NULL, out_of_range = NULL, missing = NULL,
            stimulus = NULL, exclude_signal = NULL, exclude_treatment = NULL,
            exclude_condition = NULL, exclude_time = NULL, exclude_rows = NULL,
            correct_loading = NULL, correct_batch = NULL, panel = NULL, generations = NULL,
            rhat = NULL, effective_samples = NULL, threshold = NULL, discretise = NULL,
            drop_outliers = NULL, graded = NULL, receptors = NULL, gamma = NULL, edge_q = NULL,
            edge_s = NULL, activating = NULL, prior_weight = NULL, self_edges = NULL,
            basal_rate = NULL, basal_shape = NULL, constitutive = NULL, receptor_share = NULL,
            steps_n = NULL, steps_p = NULL, misreading = NULL, learn_start = NULL,
            likelihood = NULL, particles = NULL, sets = NULL, subpopulations = NULL, chains = NULL,
            temperatures = NULL, least_heat = NULL, sweeps = NULL, crossover = NULL,
            migration = NULL, warm_up = NULL, first_heat = NULL, delta = NULL, score = NULL,
            config = NULL, threads = NULL, quiet = NULL, ranks = 1)
}
\arguments{
  \item{data}{measurements, as MIDAS, or a wide or long table; a file or a data frame}
  \item{more}{with panel, further data files; a file or a data frame}
  \item{out}{the errors (default: no file)}
  \item{overwrite}{replace the output if it exists}
  \item{method}{seldom|pbtn: the one to test, which takes its own command's options (default: seldom)}
  \item{leave_out}{inhibitor|experiment|combinations|pairs|doses: each inhibitor (the default, if any has a measured target), each experiment, folds of those with several treatments, all with several inhibitors, or inner doses}
  \item{folds}{of combinations (default: 5) or doses (default: 2)}
  \item{members}{of each round's ensemble (default: 30)}
  \item{units}{log2|data: of the errors (default: log2 if the data are modelled on a log scale)}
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
  \item{generations}{pbtn: stop here if not converged (default: 20000; paper: 1000000)}
  \item{rhat}{pbtn: converged means every R-hat is under this (default: 1.01)}
  \item{effective_samples}{pbtn: and every effective sample size over this (default: 400)}
  \item{threshold}{[SIGNAL=]X: pbtn: a reading above this is on}
  \item{discretise}{auto|split|controls: pbtn: cut a signal where it splits best, or midway between its controls; auto splits those that have two clear groups (default: auto; paper: controls)}
  \item{drop_outliers}{pbtn: take a reading far outside all others of its signal as missing (default: on; paper: off)}
  \item{graded}{pbtn: count a value near its threshold for less (default: on; paper: off)}
  \item{receptors}{held|modelled: pbtn: what becomes of a node that is never read as off (default: held)}
  \item{gamma}{pbtn: the steepness of a node's response (default: 1.8)}
  \item{edge_q}{pbtn: the shape q of the weights' prior (default: 0.5; paper: 1)}
  \item{edge_s}{pbtn: its width s; auto is 0.7, and less above 7 nodes (default: auto; paper: 1)}
  \item{activating}{pbtn: the prior share of positive weights (default: 0.7; paper: 0.5)}
  \item{prior_weight}{pbtn: the mean weight of a prior edge (default: 3)}
  \item{self_edges}{pbtn: let a node act on itself (default: on)}
  \item{basal_rate}{pbtn: r0 of the basal weights' gamma prior (default: 4; paper: 8)}
  \item{basal_shape}{pbtn: its shape s0 (default: 7; paper: 16)}
  \item{constitutive}{pbtn: the prior share of positive basal weights (default: 0.05; paper: 0)}
  \item{receptor_share}{pbtn: the prior share of nodes that are always on, with no parents (default: 0.35; paper: 0)}
  \item{steps_n}{pbtn: n of the binomial prior on an interval's steps (default: 20)}
  \item{steps_p}{pbtn: its p (default: 0.3)}
  \item{misreading}{pbtn: the chance that a reading is wrong; auto learns it (default: auto; paper: 0)}
  \item{learn_start}{pbtn: learn each node's chance of starting on (default: on; paper: off)}
  \item{likelihood}{paths|exact|particles: pbtn: sample the unseen states, sum over them, or simulate them (default: paths; paper: particles)}
  \item{particles}{pbtn: simulations a series (default: 128)}
  \item{sets}{pbtn: sets of subpopulations, which never meet (default: 2)}
  \item{subpopulations}{pbtn: in each set (default: 2; paper: 3)}
  \item{chains}{pbtn: in each subpopulation (default: 2; paper: 4)}
  \item{temperatures}{pbtn: copies of each subpopulation, which heed the readings less and less (default: 1)}
  \item{least_heat}{pbtn: the readings' weight in the last (default: 0.25)}
  \item{sweeps}{pbtn: over all parameters in a generation; 0 mutates just one (default: 5; paper: 0)}
  \item{crossover}{pbtn: its chance in each generation (default: 0.3)}
  \item{migration}{pbtn: its chance in each generation (default: 0.1; paper: 0.05)}
  \item{warm_up}{pbtn: generations that are never kept (default: 100; paper: 5000)}
  \item{first_heat}{pbtn: the readings' weight as the warm-up begins (default: 0.06; paper: 1)}
  \item{delta}{pbtn: the least |w| that counts as an edge (default: 1)}
  \item{score}{probability|median: pbtn: rank edges by the chance that |w| is over delta, or by |median w| (default: probability; paper: median)}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
  \item{ranks}{MPI ranks to run on (default: 1)}
}
\value{The table, as a data frame.}
