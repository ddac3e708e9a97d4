#include "store/lock.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <fstream>
#include <iomanip>
#include <mutex>
#include <random>
#include <sstream>
#include <system_error>

#include "base/error.hpp"
#include "base/process.hpp"

namespace sigweave::store {
namespace {

namespace fs = std::filesystem;

/// Within the patience.
constexpr int heartbeats = 10;

struct Holder {
  std::string host;
  pid_t id = 0;
  unsigned long long started = 0;
  std::string id_space;
};

/// Ends in a random number, so that no two locks have the same line.
std::string own_line() {
  std::ostringstream line;
  line << std::quoted(host_name()) << ' ' << getpid() << ' '
       << process_status(getpid()).value_or(ProcessStatus()).started << ' '
       << std::quoted(process_id_space()) << ' ' << std::random_device{}() << '\n';
  return line.str();
}

std::optional<Holder> holder_in(const std::string& text) {
  Holder holder;
  std::istringstream line(text);
  line >> std::quoted(holder.host) >> holder.id >> holder.started >> std::quoted(holder.id_space);
  return line.good() && holder.id > 0 ? std::optional(holder) : std::nullopt;
}

/// Empty if that cannot be seen from here.
std::optional<bool> is_alive(const Holder& holder) {
  if (holder.id_space.empty() || holder.id_space != process_id_space()) return std::nullopt;
  if (const std::optional<ProcessStatus> status = process_status(holder.id)) {
    return status->started == holder.started && !status->is_zombie;
  }
  if (::kill(holder.id, 0) != 0 && errno == ESRCH) return false;
  return std::nullopt;
}

/// Opens the file anew, which makes NFS ask its server.
std::string content_of(const fs::path& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

}  // namespace

Lock::Lock(const fs::path& result, Duration patience)
    : result_(result), path_(path_for(result)), patience_(patience), holder_(own_line()) {
  while (!try_to_create()) remove_if_abandoned();
  try {
    file_->write(holder_);
    file_->sync();
    heart_ = std::jthread([this](const std::stop_token& stop) { beat_until(stop); });
  } catch (const std::system_error&) {
    ::unlink(path_.c_str());
    throw;
  }
}

Lock::~Lock() {
  heart_ = {};
  file_.reset();
  if (is_held()) ::unlink(path_.c_str());
}

fs::path Lock::path_for(const fs::path& result) { return resolved(result) += ".sigweave-lock"; }

bool Lock::try_to_create() {
  try {
    file_.emplace(path_, O_WRONLY | O_CREAT | O_EXCL);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::file_exists) throw;
  }
  return file_.has_value();
}

/// Also returns, with nothing removed, when the lock changes hands or is given up.
void Lock::remove_if_abandoned() const {
  if (::access(path_.c_str(), R_OK) != 0 && errno == EACCES) {
    throw InputError("another user's run holds {}", path_.string());
  }
  const std::string seen = content_of(path_);
  const std::optional<Holder> holder = holder_in(seen);
  const auto refusal = [&] {
    return InputError("another run is writing {}: process {} on {}", result_.string(), holder->id,
                      holder->host);
  };
  const std::optional<bool> alive = holder ? is_alive(*holder) : std::nullopt;
  if (alive == true) throw refusal();
  if (!alive) {
    // A holder writes its line at once, so a file without one gets a single heartbeat's time.
    constexpr int looks_a_beat = 10;
    for (int look = 0; look < looks_a_beat * (holder ? heartbeats : 1); ++look) {
      std::this_thread::sleep_for(patience_ / (looks_a_beat * heartbeats));
      const std::string now = content_of(path_);
      if (now == seen) continue;
      if (holder && now.starts_with(seen.substr(0, seen.find('\n')))) throw refusal();
      return;
    }
  }
  if (content_of(path_) == seen) fs::remove(path_);
}

void Lock::beat_until(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock guard(mutex);
  std::condition_variable_any timer;
  const auto stopped = [&] { return stop.stop_requested(); };
  for (long beat = 1; !timer.wait_for(guard, stop, patience_ / heartbeats, stopped); ++beat) {
    // A failed beat at worst lets another run take over, which `confirm` then notices.
    const std::string count = std::to_string(beat) + "\n";
    const auto offset = static_cast<off_t>(holder_.size());
    if (::pwrite(file_->descriptor(), count.data(), count.size(), offset) > 0) {
      ::fdatasync(file_->descriptor());
    }
    in_doubt_ = !is_held();
  }
}

bool Lock::is_held() const { return content_of(path_).starts_with(holder_); }

void Lock::confirm() const {
  if (is_held()) return;
  throw std::runtime_error(fmt::format(
      "another run has taken over {}, or its lock was removed: this run ends", result_.string()));
}

void Lock::confirm_lazily() const {
  if (in_doubt_) confirm();
}

}  // namespace sigweave::store
