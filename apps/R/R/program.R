# Starts the program, passes on its messages, and stops it so that its work is kept.

status_bad_input <- 2
status_stopped <- 75
logged_progress_seconds <- 30

fail <- function(text, class = "sigweave_input_error") {
  stop(errorCondition(text, class = c(class, "sigweave_error")))
}

# Sys.which() would start a shell.
find_program <- function(name) {
  folders <- strsplit(Sys.getenv("PATH"), ":", fixed = TRUE)[[1]]
  paths <- if (grepl("/", name, fixed = TRUE)) path.expand(name) else file.path(folders, name)
  paths <- paths[file.access(paths, 1) == 0 & !dir.exists(paths)]
  if (length(paths) == 0) fail(sprintf("the program %s is not on the PATH", name), NULL)
  paths[[1]]
}

setting <- function(variable, default) {
  if (nzchar(Sys.getenv(variable))) Sys.getenv(variable) else default
}

launcher <- function(ranks) {
  if (!is.numeric(ranks) || ranks < 1) fail("ranks must be 1 or more")
  words <- scan(text = setting("SIGWEAVE_LAUNCHER", "mpirun"), what = "", quiet = TRUE)
  c(find_program(words[[1]]), words[-1], "-n", number_text(ranks))
}

# Open MPI's defaults refuse a container's root, and more ranks than cores.
launcher_environment <- function() {
  names <- c("OMPI_ALLOW_RUN_AS_ROOT", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM",
             "OMPI_MCA_rmaps_base_oversubscribe")
  c("current", vapply(names, setting, "", default = "1"))
}

# Runs `sigweave WORDS` to its end, with its standard output in scratch/printed.
execute <- function(words, scratch, ranks, resumable) {
  command <- c(if (ranks != 1) launcher(ranks), find_program(setting("SIGWEAVE", "sigweave")),
               "--json-messages", words)
  console <- new_console(scratch)
  # It has a session of its own, so Ctrl-C does not reach mpirun, which would kill the ranks.
  process <- processx::process$new(
    command[[1]], command[-1], stdout = file.path(scratch, "printed"), stderr = "|",
    env = if (ranks != 1) launcher_environment(), encoding = "UTF-8"
  )
  on.exit({
    erase_progress(console)
    if (process$is_alive()) stop_process(process, resumable)
  })
  while (process$is_incomplete_error()) {
    process$poll_io(-1)
    for (line in process$read_error_lines()) take_line(console, line)
  }
  process$wait()
  check_ending(console, basename(command[[1]]), process$get_exit_status())
}

check_ending <- function(console, program, status) {
  if (status == 0) return(for (line in console$others) say(console, line))
  text <- console$ending
  if (is.null(text)) text <- c(sprintf("%s ended with status %d", program, status), console$others)
  class <- c("sigweave_input_error", "sigweave_stopped")[
    status == c(status_bad_input, status_stopped)
  ]
  fail(paste(text, collapse = "\n"), class)
}

# Asks until the program ends, as mpirun drops a signal that comes before its ranks.
stop_process <- function(process, resumable) {
  on.exit(process$kill()) # after a second interrupt
  while (process$is_alive()) {
    process$signal(if (resumable) tools::SIGUSR1 else tools::SIGTERM)
    process$wait(1000)
    process$read_error()
  }
  if (process$get_exit_status() == status_stopped) {
    message("Stopped, with the work saved: call again with resume = TRUE.")
  }
}

# Shows the program's messages, and keeps those that explain a failure: its `ending`, and the
# `others` of the launcher or of a library.
new_console <- function(scratch) {
  list2env(list(scratch = paste0(scratch, "/"), progress_width = 0, progress_time = Sys.time()))
}

take_line <- function(console, line) {
  if (!startsWith(line, '{"kind":') || !endsWith(line, "}")) {
    console$others <- c(console$others, line)
    return()
  }
  said <- jsonlite::parse_json(line)
  text <- gsub(console$scratch, "", said$text, fixed = TRUE)
  switch(said$kind,
    progress = show_progress(console, text),
    note = say(console, text),
    warning = warning(warningCondition(text, class = "sigweave_warning")),
    console$ending <- text
  )
}

say <- function(console, text) {
  erase_progress(console)
  message(text)
}

show_progress <- function(console, text) {
  if (interactive() || isatty(stderr())) {
    console$progress_width <- max(console$progress_width, nchar(text))
    message("\r", format(text, width = console$progress_width), appendLF = FALSE)
  } else if (Sys.time() > console$progress_time + logged_progress_seconds) {
    console$progress_time <- Sys.time()
    message(text)
  }
}

erase_progress <- function(console) {
  if (console$progress_width == 0) return()
  message("\r", strrep(" ", console$progress_width), "\r", appendLF = FALSE)
  console$progress_width <- 0
}
