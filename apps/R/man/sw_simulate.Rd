% Written by scripts/keywords.py from `sigweave --describe`: do not edit.
\name{sw_simulate}
\alias{sw_simulate}
\title{Make training and test data from a known network}
\description{Runs \command{sigweave simulate}. \link{sigweave} says how to give lists and tables.}
\usage{
sw_simulate(out, overwrite = NULL, seed = NULL, replicates = NULL, design = NULL, conditions = NULL,
            test_design = NULL, test_condition = NULL, target = NULL, column = NULL,
            first_signal = NULL, out_of_range = NULL, missing = NULL, times = NULL, noise = NULL,
            additive_noise = NULL, loading_error = NULL, outliers = NULL, inhibitor_form = NULL,
            inhibitor_strength = NULL, proteins = NULL, hidden = NULL, max_kinases = NULL,
            feedbacks = NULL, kinetics = NULL, ligands = NULL, ligand_combinations = NULL,
            inhibitors = NULL, test_inhibitors = NULL, pre_incubation = NULL, doses = NULL,
            off_targets = NULL, switch_off = NULL, background = NULL, lines = NULL,
            level_spread = NULL, rewired = NULL, inhibitors_a_line = NULL, model = NULL,
            measure = NULL, scale_to = NULL, boolean = NULL, second_parent = NULL, rule = NULL,
            steps = NULL, kept_steps = NULL, combine = NULL, overexpress = NULL, flipped = NULL,
            variance = NULL, receptor_stimuli = NULL, config = NULL, threads = NULL, quiet = NULL)
}
\arguments{
  \item{out}{where the data and the true network go}
  \item{overwrite}{replace the output if it exists}
  \item{seed}{picks the network and the noise (default: 1)}
  \item{replicates}{readings of each sample (default: 2)}
  \item{design}{the training experiments; a file or a data frame}
  \item{conditions}{A,Bi: or one of them, read at times}
  \item{test_design}{the test experiments; a file or a data frame}
  \item{test_condition}{A,Bi: or one of them}
  \item{target}{DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not measured}
  \item{column}{NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor, dose, time, cell-line or ignore}
  \item{first_signal}{the column at which a wide table's signals start}
  \item{out_of_range}{refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or '>5000' (default: refuse)}
  \item{missing}{a text that stands for a missing value}
  \item{times}{sampling times, as 0,5,30 or FROM:STEP:TO (default: 0,2,5,10,20,40,60)}
  \item{noise}{log-normal noise (default: 0.1)}
  \item{additive_noise}{Gaussian noise (default: 0)}
  \item{loading_error}{log-normal, shared by a sample's signals (default: 0)}
  \item{outliers}{of training readings, 5 to 100 times off (default: 0)}
  \item{inhibitor_form}{production|activity|rate: what an inhibitor blocks: its target's activation, its effect on its substrates, or its rate of change (default: production)}
  \item{inhibitor_strength}{the share blocked (default: 0.95)}
  \item{proteins}{size of the random network (default: 12)}
  \item{hidden}{proteins that are not measured (default: 0)}
  \item{max_kinases}{most kinases of one protein (default: 2)}
  \item{feedbacks}{negative feedback loops (default: 2)}
  \item{kinetics}{michaelis-menten|mass-action|two-site|none: of phosphorylation; none gives pure noise (default: michaelis-menten)}
  \item{ligands}{each has one receptor (default: 2)}
  \item{ligand_combinations}{each ligand alone, then all together, then random doses (default: 3)}
  \item{inhibitors}{in the training set (default: 4)}
  \item{test_inhibitors}{others, in the test set (default: 3)}
  \item{pre_incubation}{with the inhibitor (default: 0)}
  \item{doses}{of each ligand and inhibitor, on saturating curves; the test set has those between (default: 1)}
  \item{off_targets}{other proteins that an inhibitor partly blocks (default: 0)}
  \item{switch_off}{in about which a receptor fades; 0 is never (default: 0)}
  \item{background}{added to each active share (default: 0.1)}
  \item{lines}{cell lines, for a panel (default: 1)}
  \item{level_spread}{log-normal, of a line's protein levels (default: 0.3)}
  \item{rewired}{edges that some lines have lost or gained (default: 0)}
  \item{inhibitors_a_line}{of the training set's; the others are the line's test set}
  \item{model}{simulate these reaction or logic tables, not a kinase network}
  \item{measure}{A,B: measure these, whatever the tables say}
  \item{scale_to}{each signal's largest training value}
  \item{boolean}{simulate knock-downs of each node of this Boolean network, not a kinase network; a file or a data frame}
  \item{second_parent}{of a random network's nodes that have two parents (default: 0.3)}
  \item{rule}{stochastic|majority: noisy steps with 0/1 readings, or sure steps with noisy readings (default: stochastic)}
  \item{steps}{the steps that are read, besides 0 (default: 6)}
  \item{kept_steps}{keep only this many of them, chosen at random (default: 0)}
  \item{combine}{A,B: also perturb these nodes together}
  \item{overexpress}{hold the targets on, not off}
  \item{flipped}{of readings that show the wrong state (default: 0)}
  \item{variance}{the scale of the majority rule's noise (default: 0.023)}
  \item{receptor_stimuli}{write receptors as stimulus columns}
  \item{config}{read options from a file; the command line wins}
  \item{threads}{threads a rank (default: the cores it is given)}
  \item{quiet}{print only warnings and errors}
}
\value{The path written.}
