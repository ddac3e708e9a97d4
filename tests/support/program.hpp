#pragma once

#include <sys/types.h>

#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace sigweave::testing {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.append_range(more);
  return words;
}

/// How a program ended.
struct Outcome {
  /// The exit status, or 128 plus the signal that killed it.
  int status = 0;
  std::string out;
  std::string err;

  /// How often `text` stands in standard error.
  int mentions(std::string_view text) const;
};

/// For Catch2's INFO and CAPTURE.
std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

/// The command line that runs the built sigweave: alone, or under mpirun when `ranks` is given.
Words sigweave(const Words& arguments, int ranks = 0);
Words under_mpirun(int ranks, const Words& command);

/// A running program, in a process group of its own. It is killed if nobody waits for it.
class Process {
 public:
  Process(const Words& command, const std::filesystem::path& folder);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  void signal(int number) const;
  /// Returns once standard error holds `text`; throws if the program ends first.
  void await(std::string_view text) const;
  Outcome wait();

 private:
  std::filesystem::path out_;
  std::filesystem::path err_;
  pid_t id_ = 0;
};

/// A temporary folder, with a space in its name, in which programs run.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;
  std::string read(const std::filesystem::path& name) const;

  /// Runs sigweave here: `scratch.run({"inspect", "data.csv"})`. With `ranks`, under mpirun.
  Outcome run(const Words& arguments, int ranks = 0) const;
  /// The same, but throws with the program's messages unless it exits 0.
  Outcome succeed(const Words& arguments, int ranks = 0) const;

 private:
  std::filesystem::path path_;
};

}  // namespace sigweave::testing
