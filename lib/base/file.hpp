#pragma once

#include <filesystem>
#include <string_view>

namespace sigweave {

/// An open POSIX file, for what streams cannot do: syncing, and creating only if absent. Failures
/// throw std::system_error naming the file.
class File {
 public:
  /// `flags` are those of open(2). Messages call the file `shown_as`, if that is given.
  File(const std::filesystem::path& path, int flags, const std::filesystem::path& shown_as = {});
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return descriptor_; }
  void write(std::string_view content) const;
  /// Returns once the content is on the disk.
  void sync() const;
  /// Throws for errno unless `succeeded`.
  void check(bool succeeded) const;

 private:
  std::filesystem::path path_;
  std::filesystem::path shown_as_;
  int descriptor_;
};

/// A new file beside `target`, removed again unless it is published. It stays open either way.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& target);
  ~Draft();

  const File& file() const { return file_; }
  /// Syncs it and gives it the target's name, so that a crash leaves the old file or the new one.
  void publish() const;

  /// Removes the drafts of killed processes. The caller must be the target's only writer.
  static void remove_abandoned(const std::filesystem::path& target);

 private:
  std::filesystem::path target_;
  File file_;
};

/// The absolute path, after any symbolic links, even one to a file that is not there yet.
std::filesystem::path resolved(const std::filesystem::path& path);

}  // namespace sigweave
