# Turns a function's arguments into a command line, and the command's output into its result.
#
# A `command` has its `name`, whether it is `resumable`, and the keywords that are `positional`,
# that take a list `joined` into one word, and that take `named` values.

call_for_text <- function(command, keywords) {
  with_scratch(function(scratch) {
    run_command(command, keywords, scratch)
    structure(readLines(file.path(scratch, "printed"), encoding = "UTF-8"), class = "sigweave_text")
  })
}

call_for_file <- function(command, keywords, output = "out") {
  call_for_text(command, keywords)
  word_of(keywords[[output]])
}

# The table that the option `output` writes.
call_for_table <- function(command, keywords, output) {
  named <- keywords[[output]]
  if (!is.null(named) && !tolower(tools::file_ext(named)) %in% c("", "csv", "tsv", "txt")) {
    call_for_text(command, keywords) # a network in another format, which takes no time to redo
    named <- NULL
    keywords$quiet <- TRUE
  }
  with_scratch(function(scratch) {
    keywords[[output]] <- if (is.null(named)) sprintf("%s/%s.csv", scratch, output) else named
    run_command(command, keywords, scratch)
    read_frame(keywords[[output]])
  })
}

with_scratch <- function(work) {
  scratch <- tempfile("sigweave-", tempdir(check = TRUE))
  dir.create(scratch)
  on.exit(unlink(scratch, recursive = TRUE))
  work(scratch)
}

run_command <- function(command, keywords, scratch) {
  given <- Filter(Negate(is.null), keywords)
  spell <- function(keyword) option_words(command, keyword, given[[keyword]], scratch)
  order <- c(intersect(command$positional, names(given)),
             setdiff(names(given), c(command$positional, "ranks")))
  execute(c(command$name, unlist(lapply(order, spell))), scratch,
          if (is.null(given[["ranks"]])) 1 else given[["ranks"]], isTRUE(command$resumable))
}

option_words <- function(command, keyword, value, scratch) {
  if (is.symbol(value)) fail(sprintf("the argument %s is missing", keyword))
  option <- if (keyword == "conditions") "condition" else chartr("_", "-", keyword)
  if (isTRUE(value)) return(paste0("--", option))
  if (isFALSE(value)) return(paste0("--no-", option))
  words <- if (keyword %in% command$named) named_words(option, value) else
    plain_words(option, value, scratch)
  if (length(words) == 0 && !startsWith(option, "exclude")) {
    fail(sprintf("%s is empty: NULL means the default", keyword))
  }
  if (keyword %in% command$positional) return(sub("^-", "./-", words))
  if (keyword %in% command$joined) words <- paste(words, collapse = ",")
  sprintf("--%s=%s", option, words)
}

# A word for each time that the option is given.
plain_words <- function(option, value, scratch) {
  is_table <- function(item) is.data.frame(item) || is.matrix(item)
  if (is_table(value) || inherits(value, "sigweave_run")) value <- list(value)
  vapply(seq_along(value), function(i) {
    if (!is_table(value[[i]])) return(word_of(value[[i]]))
    path <- file.path(scratch, paste0(option, if (i > 1) i, ".csv"))
    write_frame(as.data.frame(value[[i]]), path)
    path
  }, "")
}

# The same for NAME=VALUE. Named doses are one condition.
named_words <- function(option, value) {
  pairs <- function(items) {
    labels <- if (is.null(names(items))) "" else names(items)
    paste0(labels, ifelse(nzchar(labels), "=", ""), vapply(items, word_of, ""), recycle0 = TRUE)
  }
  if (!endsWith(option, "condition")) return(pairs(value))
  is_one <- !is.null(names(value)) && all(vapply(value, is.numeric, NA))
  vapply(if (is_one) list(value) else value, function(doses) word_of(pairs(doses)), "",
         USE.NAMES = FALSE)
}

word_of <- function(value) {
  if (inherits(value, "sigweave_run")) return(value$path)
  words <- if (is.numeric(value)) number_text(value) else as.character(value)
  paste(ifelse(startsWith(words, "~/"), path.expand(words), words), collapse = ",")
}
