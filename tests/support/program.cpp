#include "support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <utility>

namespace sigweave::testing {
namespace {

namespace fs = std::filesystem;

std::string content_of(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  return (std::ostringstream() << stream.rdbuf()).str();
}

fs::path capture_file(const fs::path& folder) {
  static int count = 0;
  return folder / (".capture" + std::to_string(++count));
}

}  // namespace

int Outcome::mentions(std::string_view text) const {
  int count = 0;
  for (auto at = err.find(text); at != std::string::npos; at = err.find(text, at + 1)) ++count;
  return count;
}

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit status " << outcome.status << '\n' << outcome.out << outcome.err;
}

Words sigweave(const Words& arguments, int ranks) {
  Words command{SIGWEAVE_PROGRAM};
  command.append_range(arguments);
  return ranks > 0 ? under_mpirun(ranks, command) : command;
}

Words under_mpirun(int ranks, const Words& command) {
  // Open MPI's settings: root may run, ranks may outnumber cores, and a failed job ends at once.
  Words words{"env",
              "OMPI_ALLOW_RUN_AS_ROOT=1",
              "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
              "OMPI_MCA_rmaps_base_oversubscribe=1",
              "OMPI_MCA_hwloc_base_binding_policy=none",
              "OMPI_MCA_odls_base_sigkill_timeout=0",
              "OMPI_MCA_pml=ob1",
              "OMPI_MCA_btl=self,vader",
              SIGWEAVE_MPIEXEC,
              "-n",
              std::to_string(ranks)};
  words.append_range(command);
  return words;
}

Process::Process(const Words& command, const fs::path& folder)
    : out_(capture_file(folder)), err_(capture_file(folder)) {
  std::vector<char*> argv;
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out_.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err_.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id_, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + command[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  kill(-id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

void Process::await(std::string_view text) const {
  for (;;) {
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOHANG | WNOWAIT);
    const std::string messages = content_of(err_);
    if (messages.contains(text)) return;
    if (ended.si_pid != 0) throw std::runtime_error("the program ended early:\n" + messages);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

Outcome Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                  content_of(out_), content_of(err_)};
  fs::remove(out_);
  fs::remove(err_);
  return outcome;
}

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "sigweave test XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::write(const fs::path& name, std::string_view content) const {
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

std::string Scratch::read(const fs::path& name) const { return content_of(path_ / name); }

Outcome Scratch::run(const Words& arguments, int ranks) const {
  return Process(sigweave(arguments, ranks), path_).wait();
}

Outcome Scratch::succeed(const Words& arguments, int ranks) const {
  Outcome outcome = run(arguments, ranks);
  if (outcome.status != 0) throw std::runtime_error((std::ostringstream() << outcome).str());
  return outcome;
}

}  // namespace sigweave::testing
