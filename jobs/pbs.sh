#!/bin/bash
# Runs any sigweave command in an OpenPBS or PBS Professional allocation, with Open MPI:
#   qsub -V -l select=2:ncpus=32:mpiprocs=8,place=scatter:excl,walltime=4:00:00 -- \
#     "$PWD/jobs/pbs.sh" seldom data.csv --out run.h5
# `seldom` and `pbtn` save before the time limit and are submitted again. In a job array, {index}
# in an argument is the array index. $SIGWEAVE names the program if it is not on the PATH.
set -euo pipefail
script=$(realpath "$0")
cd "$PBS_O_WORKDIR"

# qstat folds a long value onto lines that start with a tab.
job=$(qstat -f "$PBS_JOBID")
job=${job//$'\n\t'/}
attribute() { sed -n "s/^ *$1 = //p" <<<"$job"; }

arguments=("${@//\{index\}/${PBS_ARRAY_INDEX:-0}}")
restarts=${SIGWEAVE_RESTARTS:-0}

# The node file has a line a rank, and the ranks of a chunk share its CPUs.
chunk=$(attribute Resource_List.select)
[[ $chunk =~ ncpus=([0-9]+) ]] && cpus=${BASH_REMATCH[1]} || cpus=1
[[ $chunk =~ mpiprocs=([0-9]+) ]] && chunk_ranks=${BASH_REMATCH[1]} || chunk_ranks=1
export OMP_NUM_THREADS=$((cpus > chunk_ranks ? cpus / chunk_ranks : 1))
# Binding counts cores from each host's first, which is right only when no other job is there.
binding=(--bind-to none)
if [[ $(attribute Resource_List.place) == *excl* ]]; then
  binding=(--map-by "slot:PE=$OMP_NUM_THREADS")
  cores=$(lscpu --parse=core | grep -v '^#' | sort -u | wc -l)
  if ((cpus > cores)); then binding+=(--use-hwthread-cpus); fi # this site's CPUs are hardware threads
fi
# Open MPI would give a host that is listed once a slot for each of its cores.
hosts=$(mktemp)
trap 'rm -f "$hosts"' EXIT
awk '!slots[$1]++ { order[n++] = $1 }
  END { for (i = 0; i < n; i++) print order[i], "slots=" slots[order[i]] }' "$PBS_NODEFILE" >"$hosts"
# Other hosts start with a bare environment. Called by its full path, mpirun finds its daemon there.
export SIGWEAVE_SAME_COMMAND=1
forwarded=(-x PATH -x OMP_NUM_THREADS -x SIGWEAVE_SAME_COMMAND ${LD_LIBRARY_PATH:+-x LD_LIBRARY_PATH})
locate() { type -P "$1" || { echo "$1 is not on the PATH: submit with qsub -V." >&2 && exit 127; }; }
mpirun=$(locate mpirun)
program=$(locate "${SIGWEAVE:-sigweave}")
launch=("$mpirun" -n "$(wc -l <"$PBS_NODEFILE")" --hostfile "$hosts" "${binding[@]}"
  "${forwarded[@]}" "$program" "${arguments[@]}")
if [[ $1 != seldom && $1 != pbtn ]]; then
  "${launch[@]}"
  exit
fi
if ((restarts > 0)); then launch+=(--resume); fi

# PBS gives no warning of the limit, so keep the time here. A limit of 0 is none.
IFS=: read -r hours minutes seconds <<<"$(attribute Resource_List.walltime)"
limit=$((10#${hours:-0} * 3600 + 10#${minutes:-0} * 60 + 10#${seconds:-0}))
warning=$((limit > 240 ? limit - 120 : limit / 2))
status=0
timeout --foreground --preserve-status --signal=USR1 "$warning" "${launch[@]}" || status=$?
((status == 75 && warning > 0 && SECONDS >= warning)) || exit "$status"

# Only operators may qrerun a job, so submit a new one like this one.
if ((restarts >= 20)); then
  echo "Not submitted again after $restarts restarts: submit with --resume." >&2
  exit "$status"
fi
# The queue that ran the job may take only jobs that another routes to it.
request=(-q "${PBS_O_QUEUE:-$(attribute queue)}" -N "$(attribute Job_Name)")
if account=$(attribute Account_Name) && [[ $account ]]; then request+=(-A "$account"); fi
if project=$(attribute project) && [[ $project ]]; then request+=(-P "$project"); fi

# The job's resources include the server's sums over the chunks, which qsub refuses beside `select`.
resources=()
while read -r name; do
  [[ $name =~ ^(ncpus|mpiprocs|nodect|nodes)$ || :$chunk == *[:+]"$name"=* ]] || resources+=("$name")
done < <(sed -n 's/^ *Resource_List\.\([^ ]*\) = .*/\1/p' <<<"$job")

submit_with() {
  local name value options=()
  for name; do
    value=$(attribute "Resource_List.$name")
    if [[ $value == *,* ]]; then value=\"$value\"; fi
    options+=(-l "$name=$value")
  done
  SIGWEAVE_RESTARTS=$((restarts + 1)) qsub -V "${request[@]}" "${options[@]}" -- \
    "$script" "${arguments[@]}" 2>&1
}

# A site's defaults and hooks add resources that users may not ask for. Drop the one that qsub's
# refusal ends in, or else all but the essential ones.
until answer=$(submit_with "${resources[@]}"); do
  echo "$answer" >&2
  mapfile -t fewer < <(printf '%s\n' "${resources[@]}" | grep -vxF -- "${answer##*[ .]}")
  if ((${#fewer[@]} == ${#resources[@]})) || [[ ${answer##*[ .]} =~ ^(select|walltime)$ ]]; then
    mapfile -t fewer < <(printf '%s\n' "${resources[@]}" | grep -xE 'select|place|walltime')
  fi
  if ((${#fewer[@]} == ${#resources[@]})); then
    echo "Not submitted again: submit with --resume." >&2
    exit "$status"
  fi
  resources=("${fewer[@]}")
  echo "Trying with only: ${resources[*]}" >&2
done
echo "$answer"
exit "$status"
