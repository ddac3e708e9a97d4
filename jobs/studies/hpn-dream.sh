#!/bin/bash
# Runs the HPN-DREAM challenge: trains, writes the submission files and scores them.
#   jobs/studies/hpn-dream.sh DOWNLOAD OUT [--seeds 1,2,3] [--cases insilico,BT20,panel] [SELDOM OPTION]...
# DOWNLOAD holds the challenge's training files and answers, at any depth. If it holds prior.csv,
# the cell lines use it. The case `panel` trains the four together. Other options, such as --members, --protocol, --resume and --overwrite, go
# to `sigweave seldom`. Under sbatch or qsub, submit from the project's top folder.
home=$(dirname "$0")/../..
[[ -d $home/configs ]] || home=${SIGWEAVE_HOME:-${SLURM_SUBMIT_DIR:-${PBS_O_WORKDIR:-.}}}
# shellcheck source=jobs/studies/common.sh
source "$home/jobs/studies/common.sh"
(($# >= 2)) || usage
download=$1 out=$2
cases=(insilico BT20 BT549 MCF7 UACC812)
read_options "${@:3}"

locate() { find -L "$download" -name "$1" -print -quit; }
prior=$(locate prior.csv)
mkdir -p "$out"
if [[ $prior ]]; then # it spells one antibody unlike the data
  sed 's/PKC-delta_pS664/PKC-delta/g' "$prior" >"$out/respelled-prior.csv"
  prior=$out/respelled-prior.csv
fi

# correlate CASE DATA: the baseline for networks is an entry of absolute correlations.
correlate() {
  local names=("$1"-{EGF,FGF1,HGF,IGF1,Insulin,NRG1,PBS,Serum}-Network) name
  if [[ $1 == insilico ]]; then names=(Network-Insilico); fi
  mkdir -p "$out/correlation"
  for name in "${names[@]}"; do
    derive baseline "$2" --method correlation --out "$out/correlation/correlation-$name.eda"
  done
}

for seed in "${seeds[@]}"; do
  folder=$out/seed-$seed
  mkdir -p "$folder"
  for case in "${cases[@]}"; do
    options=(--config "$home/configs/hpn-dream/$case.ini" --seed "$seed")
    if [[ $case != insilico && $prior ]]; then options+=(--prior "$prior"); fi
    lines=("$case") files=()
    if [[ $case == panel ]]; then lines=(BT20 BT549 MCF7 UACC812); fi
    for line in "${lines[@]}"; do
      name=${line}_main
      if [[ $line == insilico ]]; then name=$line; fi
      files+=("$(locate "MD[_-]$name.csv")")
      [[ ${files[-1]} ]] || { echo "$download holds no MD_$name.csv" >&2 && exit 2; }
      correlate "$line" "${files[-1]}"
    done
    train "${files[@]}" "${options[@]}" --out "$folder/$case.h5"
    derive submit "$folder/$case.h5" --out "$folder/submission"
  done
  "$SIGWEAVE" score "$folder/submission" "$download" --out "$folder/scores.tsv" --overwrite
done

# It fails when the download has no answer for a network; the first score has then said so.
"$SIGWEAVE" score "$out/correlation" "$download" >"$out/correlation.tsv" 2>/dev/null || true

# The means over the seeds, beside the correlations' score or the plain mean's.
{
  printf 'challenge\tcase\tmeasure\tbaseline\tsigweave\n'
  for seed in "${seeds[@]}"; do
    awk -F'\t' -v OFS='\t' 'FILENAME == ARGV[1] { plain[$1, $2, $3] = $4; next }
      FNR > 1 { print $1, $2, $3, ($5 == "" ? plain[$1, $2, $3] : $5), $4 }' \
      "$out/correlation.tsv" "$out/seed-$seed/scores.tsv"
  done | means
} | tee "$out/scores.tsv"
