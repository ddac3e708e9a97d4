#!/usr/bin/env bash
# jobs/pbs.sh with PBS's variables and node file set, and stand-ins for qstat and qsub: it stops
# before the wall time, submits itself again, and the second job resumes.
# shellcheck source=tests/sites/common.sh
source "$(dirname "$0")/common.sh"
needs mpirun
(($(nproc) >= 2)) || skip "needs two CPUs"
enter_scratch

export PATH=$scratch:$PATH PBS_JOBID='7[3].server' PBS_ARRAY_INDEX=3 PBS_O_WORKDIR=$PWD
export PBS_NODEFILE=$scratch/nodes PBS_O_QUEUE=route OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
cat >"$scratch/qstat" <<'END'
#!/bin/bash
printf '%s\n' "Job Id: $2" '    Job_Name = sigweave' '    queue = only_routed' \
  '    Resource_List.'{'mem = 4gb','ncpus = 2','ngpus = 0','nodect = 1','filesystems = home,big'} \
  '    Resource_List.place = scatter:excl' '    Resource_List.select = 1:ncpus=2:mpipr' \
  $'\tocs='"$(wc -l <"$PBS_NODEFILE")" "    Resource_List.walltime = $WALLTIME"
END
cat >"$scratch/qsub" <<'END'
#!/bin/bash
refuse() { echo "qsub: $*" >&2 && exit 1; }
if [[ $* == *'-q only_routed'* ]]; then refuse 'Access to queue is denied'; fi
if [[ $* =~ -l\ (ncpus|ngpus|nodect)= ]]; then
  refuse '"-lresource=" cannot be used with "select" or "place", resource is:' "${BASH_REMATCH[1]}"
fi
printf '%s\n' "$@" >request
while [[ $1 != -- ]]; do shift; done
printf '%q ' env "SIGWEAVE_RESTARTS=$SIGWEAVE_RESTARTS" "${@:2}" >next_job
END
chmod +x "$scratch"/{qstat,qsub}

printf 'localhost\nlocalhost\n' >"$PBS_NODEFILE"
echo 'members = 100000' >'my run.ini'
status=0
(cd / && WALLTIME=00:00:06 "$source_dir/jobs/pbs.sh" seldom data.csv --config 'my run.ini' \
  --out 'run {index}.h5') 2>&1 | tee first.log || status=$?
((status == 75)) || fail "the first job gave status $status"
grep -q '2 ranks on 1 host, 2 threads' first.log
for word in route select=1:ncpus=2:mpiprocs=2 mem=4gb 'filesystems="home,big"'; do
  grep -qxF "$word" request || fail "the new job lacks $word"
done

echo localhost >"$PBS_NODEFILE"
saved=$(sed -n 's/.*stopped.* \([0-9]*\) of 100000 members.*/\1/p' first.log)
echo "members = $((saved + 8))" >'my run.ini'
WALLTIME=01:00:00 bash next_job 2>&1 | tee second.log
grep -q '1 rank on 1 host, 2 threads' second.log
if grep 'share a core' first.log second.log; then fail "threads were bound badly"; fi
same_as_local 'run 3.h5' seldom data.csv --config 'my run.ini'

WALLTIME=01:00:00 "$source_dir/jobs/studies/kinase.sh" study --cases 1 --members 2
grep -q 'network.aupr' study/scores.tsv
