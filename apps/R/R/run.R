# A result file, and R's own generics for it.

new_run <- function(path) {
  force(path)
  structure(list(path = normalizePath(path, mustWork = FALSE)), class = "sigweave_run")
}

sw_open <- function(path) {
  run <- new_run(path)
  sw_summary(run, quiet = TRUE)
  run
}

print.sigweave_run <- function(x, ...) {
  cat(basename(x$path), ": ", sep = "")
  print(summary(x))
  invisible(x)
}

print.sigweave_text <- function(x, ...) {
  writeLines(x)
  invisible(x)
}

summary.sigweave_run <- function(object, ...) sw_summary(object, quiet = TRUE)

predict.sigweave_run <- function(object, ...) sw_predict(object, ...)

effects.sigweave_run <- function(object, ...) sw_effects(object, ...)

plot.sigweave_run <- function(x, ...) sw_plot_network(x, ...)
