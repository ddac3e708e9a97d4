# Draws a network with ggplot2, as Graphviz lays it out.

max_edges <- 500
node_height <- 0.3
# For the signs -1, 0 and 1.
sign_colours <- c("inhibits" = "#D55E00", "mixed or unknown sign" = "#777777",
                  "activates" = "#0072B2")

sw_plot_network <- function(run, ..., quiet = TRUE) {
  is_chosen <- any(c("called", "min_probability", "min_score", "top") %in% names(list(...)))
  edges <- if (is_chosen) sw_network(run, ..., quiet = quiet) else
    sw_network(run, ..., quiet = quiet, called = TRUE)
  if (nrow(edges) > max_edges) {
    fail(sprintf("%d edges are too many to draw: give top = %d or less", nrow(edges), max_edges))
  }
  if (nrow(edges) == 0) {
    return(ggplot2::ggplot() + ggplot2::labs(title = "no edge is called") + ggplot2::theme_void())
  }
  measure <- if (is.null(edges$probability)) "score" else "probability"
  edges$meaning <- names(sign_colours)[edges$sign + 2]
  edges$evidence <- if (is.null(edges$unknown)) "data" else c("data", "none")[edges$unknown + 1]
  layout <- lay_out(edges)
  # The layout is shrunk to the page, which is taken to leave it 5.5 inches.
  text_size <- 3.2 * min(1, 5.5 / max(layout$routes[c("x", "y")]))
  ggplot2::ggplot(edges, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_tile(ggplot2::aes(width = .data$width), layout$nodes, height = node_height,
                       fill = "#f3f3f3", colour = "#555555", linewidth = 0.3) +
    ggplot2::geom_text(ggplot2::aes(label = .data$name), layout$nodes, size = text_size) +
    edge_layers(cbind(edges[layout$routes$edge, ], layout$routes), measure) +
    ggplot2::scale_colour_manual(NULL, values = sign_colours) +
    ggplot2::scale_linetype_manual(values = c(data = "solid", none = "dashed"),
                                   guide = if (is.null(edges$unknown)) "none" else "legend") +
    ggplot2::scale_linewidth(range = c(0.1, 1), limits = c(0, max(1, edges[[measure]]))) +
    ggplot2::coord_equal() +
    ggplot2::theme_void()
}

# An activation ends in an arrow, an inhibition in a bar, and any other edge in a dot.
edge_layers <- function(routes, measure) {
  is_last <- !duplicated(routes$edge, fromLast = TRUE)
  ends <- routes[is_last | c(is_last[-1], FALSE), ]
  along <- ggplot2::aes(group = .data$edge, colour = .data$meaning, linewidth = .data[[measure]])
  head <- function(sign, angle) {
    ggplot2::geom_path(along, ends[ends$sign == sign, ], show.legend = FALSE,
                       arrow = ggplot2::arrow(angle, ggplot2::unit(2, "mm"), type = "closed"))
  }
  dashed <- utils::modifyList(along, ggplot2::aes(linetype = .data$evidence))
  list(ggplot2::geom_path(dashed, routes), head(1, 25), head(-1, 90),
       ggplot2::geom_point(ggplot2::aes(colour = .data$meaning),
                           routes[is_last & routes$sign == 0, ], show.legend = FALSE))
}

# The `nodes`, and the points of each edge's route, in inches. Graphviz sees only numbers, so no
# name needs escaping.
lay_out <- function(edges) {
  nodes <- data.frame(name = unique(c(edges$source, edges$target)))
  nodes$width <- 0.2 + 0.09 * nchar(nodes$name)
  pairs <- paste(match(edges$source, nodes$name), "->", match(edges$target, nodes$name))
  graph <- c(sprintf('digraph {ranksep=0.4; node [shape=box, label="", height=%g];', node_height),
             "edge [arrowsize=0.3];", sprintf("%d [width=%g];", seq_len(nrow(nodes)), nodes$width),
             unique(pairs), "}")
  plain <- with_scratch(function(scratch) {
    writeLines(graph, file.path(scratch, "graph.dot"))
    processx::run(find_program("dot"), c("-Tplain", "graph.dot"), wd = scratch)$stdout
  })
  lines <- strsplit(strsplit(plain, "\n")[[1]], " ")
  lines <- split(lines, vapply(lines, `[`, "", 1))
  nodes[c("x", "y")] <- t(vapply(lines$node, function(words) as.double(words[3:4]), double(2)))
  routes <- lines$edge[match(pairs, vapply(lines$edge, function(w) paste(w[2], "->", w[3]), ""))]
  routes <- lapply(seq_along(routes), function(edge) {
    controls <- as.double(utils::head(routes[[edge]], -2)[-(1:4)])
    data.frame(edge, bezier(matrix(controls, ncol = 2, byrow = TRUE)))
  })
  list(nodes = nodes, routes = do.call(rbind, routes))
}

# Points along a chain of cubic Bezier curves.
bezier <- function(controls) {
  weights <- outer(seq(0, 1, length.out = 12), 0:3, function(t, k) stats::dbinom(k, 3, t))
  pieces <- lapply(seq(1, nrow(controls) - 3, 3), function(i) weights %*% controls[i + 0:3, ])
  stats::setNames(as.data.frame(do.call(rbind, pieces)), c("x", "y"))
}
