#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "workflows/log.hpp"

namespace sigweave::app {

/// For people, or a JSON object a line for a program that drives this one.
enum class MessageFormat { text, json };

/// The last message of a command that did not finish.
void report_ending(MessageFormat format, bool is_error, std::string_view message);

/// The log on standard error. Progress is a bar on a terminal, and a line now and then in a job
/// log.
class Console final : public workflows::Log {
 public:
  Console(MessageFormat format, bool quiet);
  ~Console() override;

  void write(Level level, std::string_view line) override;
  void progress(const workflows::Progress& progress) override;

 private:
  using Clock = std::chrono::steady_clock;

  /// The task whose progress is being shown.
  struct Task {
    std::string unit;
    std::size_t done_at_start = 0;
    Clock::time_point start;
    Clock::time_point shown;
  };

  std::string timing(const workflows::Progress& progress, Clock::time_point now) const;
  void erase_bar();

  MessageFormat format_;
  bool quiet_;
  bool terminal_;
  bool bar_visible_ = false;
  std::optional<Task> task_;
};

}  // namespace sigweave::app
