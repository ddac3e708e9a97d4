#include "frame/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <utility>

namespace sigweave::app {
namespace {

using namespace std::chrono_literals;

void emit(const std::string& text) { std::fputs(text.c_str(), stderr); }

void emit_json(const nlohmann::ordered_json& message) {
  emit(message.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n');
}

std::string duration_text(std::chrono::duration<double> duration) {
  const long seconds = std::lround(duration.count());
  if (seconds < 10) return fmt::format("{:.1f} s", duration.count());
  if (seconds < 120) return fmt::format("{} s", seconds);
  if (seconds < 7200) return fmt::format("{} min", (seconds + 30) / 60);
  return fmt::format("{} h {} min", seconds / 3600, seconds % 3600 / 60);
}

/// Cut to the terminal's width, since a line that wraps cannot be drawn over.
std::string bar(const workflows::Progress& progress, const std::string& text) {
  constexpr std::size_t width = 24;
  const std::string filled(width * progress.done / progress.total, '#');
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  const std::size_t columns = window.ws_col > 0 ? window.ws_col : 80;
  return fmt::format("[{:.<{}}] {}", filled, width, text).substr(0, columns - 1);
}

}  // namespace

void report_ending(MessageFormat format, bool is_error, std::string_view message) {
  if (format == MessageFormat::json)
    return emit_json({{"kind", is_error ? "error" : "stopped"}, {"text", message}});
  emit(fmt::format("sigweave: {}{}\n", is_error ? "error: " : "", message));
}

Console::Console(MessageFormat format, bool quiet)
    : format_(format), quiet_(quiet), terminal_(isatty(STDERR_FILENO) != 0) {}

Console::~Console() { erase_bar(); }

void Console::write(Level level, std::string_view line) {
  if (quiet_ && level == Level::info) return;
  if (format_ == MessageFormat::json)
    return emit_json({{"kind", level == Level::warning ? "warning" : "note"}, {"text", line}});
  erase_bar();
  emit(fmt::format("{}{}\n", level == Level::warning ? "warning: " : "", line));
}

void Console::progress(const workflows::Progress& progress) {
  if (quiet_) return;
  const Clock::time_point now = Clock::now();
  if (!task_ || task_->unit != progress.unit || progress.done < task_->done_at_start) {
    task_ = Task{std::string(progress.unit), progress.done, now, now};
  }
  // A job log gets a line after each quarter of the time so far: every 5 s at first, at last 5 min.
  const Clock::duration pause =
      terminal_ || format_ == MessageFormat::json
          ? 100ms
          : std::clamp<Clock::duration>((now - task_->start) / 4, 5s, 5min);
  const bool finished = progress.done >= progress.total;
  if (!finished && now - task_->shown < pause) return;

  task_->shown = now;
  const std::string text =
      fmt::format("{}/{} {}{}{}{}", progress.done, progress.total, progress.unit,
                  timing(progress, now), progress.note.empty() ? "" : ", ", progress.note);
  if (format_ == MessageFormat::json) {
    emit_json(
        {{"kind", "progress"}, {"text", text}, {"done", progress.done}, {"total", progress.total}});
  } else if (terminal_ && !finished) {
    emit(fmt::format("\r{}\x1b[K", bar(progress, text)));
    bar_visible_ = true;
  } else {
    write(Level::info, text);
  }
  if (finished) task_.reset();
}

std::string Console::timing(const workflows::Progress& progress, Clock::time_point now) const {
  const std::chrono::duration<double> elapsed = now - task_->start;
  if (progress.done >= progress.total) return " in " + duration_text(elapsed);
  if (progress.done == task_->done_at_start) return " after " + duration_text(elapsed);
  const auto each = elapsed / (progress.done - task_->done_at_start);
  return fmt::format(", {} left", duration_text(each * (progress.total - progress.done)));
}

void Console::erase_bar() {
  if (std::exchange(bar_visible_, false)) emit("\r\x1b[K");
}

}  // namespace sigweave::app
