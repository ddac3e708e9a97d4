#include "base/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

namespace sigweave {
namespace {

namespace fs = std::filesystem;

constexpr const char* draft_mark = ".sigweave-draft-";

}  // namespace

File::File(const fs::path& path, int flags, const fs::path& shown_as)
    : path_(path),
      shown_as_(shown_as.empty() ? path : shown_as),
      descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  check(descriptor_ >= 0);
}

File::~File() { ::close(descriptor_); }

void File::write(std::string_view content) const {
  while (!content.empty()) {
    const ssize_t written = ::write(descriptor_, content.data(), content.size());
    check(written >= 0 || errno == EINTR);
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
}

// EINVAL: this file system has nothing to sync.
void File::sync() const { check(::fsync(descriptor_) == 0 || errno == EINVAL); }

void File::check(bool succeeded) const {
  if (succeeded) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + shown_as_.string());
}

Draft::Draft(const fs::path& target)
    : target_(resolved(target)),
      file_(fmt::format("{}{}{:08x}", target_.string(), draft_mark, std::random_device{}()),
            O_RDWR | O_CREAT | O_EXCL, target) {}

Draft::~Draft() { ::unlink(file_.path().c_str()); }

void Draft::publish() const {
  if (fs::exists(target_)) fs::permissions(file_.path(), fs::status(target_).permissions());
  file_.sync();
  fs::rename(file_.path(), target_);
  File(target_.parent_path(), O_RDONLY).sync();
}

void Draft::remove_abandoned(const fs::path& target) {
  const std::string prefix = resolved(target).string() + draft_mark;
  for (const fs::directory_entry& entry : fs::directory_iterator(resolved(target).parent_path())) {
    if (entry.path().native().starts_with(prefix)) fs::remove(entry);
  }
}

fs::path resolved(const fs::path& path) {
  constexpr int most_links = 40;  // Linux's own limit
  fs::path place = fs::absolute(path);
  for (int links = 0; fs::is_symlink(place); ++links) {
    if (links == most_links) {
      throw std::system_error(ELOOP, std::generic_category(), "cannot follow " + path.string());
    }
    place = place.parent_path() / fs::read_symlink(place);
  }
  return fs::weakly_canonical(place);
}

}  // namespace sigweave
