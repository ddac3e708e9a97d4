#!/usr/bin/env bash
# jobs/slurm.sh under a real one-node Slurm: a time-limit warning, the requeue and the resume; then
# a job array, a warning to its last task, and its merge; then interactive allocations, task farms
# and launches without PMIx.
# shellcheck source=tests/sites/common.sh
source "$(dirname "$0")/common.sh"
needs ip munged mungekey slurmctld slurmd sbatch script
(($(nproc) >= 2)) || skip "needs two CPUs"
isolate
enter_scratch

start_slurm() {
  hostname localhost
  ip link set lo up
  ip link add near type veth peer name far # name look-ups fail without one interface that has an address
  ip address add 10.0.0.1/24 dev near
  ip link set near up
  ip link set far up
  chmod 755 "$scratch"
  mkdir "$scratch"/{state,spool}
  export SLURM_CONF=$scratch/slurm.conf
  cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$scratch/munge.sock,cred_expire=5
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/controller.pid
SlurmdPidFile=$scratch/node.pid
LaunchParameters=use_interactive_step
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
END
  mungekey --keyfile "$scratch/munge.key"
  munged --foreground --force --socket "$scratch/munge.sock" --key-file "$scratch/munge.key" \
    --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed" &>munged.log &
  await 10 test -S "$scratch/munge.sock"
  slurmctld -D &>controller.log &
  slurmd -D -N localhost &>node.log &
  await 60 grep -q idle <(sinfo --iterate=1 --noheader)
}

submit() { sbatch --parsable --output=job.log --time=10 "$@"; }
job_shows() { scontrol show job "$job" | grep -q "$1"; }

start_slurm
script=$source_dir/jobs/slurm.sh

echo 'members = 100000' >'my run.ini'
job=$(submit --ntasks=2 "$script" seldom data.csv --config 'my run.ini' --out 'my run.h5')
await 60 grep -q 'members, .* left' job.log
scontrol update JobId="$job" TimeLimit=2 # which brings the warning forward
await 90 job_shows Restarts=1
scontrol update JobId="$job" TimeLimit=10
saved=$(sed -n 's/.*stopped.* \([0-9]*\) of 100000 members.*/\1/p' job.log)
echo "members = $((saved + 8))" >'my run.ini'
await 240 job_shows JobState=COMPLETED
cat job.log
grep -q '2 ranks on 1 host, 2 threads' job.log
grep -q 'rank 0 on CPU 0, rank 1 on CPU 1' job.log || (($(nproc) > 2))
grep -q "resuming with $saved members" job.log
same_as_local 'my run.h5' seldom data.csv --config 'my run.ini'

# The last task has the array's own id. Task 0 has ended and task 1 is running when it is warned.
echo 'members = 1' >0.ini
echo 'members = 100000' | tee 1.ini >2.ini
array=$(submit --array=0-2 --output=task%a.log "$script" seldom data.csv --config '{index}.ini' \
  --out 'task {index}.h5')
await 120 grep -q 'members, .* left' task2.log
scancel --batch --signal=USR1 "${array}_2"
job=${array}_2 await 60 job_shows Restarts=1
job=${array}_0 job_shows 'Restarts=0' || fail "a finished task was requeued"
job=${array}_1 job_shows 'Restarts=0' || fail "a running task was requeued"
job=${array}_1 job_shows 'JobState=RUNNING'
scancel "$array"

submit --wait --array=0-2 "$script" seldom data.csv --members 2 --part '{index}' --out 'part {index}.h5'
submit --wait "$script" merge part\ ?.h5 --out merged.h5
same_as_local merged.h5 seldom data.csv --members 6

submit --wait --cpus-per-task=2 "$script" pbtn data.csv --generations 40 --warm-up 10 --out samples.h5
grep -q '1 rank on 1 host, 2 threads' job.log
same_as_local samples.h5 pbtn data.csv --generations 40 --warm-up 10

SIGWEAVE_HOME=$source_dir submit --wait --ntasks=2 "$source_dir/jobs/studies/paper.sh" study \
  --cases MAPKp --members 2
grep -q '2 ranks on 1 host' job.log
grep -q 'MAPKp.seldom.aupr' study/scores.tsv

# refused TEXT COMMAND... checks for status 2 and the text, once.
refused() {
  local status=0
  "${@:2}" 2>refusal.log || status=$?
  cat refusal.log
  ((status == 2 && $(grep -c "$1" refusal.log) == 1)) || fail "status $status from ${*:2}"
}
for interface in none pmi2; do
  refused 'separate one-rank copies' srun --mpi=$interface -n2 "$SIGWEAVE" seldom data.csv --out x.h5
done

# One command runs once, and a farm's commands all run or are refused.
"$SIGWEAVE" network merged.h5 >edges.tsv
srun -n2 "$SIGWEAVE" network merged.h5 | cmp - edges.tsv
# shellcheck disable=SC2016
srun -n2 bash -c '"$SIGWEAVE" network merged.h5 --out "farm$SLURM_PROCID.tsv"'
echo "0-1 $SIGWEAVE network merged.h5 --out multi%t.tsv" >farm.conf
srun -n2 --multi-prog farm.conf
for table in {farm,multi}{0,1}.tsv; do cmp "$table" edges.tsv; done
echo "0-1 $SIGWEAVE seldom data.csv --seed %t --out farm%t.h5" >farm.conf
refused 'different commands' srun --mpi=pmix -n2 --multi-prog farm.conf

# What a user types in an interactive shell, and in a job submitted from there.
"$SIGWEAVE" predict merged.h5 data.csv >prediction.csv
cat >typed.sh <<END
set -ex
exec </dev/null
train=(seldom data.csv --members 2 --out typed.h5 --overwrite)
srun --overlap --mpi=pmix -n2 "$SIGWEAVE" "\${train[@]}" 2>srun.log
srun --overlap --mpi=pmix -n2 "$SIGWEAVE" predict merged.h5 data.csv | cmp - prediction.csv
SLURM_OVERLAP=1 "$script" "\${train[@]}" 2>script.log
"$SIGWEAVE" "\${train[@]}" 2>plain.log
sbatch -n2 --output=batch-script.log "$script" "\${train[@]}"
sbatch -n2 --output=batch-plain.log --wrap "'$SIGWEAVE' \${train[*]}"
END
for shell in 'salloc -n2' 'srun --mpi=pmix -n2 --pty bash'; do
  rm -f {srun,script,plain,batch-script,batch-plain}.log
  timeout 200 script --quiet --return --command "$shell" /dev/null <<<'bash typed.sh; exit'
  for log in srun script batch-script; do await 60 grep -q '2 ranks on 1 host' $log.log; done
  for log in plain batch-plain; do await 60 grep -q '1 rank on 1 host' $log.log; done
  await 60 grep -q wrote batch-plain.log
done
