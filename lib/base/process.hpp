#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace sigweave {

/// What Linux shows of a process on this host.
struct ProcessStatus {
  pid_t parent = 0;
  /// It has ended, and its parent has not yet asked how.
  bool is_zombie = false;
  bool has_terminal = false;
  /// In clock ticks since boot. It tells apart processes that had the same id.
  unsigned long long started = 0;
};

/// Empty if there is no such process, or it is hidden from this user.
std::optional<ProcessStatus> process_status(pid_t id);
/// The program and its arguments; empty in the same cases.
std::vector<std::string> command_line_of(pid_t id);

/// Equal for processes that see each other under the same ids: one boot of one host, and one
/// container. Empty if unknown.
std::string process_id_space();

std::string host_name();

}  // namespace sigweave
