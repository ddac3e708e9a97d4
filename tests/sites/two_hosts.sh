#!/usr/bin/env bash
# Each method runs over TCP between two network namespaces, and gives a local run's bytes. Then
# jobs/pbs.sh spreads a job over the two.
# shellcheck source=tests/sites/common.sh
source "$(dirname "$0")/common.sh"
needs ip mpirun
isolate
enter_scratch

mount -t tmpfs tmpfs /run # for the namespaces' names
for host in 1 2; do ip netns add "10.0.0.$host"; done
ip link add wire netns 10.0.0.1 type veth peer name wire netns 10.0.0.2
for address in 10.0.0.1 10.0.0.2; do
  ip -n "$address" address add "$address/24" dev wire
  ip -n "$address" link set wire up
  ip -n "$address" link set lo up
done

# Stands in for ssh, which hands on no environment.
cat >"$scratch/login" <<'END'
#!/bin/bash
exec ip netns exec "$1" unshare --uts env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME="$HOME" \
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 bash -c "hostname host${1##*.}; ${*:2}"
END
chmod +x "$scratch/login"

across_hosts() {
  "$scratch/login" 10.0.0.1 mpirun --mca plm_rsh_agent "$scratch/login" --mca pml ob1 \
    --mca btl tcp,self -H 10.0.0.1:2,10.0.0.2:2 --bind-to none "'$SIGWEAVE'" "$@" \
    --out remote.h5 --overwrite 2>&1 | tee run.log
  grep -q '4 ranks on 2 hosts' run.log
  same_as_local remote.h5 "$@"
}
across_hosts seldom data.csv --members 8
across_hosts pbtn data.csv --generations 40 --warm-up 10

# The program is on the job's PATH alone, and needs the job's LD_LIBRARY_PATH.
mkdir "$scratch/bin"
cat >"$scratch/bin/sigweave" <<END
#!/bin/bash
[[ \$LD_LIBRARY_PATH == */site/lib* && \$PATH == *$scratch/bin* ]] && exec '$SIGWEAVE' "\$@"
END
cat >"$scratch/bin/qstat" <<'END'
#!/bin/bash
echo '    Resource_List.select = 2:ncpus=2:mpiprocs=1'
END
chmod +x "$scratch"/bin/*
printf '10.0.0.%s\n' 1 2 >nodes
pbs_job() {
  "$scratch/login" 10.0.0.1 "PATH=$scratch/bin:\$PATH" LD_LIBRARY_PATH=/site/lib PBS_JOBID=1 \
    PBS_O_WORKDIR=. PBS_NODEFILE=nodes "OMPI_MCA_plm_rsh_agent=$scratch/login" OMPI_MCA_pml=ob1 \
    OMPI_MCA_btl=tcp,self "'$source_dir/jobs/pbs.sh'" "$@"
}
pbs_job seldom data.csv --members 8 --out pbs.h5 2>&1 | tee pbs.log
grep -q '2 ranks on 2 hosts, 4 threads' pbs.log
same_as_local pbs.h5 seldom data.csv --members 8
diff <(pbs_job network pbs.h5) <("$SIGWEAVE" network pbs.h5)
