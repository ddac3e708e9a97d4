# What each layer draws.
layers_of <- function(plot) ggplot2::ggplot_build(plot)$data

test_that("the network has each called edge and node", {
  edges <- sw_network(run, called = TRUE, quiet = TRUE)
  layers <- layers_of(plot(run))
  expect_setequal(layers[[2]]$label, c(edges$source, edges$target))
  expect_length(unique(layers[[3]]$group), nrow(edges))
  expect_identical(sw_plot_network(run, min_score = 1000)$labels$title, "no edge is called")
})

test_that("the fit has each reading of its signal", {
  readings <- subset(sw_readings(run), signal == "P8")
  expect_equal(10^layers_of(sw_plot_fit(run, "P8"))[[3]]$y, readings$value)
  expect_error(sw_plot_fit(run, "ERK"), "no signal 'ERK': it has P1", class = "sigweave_error")
})

test_that("a steady state and a run of pbtn have fits too", {
  steady <- sw_seldom(data[data[["DA:ALL"]] == 20, names(data) != "DA:ALL"], members = 2,
                      out = new_file(), quiet = TRUE)
  expect_length(layers_of(sw_plot_fit(steady, "P8"))[[3]]$y, sum(data[["DA:ALL"]] == 20))
  knocked <- sw_simulate(out = tempfile(), boolean = "random", proteins = 4, quiet = TRUE)
  layers <- suppressWarnings(layers_of(sw_plot_fit(signal = "P2", sw_pbtn(
    file.path(knocked, "training.csv"), generations = 120, out = new_file(), quiet = TRUE
  ))))
  expect_setequal(layers[[2]]$y, 0:1)
})

test_that("a dose response runs through the prediction", {
  plot <- sw_plot_dose_response(run, "P8", "P7i", time = 20)
  asked <- predict(run, conditions = "L2=1,P7i=1", times = 20, quiet = TRUE)
  expect_equal(subset(plot$data, company == "L2=1" & P7i == 1)$estimate,
               subset(asked, signal == "P8")$estimate, tolerance = 1e-4)
  expect_length(layers_of(plot)[[3]]$y, 2 * 3 * 2) # ligands, doses with zero, replicates
})

test_that("the effects are the largest over time, and the hits are in order", {
  changes <- subset(effects(run, conditions = "L2=1,P7i=1", quiet = TRUE), signal == "P7")$change
  plot <- sw_plot_effects(run, conditions = "L2=1,P7i=1")
  expect_identical(subset(plot$data, signal == "P7")$change, min(changes))
  expect_length(layers_of(plot)[[1]]$fill, 8)
  hits <- layers_of(sw_plot_screen(run, lower = "P8", top = 4))[[2]]
  expect_identical(hits$x[order(-hits$y)], sw_screen(run, "P8", top = 4, quiet = TRUE)$effect)
  doses <- sw_plot_screen(run, lower = "P7", candidate = c(P7i = 1, P7i = 0.1))
  expect_identical(as.character(doses$data$label), c("P7i", "P7i=0.1"))
})

test_that("a long dose series gets a panel for each drug", {
  series <- sw_simulate(out = tempfile(), proteins = 6, ligands = 1, ligand_combinations = 1,
                        inhibitors = 2, doses = 6, times = c(0, 10), quiet = TRUE)
  dosed <- sw_seldom(file.path(series, "training.csv"), members = 1, out = new_file(), quiet = TRUE)
  title <- paste("L1=1,", utils::tail(sw_treatments(dosed)$treatment, 1))
  expect_length(unique(subset(sw_plot_fit(dosed, "P1")$data, panel == title)$series), 6)
})

test_that("a panel has each edge in each line, and a fit for one", {
  folder <- sw_simulate(out = tempfile(), lines = 3, proteins = 5, feedbacks = 0, inhibitors = 2,
                        test_inhibitors = 0, rewired = 1, times = c(0, 5, 30), quiet = TRUE)
  whole <- read.csv(file.path(folder, "training.csv"), check.names = FALSE)
  lines <- split(whole, whole[[1]])
  panel <- sw_seldom(lines[[1]], lines[-1], panel = TRUE, members = 4, out = new_file(),
                     quiet = TRUE)
  rows <- utils::head(sw_compare(panel, fdr = 1, quiet = TRUE), 2 * 3)
  plot <- sw_plot_panel(panel, top = 2, fdr = 1)
  expect_identical(plot$data$effect, rows$effect)
  expect_length(layers_of(plot)[[2]]$x, sum(rows$departs == "yes"))
  points <- layers_of(sw_plot_fit(panel, "P2", cell_line = "C2"))[[3]]
  expect_equal(sort(10^points$y), sort(lines[[2]][["DV:P2"]]))
  expect_error(sw_plot_effects(panel), "one of C1, C2, C3")
})
