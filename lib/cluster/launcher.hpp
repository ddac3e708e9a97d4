#pragma once

#include <optional>
#include <string_view>

namespace sigweave::cluster {

/// How a launcher lets MPI find the other ranks.
enum class Interface { none, slurm_pmi2, other };

/// What mpirun or srun says of this process, known without starting MPI.
struct Launcher {
  std::string_view name;
  int rank = 0;
  /// Empty if only MPI can tell.
  std::optional<int> ranks = 1;
  Interface interface = Interface::other;
  /// MPICH's own, which exits 0 once it has passed on a signal, unless a rank aborts.
  bool is_hydra = false;
};

Launcher find_launcher();

/// Whether the first rank is known to have this process's command line. A task farm's differ, and
/// so may those of a script that the launcher started, unless it sets SIGWEAVE_SAME_COMMAND=1.
bool repeats_first_rank(const Launcher& launcher);

}  // namespace sigweave::cluster
