#include "cluster/session.hpp"

#include <unistd.h>

#include <filesystem>
#include <new>
#include <optional>
#include <tuple>
#include <vector>

#include "base/error.hpp"
#include "base/process.hpp"
#include "cluster/launcher.hpp"
#include "cluster/mpi_transport.hpp"
#include "cluster/signals.hpp"

namespace sigweave::cluster {
namespace {

std::optional<Failure> attempt(const Program& program, const Communicator& world) {
  const std::string place = world.is_root() ? "" : fmt::format("on rank {}: ", world.rank());
  try {
    program(world);
    world.any(false);  // a rank has succeeded only once all have
    return std::nullopt;
  } catch (const Failure& elsewhere) {
    return elsewhere;
  } catch (const InputError& error) {
    return Failure{Status::bad_input, error.what()};
  } catch (const Stopped& stop) {
    return Failure{Status::stopped, stop.what()};
  } catch (const std::bad_alloc&) {
    return Failure{Status::failed, place + "out of memory"};
  } catch (const std::exception& error) {
    return Failure{Status::failed, place + error.what()};
  }
}

Status run_alone(const Program& program, const Report& report) {
  const std::optional<Failure> failure = attempt(program, Communicator());
  if (!failure) return Status::done;
  report(failure->status, failure->message);
  return failure->status;
}

/// Ranks of one job do the root's command, so a task farm's other commands would go undone. Only
/// the root reads files, and other hosts need not have its folder.
void require_one_command(const Communicator& world) {
  std::vector<std::string> words = command_line_of(getpid());
  if (!words.empty()) words.erase(words.begin());
  std::error_code removed;
  const std::string folder = std::filesystem::current_path(removed);
  const auto [first_words, first_host, first_folder] =
      world.share([&] { return std::tuple(words, host_name(), folder); });
  if (world.any(words != first_words || (host_name() == first_host && folder != first_folder))) {
    throw InputError(
        "the ranks of this job were given different commands or folders: start each with a "
        "launcher call of its own, such as `srun --ntasks=1`, or use a job array");
  }
}

void refuse_separate_copies(const Communicator&) {
  const Launcher launcher = find_launcher();
  throw InputError(
      "{} started {} separate one-rank copies, not one job: launch with `srun --mpi={}`, or with "
      "the mpirun of the MPI that sigweave was built with ({})",
      launcher.name, launcher.ranks ? std::to_string(*launcher.ranks) : "several",
      usual_slurm_interface(), mpi_version());
}

bool connects(const Launcher& launcher) {
  return launcher.interface == Interface::slurm_pmi2 ? speaks_slurm_pmi2()
                                                     : launcher.interface != Interface::none;
}

}  // namespace

Status run_on_all_ranks(const Program& program, const Report& report) {
  const Launcher launcher = find_launcher();
  if (launcher.ranks == 1) return run_on_first_rank(program, report);
  if (!connects(launcher)) return run_on_first_rank(refuse_separate_copies, report);

  const Communicator world = start_mpi();
  if (world.size() == 1) {
    finish_mpi(Status::done);
    const bool may_be_alone = !launcher.ranks && launcher.rank == 0;
    if (may_be_alone) return run_on_first_rank(program, report);
    // Where the first rank cannot know of the others, they must speak.
    return launcher.ranks ? run_on_first_rank(refuse_separate_copies, report)
                          : run_alone(refuse_separate_copies, report);
  }
  const auto checked = [&](const Communicator& ranks) {
    require_one_command(ranks);
    program(ranks);
  };
  const std::optional<Failure> failure = attempt(checked, world);
  if (failure) {
    if (world.is_root()) report(failure->status, failure->message);
    announce(*failure);
  }
  // Launchers report the first or the highest status, so the root's must be the only one.
  const Status status = failure && world.is_root() ? failure->status : Status::done;
  const bool needs_abort = launcher.is_hydra && stop_requested() && status != Status::done;
  finish_mpi(status, needs_abort ? Ending::abort : Ending::finalize);
  return status;
}

Status run_on_first_rank(const Program& program, const Report& report) {
  return repeats_first_rank(find_launcher()) ? Status::done : run_alone(program, report);
}

}  // namespace sigweave::cluster
