program <- Sys.getenv("SIGWEAVE", "sigweave")
toy <- sw_simulate(out = tempfile("my data "), proteins = 8, inhibitors = 2, doses = 2,
                   ligand_combinations = 2, quiet = TRUE)
training <- file.path(toy, "training.csv")
data <- read.csv(training, check.names = FALSE)
new_file <- function(extension = ".h5") tempfile(tmpdir = toy, fileext = extension)
run <- sw_seldom(data, members = 6, out = new_file(), quiet = TRUE)

# The table that the command line writes for its last option.
by_hand <- function(...) {
  path <- new_file(".csv")
  processx::run(program, c(..., path))
  read.csv(path, check.names = FALSE)
}

# A small wide table, with a ligand and two signals of these names.
two_signals <- function(names) {
  frame <- data.frame(treatment = rep(c("control", "EGF"), each = 4), time = c(0, 5, 10, 20),
                      c(1, 1.1, 0.9, 1, 1, 5.125, 8, 9), c(2, 2.1, 1.9, 2, 2, 3, 7, 9.5))
  stats::setNames(frame, c("treatment", "time", names))
}
