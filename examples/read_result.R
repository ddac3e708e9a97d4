# Reads a SELDOM result with rhdf5: the edges that most members hold, and the best member.
# usage: Rscript read_result.R RUN.h5

run <- commandArgs(trailingOnly = TRUE)[1]
read <- function(name) as.vector(rhdf5::h5read(run, paste0("seldom/", name)))

sources <- c(read("states"), read("inputs"))
members <- read("members/index")
# The file counts from 0, and R from 1. An input that both lasts and fades is one edge.
edges <- unique(data.frame(member = read("edges/member"), target = read("edges/target") + 1,
                           source = read("edges/source") + 1, count = 1))
# The last inputs carry what drugs do beside their targets, which is no part of the network.
side_inputs <- sum(as.integer(rhdf5::h5readAttributes(run, "seldom")$side_inputs))
edges <- subset(edges, source <= length(sources) - side_inputs)
held <- subset(aggregate(count ~ target + source, edges, sum), count > length(members) / 2)

cat(sprintf("best member\t%d\n", members[which.min(read("members/rmse"))]))
cat(sprintf("%s\t%s\t%.2f\n", sources[held$source], sources[held$target],
            held$count / length(members)), sep = "")
