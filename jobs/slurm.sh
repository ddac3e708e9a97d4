#!/bin/bash
# Runs any sigweave command in a Slurm allocation, a rank a task and a thread a CPU:
#   sbatch --ntasks=16 --cpus-per-task=4 --time=4:00:00 jobs/slurm.sh seldom data.csv --out run.h5
# `seldom` and `pbtn` save before the time limit and go back in the queue. In a job array, {index}
# in an argument is the array index. $SIGWEAVE names the program if it is not on the PATH, and
# $SIGWEAVE_MPI_TYPE the value of `srun --mpi`: pmi2 for MPICH.
#SBATCH --job-name=sigweave
#SBATCH --signal=B:USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -u

warned=false
trap 'warned=true' USR1

arguments=("${@//\{index\}/${SLURM_ARRAY_TASK_ID:-0}}")
restarts=${SLURM_RESTART_COUNT:-0}
[[ ${1:-} == seldom || ${1:-} == pbtn ]] && resumable=true || resumable=false
if $resumable && ((restarts > 0)); then arguments+=(--resume); fi

# A job that is submitted from salloc's shell inherits that shell's "none".
interface=${SLURM_MPI_TYPE:-none}
if [[ $interface == none ]]; then interface=pmix; fi

# Some versions of srun do not inherit --cpus-per-task.
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1} SIGWEAVE_SAME_COMMAND=1
srun --mpi="${SIGWEAVE_MPI_TYPE:-$interface}" --cpus-per-task="$OMP_NUM_THREADS" --cpu-bind=threads \
  --kill-on-bad-exit=1 "${SIGWEAVE:-sigweave}" "${arguments[@]}" &
launcher=$!

# The warning interrupts `wait`: pass it on, and wait again.
$warned || wait "$launcher"
status=$?
if $warned; then
  trap '' USR1
  if $resumable; then kill -USR1 "$launcher"; fi
  wait "$launcher"
  status=$?
fi

if $resumable && $warned && ((status != 0 && status != 2)); then
  if ((restarts < 20)); then
    # One task of an array has the array's own id, which alone would mean every task.
    job=$SLURM_JOB_ID
    if [[ $job == "${SLURM_ARRAY_JOB_ID:-}" ]]; then job+=_$SLURM_ARRAY_TASK_ID; fi
    scontrol requeue "$job"
  else
    echo "Not requeued after $restarts restarts: submit again with --resume." >&2
  fi
fi
exit "$status"
