# Written by scripts/keywords.py from `sigweave --describe`: do not edit.

sw_baseline <- function(data, method = NULL, out = NULL, overwrite = NULL, binning = NULL,
                        bins = NULL, max_lag = NULL, cell_line = NULL, signals = NULL,
                        target = NULL, column = NULL, first_signal = NULL, out_of_range = NULL,
                        missing = NULL, stimulus = NULL, exclude_signal = NULL,
                        exclude_treatment = NULL, exclude_condition = NULL, exclude_time = NULL,
                        exclude_rows = NULL, correct_loading = NULL, correct_batch = NULL,
                        config = NULL, threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "baseline",
    positional = c("data"),
    named = c("target", "column", "exclude_condition", "exclude_rows")
  )
  call_for_table(command, keywords, "out")
}

sw_compare <- function(run, out = NULL, overwrite = NULL, effects = NULL, groups = NULL, fdr = NULL,
                       context = NULL, min_score = NULL, config = NULL, threads = NULL,
                       quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "compare",
    positional = c("run")
  )
  call_for_table(command, keywords, "out")
}

sw_design <- function(data, out = NULL, overwrite = NULL, conditions = NULL, times = NULL,
                      cell_line = NULL, signals = NULL, target = NULL, column = NULL,
                      first_signal = NULL, out_of_range = NULL, missing = NULL, stimulus = NULL,
                      exclude_signal = NULL, exclude_treatment = NULL, exclude_condition = NULL,
                      exclude_time = NULL, exclude_rows = NULL, correct_loading = NULL,
                      correct_batch = NULL, config = NULL, threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "design",
    positional = c("data"),
    named = c("conditions", "target", "column", "exclude_condition", "exclude_rows")
  )
  call_for_table(command, keywords, "out")
}

sw_effects <- function(run, design = NULL, out = NULL, overwrite = NULL, conditions = NULL,
                       times = NULL, schedule = NULL, target = NULL, column = NULL,
                       first_signal = NULL, out_of_range = NULL, missing = NULL, bands = NULL,
                       effects = NULL, raw = NULL, member = NULL, use_initial = NULL,
                       cell_line = NULL, config = NULL, threads = NULL, quiet = NULL, ranks = 1) {
  keywords <- as.list(environment())
  command <- list(
    name = "predict",
    positional = c("run", "design"),
    named = c("conditions", "target", "column")
  )
  call_for_table(command, keywords, "effects")
}

sw_export <- function(run, out, overwrite = NULL, format = NULL, member = NULL, condition = NULL,
                      target = NULL, column = NULL, first_signal = NULL, out_of_range = NULL,
                      missing = NULL, cell_line = NULL, config = NULL, threads = NULL,
                      quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "export",
    positional = c("run"),
    joined = c("condition"),
    named = c("condition", "target", "column")
  )
  invisible(call_for_file(command, keywords))
}

sw_inspect <- function(data, more = NULL, json = NULL, cell_line = NULL, signals = NULL,
                       target = NULL, column = NULL, first_signal = NULL, out_of_range = NULL,
                       missing = NULL, stimulus = NULL, exclude_signal = NULL,
                       exclude_treatment = NULL, exclude_condition = NULL, exclude_time = NULL,
                       exclude_rows = NULL, correct_loading = NULL, correct_batch = NULL,
                       panel = NULL, network = NULL, prior = NULL, config = NULL, threads = NULL,
                       quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "inspect",
    positional = c("data", "more"),
    named = c("target", "column", "exclude_condition", "exclude_rows")
  )
  call_for_text(command, keywords)
}

sw_members <- function(run, out, overwrite = NULL, test = NULL, target = NULL, column = NULL,
                       first_signal = NULL, out_of_range = NULL, missing = NULL, log2 = NULL,
                       truth = NULL, resamples = NULL, cell_line = NULL, config = NULL,
                       threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "members",
    positional = c("run"),
    named = c("target", "column")
  )
  invisible(call_for_file(command, keywords))
}

sw_merge <- function(parts, out, overwrite = NULL, config = NULL, threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "merge",
    positional = c("parts")
  )
  new_run(call_for_file(command, keywords, "out"))
}

sw_network <- function(run, out = NULL, overwrite = NULL, context = NULL, min_score = NULL,
                       min_probability = NULL, called = NULL, cluster = NULL, top = NULL,
                       cell_line = NULL, config = NULL, threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "network",
    positional = c("run")
  )
  call_for_table(command, keywords, "out")
}

sw_pbtn <- function(data, out, overwrite = NULL, protocol = NULL, prior = NULL, resume = NULL,
                    generations = NULL, rhat = NULL, effective_samples = NULL, threshold = NULL,
                    discretise = NULL, drop_outliers = NULL, graded = NULL, receptors = NULL,
                    gamma = NULL, edge_q = NULL, edge_s = NULL, activating = NULL,
                    prior_weight = NULL, self_edges = NULL, basal_rate = NULL, basal_shape = NULL,
                    constitutive = NULL, receptor_share = NULL, steps_n = NULL, steps_p = NULL,
                    misreading = NULL, learn_start = NULL, likelihood = NULL, particles = NULL,
                    sets = NULL, subpopulations = NULL, chains = NULL, temperatures = NULL,
                    least_heat = NULL, sweeps = NULL, crossover = NULL, migration = NULL,
                    warm_up = NULL, first_heat = NULL, seed = NULL, delta = NULL, score = NULL,
                    cell_line = NULL, signals = NULL, target = NULL, column = NULL,
                    first_signal = NULL, out_of_range = NULL, missing = NULL, stimulus = NULL,
                    exclude_signal = NULL, exclude_treatment = NULL, exclude_condition = NULL,
                    exclude_time = NULL, exclude_rows = NULL, correct_loading = NULL,
                    correct_batch = NULL, config = NULL, threads = NULL, quiet = NULL, ranks = 1) {
  keywords <- as.list(environment())
  command <- list(
    name = "pbtn",
    positional = c("data"),
    named = c("threshold", "target", "column", "exclude_condition", "exclude_rows"),
    resumable = TRUE
  )
  new_run(call_for_file(command, keywords, "out"))
}

sw_predict <- function(run, design = NULL, out = NULL, overwrite = NULL, conditions = NULL,
                       times = NULL, schedule = NULL, target = NULL, column = NULL,
                       first_signal = NULL, out_of_range = NULL, missing = NULL, bands = NULL,
                       effects = NULL, raw = NULL, member = NULL, use_initial = NULL,
                       cell_line = NULL, config = NULL, threads = NULL, quiet = NULL, ranks = 1) {
  keywords <- as.list(environment())
  command <- list(
    name = "predict",
    positional = c("run", "design"),
    named = c("conditions", "target", "column")
  )
  call_for_table(command, keywords, "bands")
}

sw_readings <- function(data, more = NULL, out = NULL, overwrite = NULL, cell_line = NULL,
                        signals = NULL, target = NULL, column = NULL, first_signal = NULL,
                        out_of_range = NULL, missing = NULL, stimulus = NULL, exclude_signal = NULL,
                        exclude_treatment = NULL, exclude_condition = NULL, exclude_time = NULL,
                        exclude_rows = NULL, correct_loading = NULL, correct_batch = NULL,
                        panel = NULL, config = NULL, threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "readings",
    positional = c("data", "more"),
    named = c("target", "column", "exclude_condition", "exclude_rows")
  )
  call_for_table(command, keywords, "out")
}

sw_report <- function(run, out, overwrite = NULL, cell_line = NULL, fdr = NULL, truth = NULL,
                      undirected = NULL, validation = NULL, test = NULL, design = NULL,
                      conditions = NULL, times = NULL, target = NULL, column = NULL,
                      first_signal = NULL, out_of_range = NULL, missing = NULL, signal = NULL,
                      lower = NULL, raise = NULL, time_unit = NULL, dose_unit = NULL,
                      signal_unit = NULL, config = NULL, threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "report",
    positional = c("run"),
    named = c("conditions", "target", "column")
  )
  invisible(call_for_file(command, keywords))
}

sw_resume <- function(run, members = NULL, generations = NULL, config = NULL, threads = NULL,
                      quiet = NULL, ranks = 1) {
  keywords <- as.list(environment())
  command <- list(
    name = "resume",
    positional = c("run"),
    resumable = TRUE
  )
  new_run(call_for_file(command, keywords, "run"))
}

sw_score <- function(result, truth, out = NULL, overwrite = NULL, details = NULL, undirected = NULL,
                     truth_nodes = NULL, log2 = NULL, training = NULL, cell_line = NULL,
                     signals = NULL, target = NULL, column = NULL, first_signal = NULL,
                     out_of_range = NULL, missing = NULL, stimulus = NULL, exclude_signal = NULL,
                     exclude_treatment = NULL, exclude_condition = NULL, exclude_time = NULL,
                     exclude_rows = NULL, correct_loading = NULL, correct_batch = NULL,
                     config = NULL, threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "score",
    positional = c("result", "truth"),
    named = c("target", "column", "exclude_condition", "exclude_rows")
  )
  call_for_table(command, keywords, "out")
}

sw_screen <- function(run, lower = NULL, raise = NULL, out = NULL, overwrite = NULL,
                      candidate = NULL, drugs = NULL, new_inhibitors = NULL, drug_dose = NULL,
                      target = NULL, column = NULL, first_signal = NULL, out_of_range = NULL,
                      missing = NULL, conditions = NULL, times = NULL, pairs = NULL, delay = NULL,
                      best = NULL, top = NULL, cell_line = NULL, config = NULL, threads = NULL,
                      quiet = NULL, ranks = 1) {
  keywords <- as.list(environment())
  command <- list(
    name = "screen",
    positional = c("run"),
    named = c("candidate", "target", "column", "conditions")
  )
  call_for_table(command, keywords, "out")
}

sw_seldom <- function(data, more = NULL, out, overwrite = NULL, members = NULL, resume = NULL,
                      part = NULL, protocol = NULL, max_in_degree = NULL, seed = NULL, prior = NULL,
                      network = NULL, dose = NULL, pre_incubation = NULL, inhibitor_form = NULL,
                      inhibitor_strength = NULL, scale = NULL, reduce = NULL, evaluations = NULL,
                      recipe = NULL, cell_line = NULL, signals = NULL, target = NULL, column = NULL,
                      first_signal = NULL, out_of_range = NULL, missing = NULL, stimulus = NULL,
                      exclude_signal = NULL, exclude_treatment = NULL, exclude_condition = NULL,
                      exclude_time = NULL, exclude_rows = NULL, correct_loading = NULL,
                      correct_batch = NULL, panel = NULL, config = NULL, threads = NULL,
                      quiet = NULL, ranks = 1) {
  keywords <- as.list(environment())
  command <- list(
    name = "seldom",
    positional = c("data", "more"),
    named = c("dose", "recipe", "target", "column", "exclude_condition", "exclude_rows"),
    resumable = TRUE
  )
  new_run(call_for_file(command, keywords, "out"))
}

sw_simulate <- function(out, overwrite = NULL, seed = NULL, replicates = NULL, design = NULL,
                        conditions = NULL, test_design = NULL, test_condition = NULL, target = NULL,
                        column = NULL, first_signal = NULL, out_of_range = NULL, missing = NULL,
                        times = NULL, noise = NULL, additive_noise = NULL, loading_error = NULL,
                        outliers = NULL, inhibitor_form = NULL, inhibitor_strength = NULL,
                        proteins = NULL, hidden = NULL, max_kinases = NULL, feedbacks = NULL,
                        kinetics = NULL, ligands = NULL, ligand_combinations = NULL,
                        inhibitors = NULL, test_inhibitors = NULL, pre_incubation = NULL,
                        doses = NULL, off_targets = NULL, switch_off = NULL, background = NULL,
                        lines = NULL, level_spread = NULL, rewired = NULL, inhibitors_a_line = NULL,
                        model = NULL, measure = NULL, scale_to = NULL, boolean = NULL,
                        second_parent = NULL, rule = NULL, steps = NULL, kept_steps = NULL,
                        combine = NULL, overexpress = NULL, flipped = NULL, variance = NULL,
                        receptor_stimuli = NULL, config = NULL, threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "simulate",
    joined = c("times", "steps"),
    named = c("conditions", "test_condition", "target", "column")
  )
  invisible(call_for_file(command, keywords))
}

sw_submit <- function(run, out, overwrite = NULL, team = NULL, cell_line = NULL, config = NULL,
                      threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "submit",
    positional = c("run")
  )
  invisible(call_for_file(command, keywords))
}

sw_suggest <- function(run, out = NULL, overwrite = NULL, batch = NULL, batch_design = NULL,
                       candidates = NULL, pairs = NULL, conditions = NULL, times = NULL,
                       target = NULL, column = NULL, first_signal = NULL, out_of_range = NULL,
                       missing = NULL, cell_line = NULL, config = NULL, threads = NULL,
                       quiet = NULL, ranks = 1) {
  keywords <- as.list(environment())
  command <- list(
    name = "suggest",
    positional = c("run"),
    named = c("conditions", "target", "column")
  )
  call_for_table(command, keywords, "out")
}

sw_summary <- function(run, config = NULL, threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "summary",
    positional = c("run")
  )
  call_for_text(command, keywords)
}

sw_treatments <- function(run, out = NULL, overwrite = NULL, cell_line = NULL, config = NULL,
                          threads = NULL, quiet = NULL) {
  keywords <- as.list(environment())
  command <- list(
    name = "treatments",
    positional = c("run")
  )
  call_for_table(command, keywords, "out")
}

sw_validate <- function(data, more = NULL, out = NULL, overwrite = NULL, method = NULL,
                        leave_out = NULL, folds = NULL, members = NULL, units = NULL,
                        protocol = NULL, max_in_degree = NULL, seed = NULL, prior = NULL,
                        network = NULL, dose = NULL, pre_incubation = NULL, inhibitor_form = NULL,
                        inhibitor_strength = NULL, scale = NULL, reduce = NULL, evaluations = NULL,
                        recipe = NULL, cell_line = NULL, signals = NULL, target = NULL,
                        column = NULL, first_signal = NULL, out_of_range = NULL, missing = NULL,
                        stimulus = NULL, exclude_signal = NULL, exclude_treatment = NULL,
                        exclude_condition = NULL, exclude_time = NULL, exclude_rows = NULL,
                        correct_loading = NULL, correct_batch = NULL, panel = NULL,
                        generations = NULL, rhat = NULL, effective_samples = NULL, threshold = NULL,
                        discretise = NULL, drop_outliers = NULL, graded = NULL, receptors = NULL,
                        gamma = NULL, edge_q = NULL, edge_s = NULL, activating = NULL,
                        prior_weight = NULL, self_edges = NULL, basal_rate = NULL,
                        basal_shape = NULL, constitutive = NULL, receptor_share = NULL,
                        steps_n = NULL, steps_p = NULL, misreading = NULL, learn_start = NULL,
                        likelihood = NULL, particles = NULL, sets = NULL, subpopulations = NULL,
                        chains = NULL, temperatures = NULL, least_heat = NULL, sweeps = NULL,
                        crossover = NULL, migration = NULL, warm_up = NULL, first_heat = NULL,
                        delta = NULL, score = NULL, config = NULL, threads = NULL, quiet = NULL,
                        ranks = 1) {
  keywords <- as.list(environment())
  command <- list(
    name = "validate",
    positional = c("data", "more"),
    named = c("dose", "recipe", "target", "column", "exclude_condition", "exclude_rows",
              "threshold")
  )
  call_for_table(command, keywords, "out")
}
