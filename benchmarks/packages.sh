#!/usr/bin/env bash
# The CPU milliseconds that a call spends in Python or R, beside those of the program that it runs.
# The program and both packages must be installed.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1

for combinations in 3 30; do
  echo "$((combinations * 4)) experiments"
  sigweave simulate --proteins 8 --inhibitors 3 --ligand-combinations $combinations --out . --overwrite --quiet
  python3 - <<'END'
import resource, time, pandas as pd, sigweave
def clock():
    return 1000 * time.process_time(), 1000 * sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
def measure(name, repeats, *arguments, **keywords):
    start = clock()
    for _ in range(repeats):
        getattr(sigweave, name)(*arguments, quiet=True, **keywords)
    own, program = ((end - begin) / repeats for begin, end in zip(start, clock()))
    print(f"Python {name:8} {own:6.1f} ms on {program:8.1f}: {own / program:4.0%}")
measure("seldom", 1, pd.read_csv("training.csv"), out="run.h5", overwrite=True)
measure("network", 10, "run.h5")
measure("predict", 3, "run.h5")
measure("screen", 1, "run.h5", lower="P8")
END
  Rscript - <<'END'
library(sigweave)
measure <- function(name, repeats, ...) {
  call <- get(paste0("sw_", name))
  ms <- 1000 * system.time(for (i in seq_len(repeats)) call(..., quiet = TRUE)) / repeats
  own <- sum(ms[1:2])
  program <- sum(ms[4:5])
  cat(sprintf("R      %-8s %6.1f ms on %8.1f: %3.0f%%\n", name, own, program, 100 * own / program))
}
measure("seldom", 1, read.csv("training.csv"), out = "run.h5", overwrite = TRUE)
measure("network", 10, "run.h5")
measure("predict", 3, "run.h5")
measure("screen", 1, "run.h5", lower = "P8")
END
done
