#!/usr/bin/env bash
# Times every command through the real program, with its peak memory, on inputs of every size.
#   benchmarks/commands.sh [--quick] [--download HPN_DREAM_FOLDER] [--studies FOLDER] [CASE]...
# `usual` is 48 signals x 32 experiments x 7 times, with $MEMBERS members (10). The cases `signals`,
# `experiments`, `times` and `members` each have ten times as many of one of these, and `lines` has
# ten times the 4 cell lines of `panel`. The others are tiny, few-experiments, in-degree-5,
# 500-signals, large-prior, pbtn-7, -16 and -48, and these on real data:
#   --download  BT20-full
#   --studies   one-time, dose-series and real-panel, from FOLDER/STUDY/{MD-LINE.csv,facts.ini}
# It ends with the steepest ratios, against limits of 30x for the signals and 12x for the rest.
# --quick only checks that every command runs. Needs GNU time. Each command gets one thread.
set -euo pipefail
export LC_ALL=C
top=$(realpath "$(dirname "$0")/..")
sigweave=$(realpath "${SIGWEAVE:-$top/build/bin/sigweave}")
members=${MEMBERS:-10} generations=${GENERATIONS:-300} download='' studies='' cases=()
while (($#)); do
  case $1 in
    --quick) members=2 generations=150 cases+=(tiny pbtn-7) ;;
    --download) download=$(realpath "${2:?}") && shift ;;
    --studies) studies=$(realpath "${2:?}") && shift ;;
    *) cases+=("$1") ;;
  esac
  shift
done
((${#cases[@]})) || cases=(usual tiny few-experiments in-degree-5 signals experiments times members
  panel lines 500-signals large-prior ${download:+BT20-full}
  ${studies:+one-time dose-series real-panel} pbtn-7 pbtn-16 pbtn-48)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# measure LABEL ARGUMENT... prints a row. Its ratios are to the case $usual, when that has run.
measure() {
  local TIMEFORMAT='%3R %3U %3S' # finer than GNU time's
  { time env time -f %M -o memory.txt "$sigweave" "${@:2}" --threads 1 --quiet >out.txt 2>err.txt; } 2>time.txt ||
    { cat err.txt >&2 && exit 1; }
  awk -v OFS='\t' -v name="$case" -v usual="$usual" -v label="$1" \
    -v mb="$(($(<memory.txt) / 1024))" '
    FILENAME != "time.txt" { if ($1 == usual && $2 == label) { cpu = $4; usual_mb = $5 }; next }
    { print name, label, $1, $2 + $3, mb, (cpu > 0 ? sprintf("%.1f", ($2 + $3) / cpu) : "-"),
        (usual_mb > 0 ? sprintf("%.1f", mb / usual_mb) : "-") }' "$scratch/table.tsv" time.txt >row.txt
  tee -a "$scratch/table.tsv" <row.txt
}

# What every result file is asked.
read_result() {
  measure network network run.h5 --out edges.tsv
  measure predict predict run.h5 design.csv --out prediction.csv
  measure suggest suggest run.h5 --out ranking.tsv
  measure report report run.h5 --out report.html
  if ((${#panel[@]})); then
    measure compare compare run.h5 --out edges-by-line.tsv --effects drugs-by-line.tsv
  else
    measure compare compare run.h5 ./run.h5 --out shared.tsv
  fi
  if [[ -f truth.sif ]]; then measure score-network score edges.tsv truth.sif; fi
}

# seldom_case MEMBERS [SELDOM OPTION]... expects training.csv and test.csv. For a panel, the
# commands that take all lines get $panel, and those that take one get $line.
seldom_case() {
  local signals
  mapfile -t signals < <(head -n 1 training.csv | tr -d '\r' | tr , '\n' | sed -n 's/^DV://p')
  measure inspect inspect training.csv "${panel[@]}"
  for method in clr aracne mrnet mrnetb tdaracne mider correlation; do
    measure "baseline-$method" baseline training.csv "${line[@]}" --method $method --out $method.tsv
  done
  measure seldom seldom training.csv "${panel[@]}" --members "$@" --out run.h5
  measure design design run.h5 --out design.csv --overwrite
  read_result
  measure score-prediction score prediction.csv training.csv --training training.csv --log2 "${line[@]}"
  measure score-run score run.h5 test.csv --log2
  measure readings readings run.h5 --out readings.tsv
  measure summary summary run.h5
  measure members members run.h5 "${line[@]}" --test test.csv --out analysis
  # Pairs grow with the square of the candidates, so every case screens the same number.
  measure screen screen run.h5 "${line[@]}" --lower "${signals[0]}" --out screen.tsv \
    --candidate "$(IFS=, && echo "${signals[*]:1:20}")"
  measure effects predict run.h5 test.csv --out test-prediction.csv --effects effects.csv
  measure treatments treatments run.h5 --out treatments.tsv
  measure export-sbml export run.h5 "${line[@]}" --out model.xml
  measure export-petab export run.h5 "${line[@]}" --format petab --out petab
  measure validate validate training.csv "${panel[@]}" --members $((($1 + 9) / 10)) "${@:2}" \
    --out validation.tsv
  "$sigweave" seldom training.csv "${panel[@]}" --members 1 --part "$1" "${@:2}" --out part.h5 --quiet
  measure merge merge run.h5 part.h5 --out merged.h5
}

# kinase PROTEINS LIGAND-COMBINATIONS INHIBITORS [SIMULATE OPTION]...
kinase() {
  measure simulate simulate --seed 2718 --proteins "$1" --feedbacks $((($1 + 5) / 6)) \
    --ligands $(($2 < 3 ? 1 : 3)) --ligand-combinations "$2" --inhibitors "$3" --test-inhibitors 1 \
    "${@:4}" --out .
}

# panel_case LINES
panel_case() {
  panel=(--panel) line=(--cell-line C1)
  kinase 12 3 4 --lines "$1" --inhibitors-a-line 3 --rewired 2
  seldom_case "$members"
}

# real_case STUDY LINE
real_case() {
  ln -s "${studies:?}/$1/MD-$2.csv" training.csv
  ln -s training.csv test.csv
  seldom_case "$members" --config "$studies/$1/facts.ini" --config "$top/configs/real/$1.ini"
}

# A stand-in for a database: 100,000 signed edges among 8,000 proteins, some of which are hubs.
database() {
  awk 'BEGIN { srand(1); for (e = 0; e < 100000; ++e)
    printf "P%d\t%d\tP%d\n", 1 + 8000 * rand() ^ 2, (rand() < 0.8 ? 1 : -1), 1 + 8000 * rand() ^ 2 }'
}

printf 'case\tcommand\tseconds\tcpu_seconds\tMB\tcpu_over_usual\tMB_over_usual\n' | tee "$scratch/table.tsv"
for case in "${cases[@]}"; do
  cd "$(mktemp -d -p "$scratch")"
  usual=usual panel=() line=()
  case $case in
    tiny) kinase 4 1 2 && seldom_case "$members" ;;
    usual) kinase 48 4 7 && seldom_case "$members" ;;
    few-experiments) kinase 48 1 2 && seldom_case "$members" ;;
    in-degree-5) kinase 48 4 7 && seldom_case "$members" --max-in-degree 5 ;;
    signals) kinase 480 4 7 && seldom_case "$members" ;;
    experiments) kinase 48 40 7 && seldom_case "$members" ;;
    times) kinase 48 4 7 --times 0:0.87:60.1 && seldom_case "$members" ;;
    members) kinase 48 4 7 && seldom_case $((10 * members)) ;;
    panel) usual=none && panel_case 4 ;;
    lines) usual=panel && panel_case 40 ;;
    large-prior)
      kinase 48 4 7 && database >prior.sif
      measure inspect inspect training.csv --prior prior.sif
      measure seldom seldom training.csv --members "$members" --prior prior.sif --out run.h5
      measure network network run.h5 --out edges.tsv
      ;;
    one-time) real_case korkut2015 SKMEL133 ;;
    dose-series) real_case fallahi2015 C32 ;;
    real-panel)
      panel=(--panel)
      measure seldom seldom "${studies:?}"/tognetti2021/MD-*.csv --panel --members "$members" --out run.h5 \
        --config "$studies/tognetti2021/facts.ini" --config "$top/configs/real/tognetti2021.ini"
      measure design design run.h5 --out design.csv
      read_result
      ;;
    500-signals) kinase 500 4 7 && measure seldom seldom training.csv --members 2 --out run.h5 ;;
    BT20-full)
      ln -s "$(find -L "${download:?}" -name 'MD[_-]BT20_full.csv' -print -quit)" training.csv
      ln -s training.csv test.csv
      seldom_case "$members" --config "$top/configs/hpn-dream/BT20.ini"
      ;;
    pbtn-*)
      measure simulate-boolean simulate --boolean random --seed 2718 --proteins "${case#pbtn-}" --out .
      measure pbtn pbtn training.csv --generations "$generations" --rhat 1 --out run.h5
      "$sigweave" design training.csv --out design.csv --overwrite --quiet
      read_result
      ;;
    *) echo "unknown case: $case" >&2 && exit 2 ;;
  esac
done

printf '\nshare_of_limit\tcase\tcommand\tcpu_over_usual\tMB_over_usual\n'
awk -v OFS='\t' '$1 ~ /^(signals|experiments|times|members|lines)$/ && $6 != "-" {
  print sprintf("%.2f", $6 / ($1 == "signals" ? 30 : 12)), $1, $2, $6, $7 }' "$scratch/table.tsv" |
  sort -rn | sed -n 1,12p
