#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cluster/communicator.hpp"

namespace sigweave::cluster {

/// How a process ends.
enum class Status { done = 0, failed = 1, bad_input = 2, stopped = 75 };

using Program = std::function<void(const Communicator& world)>;
using Report = std::function<void(Status status, std::string_view message)>;

/// Runs `program` on all the launcher's ranks; MPI starts only if there are several. The first
/// exception on any rank ends them all, and is reported once, on the root. Call it at most once.
Status run_on_all_ranks(const Program& program, const Report& report);

/// Runs `program` without MPI. Ranks that are known to have the first one's command do nothing.
Status run_on_first_rank(const Program& program, const Report& report);

/// Such as "Open MPI v4.1.4".
std::string mpi_version();

}  // namespace sigweave::cluster
