#include "base/output.hpp"

#include <fcntl.h>

#include <iostream>
#include <system_error>

#include "base/error.hpp"
#include "base/file.hpp"

namespace sigweave {

namespace fs = std::filesystem;

void Output::check() const {
  if (path.empty()) return;
  try {
    if (fs::is_other(path)) return;  // a pipe or a device
    if (fs::is_directory(path)) throw InputError("{} is a folder, not a file", path.string());
    if (fs::exists(path) && !overwrite) {
      throw InputError("{} exists: pass --overwrite to replace it", path.string());
    }
    const Draft trial(path);
  } catch (const std::system_error& error) {
    throw InputError("cannot write {}: {}", path.string(), error.code().message());
  }
}

void Output::check_with(const fs::path& second) const {
  check();
  if (second.empty()) return;
  if (!path.empty() && resolved(path) == resolved(second)) {
    throw InputError("{} is named for two outputs", second.string());
  }
  Output{second, overwrite}.check();
}

void Output::write(std::string_view content) const {
  check();
  if (path.empty()) {
    std::cout << content;
  } else if (fs::is_other(path)) {
    File(path, O_WRONLY).write(content);
  } else {
    replace_file(path, content);
  }
}

void replace_file(const fs::path& path, std::string_view content) {
  try {
    const Draft draft(path);
    draft.file().write(content);
    draft.publish();
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + path.string());
  }
}

}  // namespace sigweave
