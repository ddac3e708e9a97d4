#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <thread>

#include "base/file.hpp"

namespace sigweave::store {

/// The right to write a result, held by one process at a time.
///
/// It is a file beside the result, made with O_EXCL, since flock is missing or local to one host on
/// some Lustre and NFS mounts. The file names its holder, who keeps changing it. A holder on this
/// host is looked up; one elsewhere counts as dead once the file has stood still for a while. That
/// can be wrong, so a holder must `confirm` before it replaces or removes a shared file.
class Lock {
 public:
  using Duration = std::chrono::milliseconds;

  /// Throws InputError if a live process holds it. `patience` is the while after which a holder
  /// elsewhere is dead; no two hosts' clocks are compared.
  explicit Lock(const std::filesystem::path& result, Duration patience = std::chrono::seconds(20));
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();

  /// Reads the file.
  bool is_held() const;
  /// Throws unless it is held.
  void confirm() const;
  /// The same from the last heartbeat's knowledge, at no cost.
  void confirm_lazily() const;

  static std::filesystem::path path_for(const std::filesystem::path& result);

 private:
  bool try_to_create();
  void remove_if_abandoned() const;
  void beat_until(const std::stop_token& stop);

  std::filesystem::path result_;
  std::filesystem::path path_;
  Duration patience_;
  /// The file's first line.
  std::string holder_;
  std::optional<File> file_;
  std::atomic<bool> in_doubt_ = false;
  std::jthread heart_;
};

}  // namespace sigweave::store
