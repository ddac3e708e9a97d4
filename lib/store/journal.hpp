#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "base/file.hpp"
#include "store/lock.hpp"

namespace sigweave::store {

/// A file of checksummed records that only grows. A record survives the process's death once
/// appended, and the machine's once a later append has synced it.
class Journal {
 public:
  /// Replaces the file, if there is one, with a copy of its whole records. That drops the torn tail
  /// of a crash, and leaves a writer that only seemed dead with a file that nobody reads. Throws
  /// InputError if it is some other kind of file.
  Journal(const std::filesystem::path& path, const Lock& lock);

  std::size_t size() const { return ends_.size(); }
  Bytes read(std::size_t record) const;
  void append(std::span<const std::byte> record);
  void clear();
  /// Deletes the file, unless the lock has gone to another run.
  void remove() const;

 private:
  std::uint64_t start_of(std::size_t record) const;
  void copy_records_of(const File& earlier);
  void write(std::span<const std::byte> record);

  std::filesystem::path path_;
  const Lock& lock_;
  Draft own_;
  /// Where each record ends in the file.
  std::vector<std::uint64_t> ends_;
  std::chrono::steady_clock::time_point synced_ = std::chrono::steady_clock::now();
};

/// CRC-32 from the start value 1, so that the zeros which a lost node can leave are no record.
std::uint64_t checksum(std::span<const std::byte> bytes);

}  // namespace sigweave::store
