#include "store/journal.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <optional>
#include <string>

#include "base/error.hpp"

namespace sigweave::store {
namespace {

constexpr std::string_view signature = "sigweave journal\n";
/// A sync costs milliseconds, and more on a shared file system.
constexpr std::chrono::seconds sync_interval(2);

/// Stands before each record.
struct Prefix {
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

bool read_exactly(const File& file, void* target, std::size_t size, std::uint64_t offset) {
  const ssize_t count = ::pread(file.descriptor(), target, size, static_cast<off_t>(offset));
  file.check(count >= 0);
  return static_cast<std::size_t>(count) == size;
}

/// The record that starts at `offset`, if it is whole and within `limit`.
std::optional<Bytes> record_at(const File& file, std::uint64_t offset, std::uint64_t limit) {
  Prefix prefix;
  if (!read_exactly(file, &prefix, sizeof prefix, offset) || prefix.size > limit - offset) {
    return std::nullopt;
  }
  Bytes record(prefix.size);
  const bool whole = read_exactly(file, record.data(), record.size(), offset + sizeof prefix);
  if (!whole || checksum(record) != prefix.checksum) return std::nullopt;
  return record;
}

}  // namespace

std::uint64_t checksum(std::span<const std::byte> bytes) {
  return bytes.empty() ? 1 : crc32_z(1, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

Journal::Journal(const std::filesystem::path& path, const Lock& lock)
    : path_(path), lock_(lock), own_(path) {
  own_.file().write(signature);
  if (exists(path)) copy_records_of(File(path, O_RDONLY));
  lock.confirm();
  own_.publish();
}

void Journal::copy_records_of(const File& earlier) {
  const std::uint64_t limit = file_size(path_);
  std::string start(std::min(limit, std::uint64_t{signature.size()}), '\0');
  read_exactly(earlier, start.data(), start.size(), 0);
  if (!signature.starts_with(start)) {
    throw InputError("{} is in the way, and is not a sigweave journal", path_.string());
  }
  while (start_of(size()) < limit) {
    const std::optional<Bytes> record = record_at(earlier, start_of(size()), limit);
    if (!record) break;
    write(*record);
  }
}

std::uint64_t Journal::start_of(std::size_t record) const {
  return record == 0 ? signature.size() : ends_[record - 1];
}

Bytes Journal::read(std::size_t record) const {
  const std::uint64_t end = ends_.at(record);
  if (auto bytes = record_at(own_.file(), start_of(record), end)) return std::move(*bytes);
  lock_.confirm();
  throw std::runtime_error(path_.string() + " was changed during the run");
}

void Journal::write(std::span<const std::byte> record) {
  const Prefix prefix{record.size(), checksum(record)};
  std::string whole(reinterpret_cast<const char*>(&prefix), sizeof prefix);
  whole.append(reinterpret_cast<const char*>(record.data()), record.size());
  own_.file().write(whole);
  ends_.push_back(start_of(size()) + whole.size());
}

void Journal::append(std::span<const std::byte> record) {
  lock_.confirm_lazily();
  write(record);
  if (std::chrono::steady_clock::now() - synced_ > sync_interval) {
    own_.file().sync();
    synced_ = std::chrono::steady_clock::now();
  }
}

void Journal::clear() {
  ends_.clear();
  const File& file = own_.file();
  constexpr auto end = static_cast<off_t>(signature.size());
  file.check(::ftruncate(file.descriptor(), end) == 0 &&
             ::lseek(file.descriptor(), end, SEEK_SET) == end);
}

void Journal::remove() const {
  if (lock_.is_held()) ::unlink(path_.c_str());
}

}  // namespace sigweave::store
