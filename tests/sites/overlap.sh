#!/usr/bin/env bash
# Two jobs with one --out on a file system without flock, killed or suspended at seeded moments.
# Each trial must leave one job's whole result or a clear error, and then resume without help.
# shellcheck source=tests/sites/common.sh
source "$(dirname "$0")/common.sh"
needs cc
enter_scratch

cc -shared -fPIC -x c -o "$scratch/no_flock.so" - <<'END'
#include <errno.h>
int flock(int file, int operation) { errno = ENOSYS; return -1; }
END
export LD_PRELOAD=$scratch/no_flock.so

# With process ids of its own, a job is as far away as one on another host.
elsewhere=(unshare --pid --mount-proc --kill-child)
"${elsewhere[@]}" true 2>/dev/null || elsewhere=()

train=("$SIGWEAVE" seldom data.csv --members 24 --threads 1)
"${train[@]}" --seed 2 --out seed2.h5 --quiet
began=${EPOCHREALTIME//[.,]/}
"${train[@]}" --seed 1 --out seed1.h5 --quiet
milliseconds=$(((${EPOCHREALTIME//[.,]/} - began) / 1000))

pause() { sleep "$((RANDOM * milliseconds / 32768 / 2))e-3"; }
send() { kill "-$1" -- "-$2" 2>/dev/null || true; }

# ends_clearly PID LOG: the job succeeded, was killed, or says what stopped it.
ends_clearly() {
  local status=0
  wait "$1" 2>/dev/null || status=$?
  case $status in
    0) echo wrote ;;
    137) echo killed ;;
    1 | 2) grep -oE 'another run is writing|taken over|seed is' "$2" ;;
    *) false ;;
  esac >>endings || { cat "$2" && fail "trial $trial: status $status"; }
}

set -m # a process group for each job
RANDOM=1
for trial in {1..50}; do
  rm -f run.h5
  launcher=()
  if ((trial % 4 == 0)); then launcher=("${elsewhere[@]}"); fi
  "${launcher[@]}" "${train[@]}" --seed 1 --out run.h5 --resume 2>first.log &
  first=$!
  if ((trial % 7 != 0)); then pause; fi
  case $((trial % 5)) in
    0) send KILL $first ;;
    1) send STOP $first ;;
  esac
  if ((trial % 3 == 0)); then options=(--seed 1 --resume); else options=(--seed 2 --overwrite); fi
  "${train[@]}" "${options[@]}" --out run.h5 2>second.log &
  second=$!
  pause
  case $((trial % 5)) in
    1) # The first wakes up once the second has been refused, or has taken its place.
      await 120 grep -qE 'binding|error' second.log
      send CONT $first
      ;;
    2) send KILL $first ;;
    3) send KILL $second ;;
  esac
  ends_clearly $first first.log
  ends_clearly $second second.log
  [[ ! -e run.h5 ]] || cmp -s run.h5 seed1.h5 || cmp -s run.h5 seed2.h5 || fail "trial $trial: a mixed result"

  "${train[@]}" --seed 1 --out run.h5 --resume --overwrite --quiet
  cmp run.h5 seed1.h5
  [[ $(echo run.h5*) == run.h5 ]] || fail "trial $trial left" run.h5*
done
sort endings | uniq -c
grep -q 'another run is writing' endings || fail "no two jobs overlapped"
