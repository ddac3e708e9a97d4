test_that("a data frame gives the numbers of the command line, on one rank and on two", {
  path <- new_file()
  processx::run(program, c("seldom", training, "--members=6", "--out", path))
  edges <- by_hand("network", path, "--out")
  bands <- by_hand("predict", path, "--condition=L1=1,P4i", "--times=0,10", "--bands")
  on_two <- sw_seldom(data, members = 6, out = new_file(), ranks = 2, quiet = TRUE)
  expect_identical(sw_network(run, quiet = TRUE), edges)
  expect_identical(sw_network(on_two, quiet = TRUE), edges)
  for (ranks in 1:2) {
    expect_identical(predict(run, conditions = "L1=1,P4i", times = c(0, 10), ranks = ranks,
                             quiet = TRUE), bands)
  }
})

test_that("lists, named values and flags reach the program", {
  changes <- effects(run, conditions = list(c(L1 = 1, X = 0.5), "L2=1"), times = 10,
                     target = list(X = c("P4", "P1")), quiet = TRUE)
  expect_identical(changes, by_hand("predict", run$path, "--condition=L1=1,X=0.5", "--times=10",
                                    "--condition=L2=1", "--target=X=P4,P1", "--effects"))
  expect_setequal(sw_screen(run, lower = "P8", pairs = FALSE, quiet = TRUE)$second, "")
  expect_identical(nrow(sw_network(run, top = c(n = 3), quiet = TRUE)), 3L)
})

test_that("a result serves as the next call's table", {
  truth <- file.path(toy, "truth.sif")
  edges <- sw_network(run, quiet = TRUE)
  expect_identical(sw_score(edges, truth)[1:3, ], sw_score(run, truth)[1:3, ])
})

test_that("a prior may be a matrix whose rows are in another order", {
  prior <- matrix(c(0, 0, 1, 0), 2, dimnames = list(c("P4", "P8"), c("P4", "P8")))[2:1, ]
  edges <- sw_network(sw_seldom(data, prior = prior, members = 2, out = new_file(), quiet = TRUE),
                      quiet = TRUE)
  expect_identical(with(edges, paste(source, target)[in_prior == 1]), "P4 P8")
})

test_that("names and numbers come back as they were", {
  for (names in list(c("1433", "NA"), c("=A1", "#b, \"c\" $(d) \u00e9"))) {
    frame <- two_signals(names)
    frame[[3]][[2]] <- 1 / 3
    readings <- sw_readings(frame)
    expect_identical(unique(readings$signal), names)
    expect_identical(readings$value[readings$signal == names[[1]]], frame[[3]])
  }
})

test_that("a file in another format is written, and the table still comes back", {
  path <- new_file(".sif")
  expect_identical(sw_network(run, out = path, quiet = TRUE), sw_network(run, quiet = TRUE))
  expect_match(readLines(path), "^L1\t1\t", all = FALSE)
})

test_that("the program's errors, warnings and notes are R's", {
  data[["DV:P1"]][[3]] <- "oops"
  expect_error(sw_readings(data), "^data.csv.*4.*oops", class = "sigweave_input_error")
  expect_error(sw_open(training), class = "sigweave_input_error")
  expect_error(sw_seldom(training), "out is missing")
  expect_error(predict(run, conditions = character()), "conditions is empty")
  prior <- data.frame(source = c("P1", "Absent"), target = c("P2", "Gone"))
  expect_warning(sw_seldom(training, prior = prior, members = 1, out = new_file(), quiet = TRUE),
                 "Absent", class = "sigweave_warning")
  expect_message(sw_network(run), "edges reach the probability")
  expect_output(print(sw_open(run$path)), "SELDOM, 6 members")
})

test_that("resume gives the extended run", {
  extended <- sw_resume(sw_seldom(data, members = 2, out = new_file(), quiet = TRUE), members = 6,
                        quiet = TRUE)
  expect_identical(sw_network(extended, quiet = TRUE), sw_network(run, quiet = TRUE))
})

test_that("an interrupt leaves a run that resumes", {
  for (ranks in 1:2) {
    path <- new_file()
    interrupt_once_training <- function(note) {
      if (startsWith(conditionMessage(note), "scale")) {
        sizes <- NULL # of the journal: none, empty, with a header, and with a member
        while (length(sizes) < 4) sizes <- union(sizes, file.size(paste0(path, ".journal")))
        tools::pskill(Sys.getpid(), tools::SIGINT)
      }
      invokeRestart("muffleMessage")
    }
    ending <- tryCatch(interrupt = function(...) "interrupted", withCallingHandlers(
      sw_seldom(data, members = 5000, out = path, ranks = ranks), message = interrupt_once_training
    ))
    expect_identical(ending, "interrupted")
    expect_warning(heading <- sw_summary(path)[[1]], "partial result")
    members <- as.integer(gsub("\\D", "", heading)) + 10
    network_of <- function(...) {
      sw_network(sw_seldom(data, members = members, quiet = TRUE, ...), quiet = TRUE)
    }
    expect_identical(network_of(out = path, resume = TRUE), network_of(out = new_file()))
  }
})
