# Asks the program for the rows that each plot draws.

curve_points <- 25
curves_in_a_panel <- 10
# In the name of a condition.
dose_pattern <- "=[0-9.e+-]+(?= \\+ |$)"

in_order <- function(names, arrange = identity) factor(names, arrange(unique(names)))

require_names <- function(names, known, kind) {
  for (name in setdiff(names, known)) {
    fail(sprintf("the run has no %s '%s': it has %s", kind, name, toString(unique(known))))
  }
}

require_one_line <- function(table) {
  lines <- unique(table$cell_line)
  if (length(lines) > 1) {
    fail(paste("this plot shows one line: give cell_line, one of", toString(lines)))
  }
}

readings_of <- function(run, signal, options) {
  readings <- sw_readings(run, cell_line = options$cell_line, quiet = TRUE)
  require_one_line(readings)
  require_names(signal, readings$signal, "signal")
  readings[readings$signal == signal, ]
}

# The signal's rows of a prediction. The caller's `options` overrule the plot's.
curves_of <- function(run, signal, defaults, options) {
  curves <- do.call(sw_predict, utils::modifyList(c(list(run, quiet = TRUE), defaults), options))
  curves[curves$signal == signal, ]
}

# The readings, and the predictions of their conditions, each with a `panel` and a `series`.
fit_rows <- function(run, signal, conditions, options) {
  readings <- readings_of(run, signal, options)
  require_names(conditions, readings$condition, "condition")
  if (!is.null(conditions)) readings <- readings[readings$condition %in% conditions, ]
  times <- unique(readings$time)
  if (length(times) > 2 && is.null(readings[["on"]])) {
    times <- union(times, seq(min(times), max(times), length.out = curve_points))
  }
  names <- unique(readings[c("condition", "stimuli", "drugs")])
  curves <- curves_of(run, signal, list(conditions = names$condition, times = times), options)
  places <- arranged(names, length(times) > 1)
  lapply(list(readings = readings, curves = curves), function(table) {
    cbind(table, places[match(table$condition, names$condition), ], row.names = NULL)
  })
}

# A panel holds the drugs under one set of stimuli, or if they are too many, a drug's doses.
arranged <- function(names, is_course) {
  panel <- replace(names$stimuli, names$stimuli == "control", "no stimulus")
  series <- names$drugs
  drugs <- gsub(dose_pattern, "", series, perl = TRUE)
  if (is_course && length(unique(series)) > max(curves_in_a_panel, length(unique(drugs)))) {
    panel <- sub("^control, ", "", paste0(names$stimuli, ", ", drugs))
    found <- regmatches(series, gregexpr(dose_pattern, series, perl = TRUE))
    doses <- vapply(found, function(parts) paste(substring(parts, 2), collapse = " + "), "")
    series <- ifelse(nzchar(doses), paste("dose", doses), series)
  }
  data.frame(panel = in_order(panel), series = in_order(series))
}

# The readings and the predictions at one time. `company` names the other treatments.
dose_rows <- function(run, signal, treatment, time, options) {
  readings <- readings_of(run, signal, options)
  treatments <- names(readings)[seq_len(match("time", names(readings)) - 1)]
  require_names(treatment, treatments[colSums(readings[treatments]) > 0], "treatment")
  treated <- readings[readings[[treatment]] > 0, ]
  tried <- treated[[treatment]]
  between <- exp(seq(log(min(tried)), log(max(tried)), length.out = curve_points))
  doses <- unique(c(0, tried, between[between > min(tried) & between < max(tried)]))
  if (is.null(time)) time <- max(treated$time)
  treated[[treatment]] <- 0
  companies <- asplit(as.matrix(unique(treated[treatments])), 1)
  conditions <- unlist(recursive = FALSE, lapply(unname(companies), function(company) {
    lapply(doses, function(dose) replace(c(company), treatment, dose))
  }))
  curves <- curves_of(run, signal, list(conditions = conditions, times = time), options)
  others <- setdiff(treatments, treatment)
  readings <- with_company(readings[readings$time == time, ], others)
  curves <- with_company(curves, others)
  list(readings = readings[readings$company %in% curves$company, ], curves = curves)
}

with_company <- function(table, others) {
  doses <- as.matrix(table[others])
  table$company <- vapply(seq_len(nrow(table)), function(row) {
    given <- doses[row, ] > 0
    if (!any(given)) return("alone")
    paste(sprintf("%s=%g", others[given], doses[row, given]), collapse = " + ")
  }, "")
  table
}

# For each condition and signal, the row of the time at which it is furthest from control.
largest_changes <- function(effects) {
  require_one_line(effects)
  treated <- effects[effects$condition != effects$control & !is.na(effects$change), ]
  if (nrow(treated) == 0) fail("no condition has a treatment, so there is no effect to draw")
  treated <- treated[order(in_order(treated$condition), in_order(treated$signal),
                           -abs(treated$change)), ]
  treated[!duplicated(treated[c("condition", "signal")]), ]
}

# A name alone has a dose of 1.
hit_labels <- function(screen) {
  part <- function(name, dose) ifelse(dose %in% 0:1, name, sprintf("%s=%g", name, dose))
  both <- nzchar(screen$first) & nzchar(screen$second)
  paste0(part(screen$first, screen$first_dose), ifelse(both, " + ", ""),
         part(screen$second, screen$second_dose),
         ifelse(screen$delay > 0, sprintf(" at time %g", screen$delay), ""))
}
