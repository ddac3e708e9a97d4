#!/usr/bin/env bash
# Times the real program on two cores against one, and on 10,000 members against 1,000.
#   benchmarks/scaling.sh [DATA [SELDOM OPTION]...]
# Needs GNU time and an otherwise idle machine. The default is the shipped example.
set -euo pipefail
top=$(realpath "$(dirname "$0")/..")
sigweave=${SIGWEAVE:-$top/build/bin/sigweave}
(($# > 0)) || set -- "$top/examples/kinase/training.csv"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
((EUID > 0)) || export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# measure LABEL COMMAND... prints seconds, their ratio to a table's first row, and the largest process.
measure() {
  env time -f '%e %M' -o "$scratch/time" "${@:2}" --out "$scratch/run.h5" --overwrite --quiet
  read -r seconds kilobytes <"$scratch/time"
  awk -v label="$1" -v s="$seconds" -v kb="$kilobytes" -v first="${first:=$seconds}" 'BEGIN {
    printf "  %-14s %7.2f s  %5.2fx the time  %5.2fx the speed  %4d MB\n", label, s, s / first, first / s, kb / 1024 }'
}

speed_up() (
  echo "$*"
  measure '1 core' "$sigweave" "$@" --threads 1
  measure '2 threads' "$sigweave" "$@" --threads 2
  measure '2 ranks' mpirun -np 2 "$sigweave" "$@" --threads 1
)

speed_up seldom "$@" --members "${MEMBERS:-2000}"
speed_up pbtn "$1" --generations "${GENERATIONS:-6000}" --rhat 1

echo 'seldom on 4 signals and 3 experiments, 2 ranks'
"$sigweave" simulate --proteins 4 --ligands 1 --ligand-combinations 1 --inhibitors 2 \
  --test-inhibitors 1 --feedbacks 1 --out "$scratch/tiny" --quiet
for members in 1000 10000; do
  measure "$members members" mpirun -np 2 "$sigweave" seldom "$scratch/tiny/training.csv" --members "$members"
done
