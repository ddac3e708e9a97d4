# Data frames as the files that the program reads, and its tables as data frames.

# These hold names, which stay text even where they look like 1433 or NaN.
name_columns <- c("source", "target", "signal", "condition", "control", "stimuli", "drugs",
                  "cell_line", "treatment", "first", "second", "targets", "also_raises",
                  "also_lowers", "trait", "group", "against")

# Fifteen digits give back the text that a number was read from. A computed one needs seventeen.
number_text <- function(numbers) {
  numbers <- as.double(numbers)
  text <- sprintf("%.15g", numbers)
  long <- which(suppressWarnings(as.double(text)) != numbers)
  replace(text, long, sprintf("%.17g", numbers[long]))
}

cells_of <- function(column) {
  if (is.numeric(column)) return(number_text(column))
  text <- enc2utf8(as.character(column))
  ifelse(is.na(text), "", paste0('"', gsub('"', '""', text, fixed = TRUE), '"'))
}

# Row names are written if they are labels, such as a matrix's.
write_frame <- function(frame, path) {
  columns <- as.list(frame)
  labels <- attr(frame, "row.names")
  if (is.character(labels)) columns <- c(list(labels), columns)
  rows <- do.call(paste, c(unname(lapply(columns, cells_of)), sep = ","))
  writeLines(c(paste(cells_of(names(columns)), collapse = ","), rows), path, useBytes = TRUE)
}

# Takes off the apostrophe that keeps a spreadsheet from running a name.
unguarded <- function(text) {
  guarded <- which(startsWith(text, "'"))
  replace(text, guarded, sub("^'('*[=+@-])", "\\1", text[guarded]))
}

read_frame <- function(path) {
  separator <- if (grepl("\t", readLines(path, 1), fixed = TRUE)) "\t" else ","
  read <- function(...) {
    utils::read.csv(path, sep = separator, na.strings = character(), check.names = FALSE,
                    encoding = "UTF-8", ...)
  }
  headings <- names(read(nrows = 1))
  frame <- read(colClasses = ifelse(headings %in% name_columns, "character", NA))
  frame[] <- lapply(frame, function(column) if (is.character(column)) unguarded(column) else column)
  stats::setNames(frame, unguarded(headings))
}
