# Draws the program's tables with ggplot2, which is loaded only when a plot is asked for.

utils::globalVariables(".data")

sw_plot_fit <- function(run, signal, conditions = NULL, ...) {
  rows <- fit_rows(run, signal, conditions, list(...))
  if (length(unique(rows$curves$time)) > 1) {
    return(series_plot(rows, "time", "series") + ggplot2::facet_wrap("panel"))
  }
  series_plot(rows, "series", "series") + ggplot2::facet_wrap("panel", scales = "free_x") +
    upright_labels() + ggplot2::labs(x = NULL) + ggplot2::guides(colour = "none")
}

sw_plot_dose_response <- function(run, signal, treatment, time = NULL, ...) {
  rows <- dose_rows(run, signal, treatment, time, list(...))
  doses <- rows$curves[[treatment]]
  least <- min(doses[doses > 0])
  decades <- 10^(floor(log10(least)):ceiling(log10(max(doses))))
  # A dose of zero stands a decade under the least.
  rows <- lapply(rows, function(table) {
    table$dose <- pmax(table[[treatment]], least / 10)
    table
  })
  ticks <- decades[decades > least / 3]
  series_plot(rows, "dose", "company") +
    ggplot2::scale_x_log10(breaks = c(least / 10, ticks), labels = sprintf("%g", c(0, ticks))) +
    ggplot2::labs(x = paste("dose of", treatment), title = paste("time", rows$curves$time[[1]]))
}

sw_plot_effects <- function(run, ..., quiet = TRUE) {
  changes <- largest_changes(sw_effects(run, ..., quiet = quiet))
  unit <- paste(unique(changes$unit), collapse = " or ")
  heat_map(changes, "signal", "condition", "change") +
    ggplot2::labs(fill = sprintf("largest change\nagainst the control\n(%s)", unit))
}

sw_plot_screen <- function(run, ..., top = 15, quiet = TRUE) {
  hits <- sw_screen(run, ..., top = top, quiet = quiet)
  hits$label <- in_order(hit_labels(hits), rev)
  ggplot2::ggplot(hits, ggplot2::aes(.data$effect, .data$label)) +
    ggplot2::geom_vline(xintercept = 0, colour = "grey") +
    ggplot2::geom_pointrange(ggplot2::aes(xmin = .data$effect_lower, xmax = .data$effect_upper)) +
    ggplot2::labs(x = "effect in the wanted direction, with its 90% interval", y = NULL)
}

sw_plot_panel <- function(run, top = 30, fdr = NULL) {
  rows <- sw_compare(run, fdr = fdr, quiet = TRUE)
  rows$edge <- paste(rows$source, "->", rows$target)
  rows <- rows[rows$edge %in% utils::head(unique(rows$edge), top), ]
  heat_map(rows, "cell_line", "edge", "effect") +
    ggplot2::geom_point(data = function(all) all[all$departs == "yes", ], shape = 21, size = 2,
                        fill = "black", colour = "white") +
    ggplot2::labs(fill = "effect", caption = "dot: the line departs from the median line")
}

upright_labels <- function() {
  ggplot2::theme(axis.text.x = ggplot2::element_text(angle = 90, hjust = 1, vjust = 0.5))
}

heat_map <- function(table, x, y, value) {
  table[[x]] <- in_order(table[[x]])
  table[[y]] <- in_order(table[[y]], rev)
  ggplot2::ggplot(table, ggplot2::aes(.data[[x]], .data[[y]])) +
    ggplot2::geom_tile(ggplot2::aes(fill = .data[[value]])) +
    ggplot2::scale_fill_gradient2(low = "#2166AC", high = "#B2182B", na.value = "lightgrey") +
    ggplot2::labs(x = NULL, y = NULL) +
    upright_labels()
}

# Predictions as lines, or as bars where `x` is a name, with the readings as points.
series_plot <- function(rows, x, group) {
  signal <- rows$curves$signal[[1]]
  is_line <- is.numeric(rows$curves[[x]])
  plot <- ggplot2::ggplot(rows$curves, ggplot2::aes(.data[[x]], .data$estimate,
                                                    colour = .data[[group]])) +
    (if (is_line) ggplot2::geom_line() else ggplot2::geom_point(shape = 95, size = 8)) +
    ggplot2::labs(x = x, y = signal, colour = NULL)
  if (!is.null(rows$readings[["on"]])) {
    return(plot + ggplot2::geom_point(ggplot2::aes(y = .data$on), rows$readings) +
      ggplot2::labs(y = sprintf("chance that %s is on", signal),
                    caption = "points: readings; lines: predictions"))
  }
  plot <- plot + band_layer(group, is_line) +
    ggplot2::geom_point(ggplot2::aes(y = .data$value), rows$readings,
                        shape = ifelse(rows$readings$outlier == 1, 4, 20)) +
    ggplot2::labs(caption = "points: readings (x: discounted)\nlines: predictions, with 95% bands")
  is_logged <- "log" %in% rows$readings$scale &&
    min(rows$readings$value, rows$curves$lower_95, na.rm = TRUE) > 0
  if (!is_logged) return(plot)
  plot + ggplot2::scale_y_log10() + ggplot2::labs(y = paste(signal, "(log scale)"))
}

band_layer <- function(group, is_line) {
  if (!is_line) {
    return(ggplot2::geom_linerange(ggplot2::aes(ymin = .data$lower_95, ymax = .data$upper_95),
                                   linewidth = 4, alpha = 0.15, show.legend = FALSE))
  }
  ggplot2::geom_ribbon(
    ggplot2::aes(ymin = .data$lower_95, ymax = .data$upper_95, fill = .data[[group]]),
    colour = NA, alpha = 0.15, show.legend = FALSE
  )
}
