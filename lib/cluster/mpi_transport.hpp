#pragma once

#include <string>

#include "cluster/communicator.hpp"
#include "cluster/session.hpp"

namespace sigweave::cluster {

/// What went wrong on some rank. A wait on any other rank throws it.
struct Failure {
  Status status = Status::failed;
  std::string message;
};

/// Whether this MPI can start under `srun --mpi=pmi2`. One that cannot may abort in the attempt.
bool speaks_slurm_pmi2();
/// What to give `srun --mpi` for this MPI.
std::string_view usual_slurm_interface();

enum class Ending { finalize, abort };

// MPI's life in this process, in the order of the calls.
Communicator start_mpi();
/// A worker tells the root, and the root tells every worker.
void announce(const Failure& failure);
/// Waits for all ranks, then ends MPI. After a failure the root soon aborts those still computing.
void finish_mpi(Status status, Ending ending = Ending::finalize);

}  // namespace sigweave::cluster
