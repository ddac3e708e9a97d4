#include <string>

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace sigweave::testing;

namespace {

Outcome run(const Words& command) {
  const Scratch scratch;
  return Process(command, scratch.path()).wait();
}

Outcome probe(const std::string& scenario, int ranks) {
  return run(under_mpirun(ranks, {SIGWEAVE_PROBE, scenario}));
}

void check_ends_once(const Outcome& outcome, int status, const std::string& message) {
  INFO(outcome);
  CHECK(outcome.status == status);
  CHECK(outcome.mentions(message) == 1);
}

}  // namespace

TEST_CASE("rank groups exchange long messages and broadcast among themselves") {
  CHECK(run({SIGWEAVE_PROBE, "groups"}).out == "0\n0\n");
  CHECK(probe("groups", 5).out == "4 3 0 1 2\n0 1 0 1 0\n");
}

TEST_CASE("a map keeps its order and uses every thread of every rank") {
  CHECK(run({SIGWEAVE_PROBE, "map"}).out == "200 in place from 2 threads, then 0\n");
  CHECK(probe("map", 3).out == "200 in place from 6 threads, then 0\n");
}

TEST_CASE("a thread without a job helps with another's tasks") {
  CHECK(run({SIGWEAVE_PROBE, "tasks"}).out == "2 threads in one job\n");
}

TEST_CASE("the last ranks run an errand between their jobs if that pays, and a stop waits for it") {
  CHECK(probe("errands", 8).out == "60 70, 600 jobs\nno errand, 600 jobs\n60 70, stopped\n");
}

TEST_CASE("a fault on any rank ends the job with one message, however long the others would take") {
  check_ends_once(probe("refuse", 3), 2, "every rank refuses");
  check_ends_once(probe("throw", 3), 1, "on rank 2: bang");
  check_ends_once(probe("busy", 2), 2, "the root refuses");
  CHECK(probe("kill", 3).status != 0);
}

TEST_CASE("a signal to one rank stops them all without waiting for their jobs") {
  check_ends_once(run({SIGWEAVE_PROBE, "signal"}), 75, "stopped");
  check_ends_once(probe("signal", 3), 75, "stopped");
}

TEST_CASE("a launcher that starts separate copies is noticed") {
  check_ends_once(run({"env", "SLURM_STEP_NUM_TASKS=4", "SLURM_PROCID=0", SIGWEAVE_PROBE, "map"}),
                  2, "srun started 4 separate one-rank copies");
  const Outcome second = run({"env", "SLURM_STEP_NUM_TASKS=4", "SLURM_PROCID=1",
                              "SIGWEAVE_SAME_COMMAND=1", SIGWEAVE_PROBE, "map"});
  CHECK((second.out + second.err).empty());
  // A task farm's second command is not dropped in silence, nor a step of an interactive job.
  check_ends_once(run({"env", "SLURM_STEP_NUM_TASKS=4", "SLURM_PROCID=1", "SLURM_PTY_PORT=9",
                       SIGWEAVE_PROBE, "map"}),
                  2, "separate one-rank copies");
}

TEST_CASE("a launcher that sets only PMIX_RANK is seen, and ranks of different commands refused") {
  const Words bare{"env", "-u", "OMPI_COMM_WORLD_SIZE", SIGWEAVE_PROBE, "map"};
  CHECK(run(under_mpirun(3, bare)).out == "200 in place from 6 threads, then 0\n");
  CHECK(run(under_mpirun(1, bare)).out == "200 in place from 2 threads, then 0\n");
  check_ends_once(
      run(under_mpirun(1, {SIGWEAVE_PROBE, "map", ":", "-n", "1", SIGWEAVE_PROBE, "groups"})), 2,
      "different commands");
}

TEST_CASE("another MPI's launcher is noticed when this library finds itself alone") {
  check_ends_once(run({"env", "PMI_SIZE=2", "PMI_RANK=0", "OMPI_MCA_ess_singleton_isolated=1",
                       "OMPI_MCA_btl=self", SIGWEAVE_PROBE, "map"}),
                  2, "2 separate one-rank copies");
}
