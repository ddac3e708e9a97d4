#include "base/process.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

namespace sigweave {

std::optional<ProcessStatus> process_status(pid_t id) {
  const std::ifstream file(fmt::format("/proc/{}/stat", id));
  const std::string text = (std::ostringstream() << file.rdbuf()).str();
  // The second field is the program's name, in brackets, and may hold anything.
  std::istringstream rest(text.substr(text.rfind(')') + 1));
  const std::vector<std::string> fields(std::istream_iterator<std::string>(rest), {});
  const auto field = [&](std::size_t number) { return fields[number - 3]; };  // as in proc(5)
  if (fields.size() < 20) return std::nullopt;
  return ProcessStatus{.parent = std::stoi(field(4)),
                       .is_zombie = field(3) == "Z",
                       .has_terminal = field(7) != "0",
                       .started = std::stoull(field(22))};
}

std::vector<std::string> command_line_of(pid_t id) {
  std::ifstream file(fmt::format("/proc/{}/cmdline", id));
  std::vector<std::string> words;
  for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
  return words;
}

std::string process_id_space() {
  std::string boot;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  std::error_code unknown;
  const std::string container = std::filesystem::read_symlink("/proc/self/ns/pid", unknown);
  // A container may have ids of its own, yet show the host's /proc.
  const bool shows_own_ids =
      std::filesystem::read_symlink("/proc/self", unknown) == std::to_string(getpid());
  return boot.empty() || container.empty() || !shows_own_ids ? "" : boot + "/" + container;
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace sigweave
