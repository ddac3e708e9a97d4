#include "cluster/launcher.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/process.hpp"

namespace sigweave::cluster {
namespace {

using Words = std::vector<std::string>;

std::string_view text(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

bool is_set(const char* variable) { return !text(variable).empty(); }

/// 0 if it is none.
int number(const char* variable) {
  const std::string_view digits = text(variable);
  int value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

std::string program_name(std::string_view path) { return std::filesystem::path(path).filename(); }

Words parent_command(pid_t id) {
  return command_line_of(process_status(id).value_or(ProcessStatus()).parent);
}

/// A step's variables are inherited by the shell of `srun --pty`, and by the script of a job that
/// is submitted from any step. What those two start is not a rank. Slurm names the task that this
/// process descends from afresh each time, so ask that task.
bool is_under_slurm_shell() {
  const pid_t task = number("SLURM_TASK_PID");
  const Words daemon = parent_command(task);  // "slurmstepd: [12.batch]"
  if (!daemon.empty() && daemon[0].find(".batch") != std::string::npos) return true;
  const std::optional<ProcessStatus> status = process_status(task);
  return is_set("SLURM_PTY_PORT") && task != getpid() && status && status->has_terminal;
}

Interface slurm_interface() {
  const std::string_view type = text("SLURM_MPI_TYPE");
  if (type == "none") return Interface::none;
  if (type == "pmi2" || (type.empty() && is_set("PMI_FD"))) return Interface::slurm_pmi2;
  return !type.empty() || is_set("PMIX_RANK") || is_set("PMI_RANK") ? Interface::other
                                                                    : Interface::none;
}

/// Slurm calls a step after the program that srun was given, or after the file of --multi-prog.
bool srun_started(const Words& command) {
  if (number("SLURM_TASK_PID") != getpid() || is_set("SLURM_HET_SIZE")) return false;
  const std::string question =
      fmt::format("squeue --noheader --format=%j --steps={}.{} 2>/dev/null", number("SLURM_JOB_ID"),
                  number("SLURM_STEP_ID"));
  // NOLINTNEXTLINE(bugprone-command-processor): only numbers enter the command.
  const std::unique_ptr<FILE, int (*)(FILE*)> answer(popen(question.c_str(), "r"), pclose);
  std::array<char, 256> name{};
  return answer && std::fgets(name.data(), name.size(), answer.get()) != nullptr &&
         name.data() == program_name(command[0]) + "\n";
}

bool open_mpi_started(const Words& command) {
  return number("OMPI_NUM_APP_CTX") == 1 &&
         program_name(text("OMPI_COMMAND")) == program_name(command[0]) &&
         text("OMPI_ARGV") == fmt::format("{}", fmt::join(command.begin() + 1, command.end(), " "));
}

/// Other launchers keep no record, but on their own host their command line shows. MPICH's has a
/// proxy between it and the ranks.
bool local_launcher_started(const Words& command) {
  return std::ranges::any_of(std::array{getpid(), getppid()}, [&](pid_t child) {
    const Words words = parent_command(child);
    if (words.size() <= command.size()) return false;
    const std::string name = program_name(words[0]);
    return (name.starts_with("mpiexec") || name.starts_with("mpirun") || name == "prterun") &&
           !std::ranges::contains(words, ":") &&
           std::equal(command.rbegin(), command.rend(), words.rbegin());
  });
}

}  // namespace

// A launcher inside a Slurm step hands on the step's variables, so the others are asked first.
Launcher find_launcher() {
  if (const int ranks = number("OMPI_COMM_WORLD_SIZE")) {
    return {"mpirun", number("OMPI_COMM_WORLD_RANK"), ranks};
  }
  const int tasks = number("SLURM_STEP_NUM_TASKS");
  const bool is_hydra = is_set("MPI_LOCALNRANKS");
  const bool pmi_is_slurms = tasks > 0 && is_set("PMI_JOBID") && !is_hydra;
  if (const int ranks = number("PMI_SIZE"); ranks > 0 && !pmi_is_slurms) {
    return {.name = "mpiexec", .rank = number("PMI_RANK"), .ranks = ranks, .is_hydra = is_hydra};
  }
  if (is_set("PMIX_RANK") && (tasks <= 0 || !text("PMIX_NAMESPACE").starts_with("slurm."))) {
    return {"the PMIx launcher", number("PMIX_RANK"), std::nullopt};
  }
  if (tasks > 0 && !is_under_slurm_shell()) {
    return {"srun", number("SLURM_PROCID"), tasks, slurm_interface()};
  }
  return {};
}

bool repeats_first_rank(const Launcher& launcher) {
  if (launcher.rank == 0) return false;
  if (number("SIGWEAVE_SAME_COMMAND") == 1) return true;
  const Words command = command_line_of(getpid());
  if (command.empty()) return false;
  if (launcher.name == "srun") return srun_started(command);
  return open_mpi_started(command) || local_launcher_started(command);
}

}  // namespace sigweave::cluster
