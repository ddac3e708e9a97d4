#include <malloc.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/version.hpp"
#include "cluster/session.hpp"
#include "cluster/signals.hpp"
#include "frame/arguments.hpp"
#include "frame/console.hpp"
#include "frame/description.hpp"
#include "frame/help.hpp"
#include "frame/invocation.hpp"
#include "frame/words.hpp"

namespace sigweave::app {
namespace {

using cluster::Status;
using Words = std::vector<std::string>;

/// Takes off --json-messages, which stands first so that it holds for errors in the other words.
MessageFormat take_message_format(Words& words) {
  if (words.empty() || words[0] != "--json-messages") return MessageFormat::text;
  words.erase(words.begin());
  return MessageFormat::json;
}

void flush_results() {
  if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::runtime_error("cannot write to standard output");
  }
}

bool asks_for_help(const Words& words) {
  return std::ranges::any_of(words, [](auto& word) { return word == "--help" || word == "-h"; });
}

const CommandInfo& command_named(const std::string& name) {
  if (const CommandInfo* info = find_command(name)) return *info;
  throw InputError("unknown command '{}': did you mean '{}'? `sigweave --help` lists them", name,
                   nearest(normalised(name), command_names()));
}

/// The answer to a command line that runs no command.
std::string information(const Words& words) {
  if (words.empty()) throw InputError("no command given\n\n{}", program_help());
  if (words[0] == "--version") return fmt::format("sigweave {}\n", version());
  if (words[0] == "--describe") return program_description();
  if (words[0] == "help" || asks_for_help({words[0]})) {
    return words.size() > 1 ? command_help(command_named(words[1])) : program_help();
  }
  return command_help(command_named(words[0]));
}

void run_command(const CommandInfo& info, const Words& words, MessageFormat format,
                 const cluster::Communicator& world) {
  Invocation invocation(info);
  const Words notes =
      apply_arguments({words.begin() + 1, words.end()}, info.name, invocation.options);
  Console console(format, invocation.quiet);
  workflows::Log silence;
  workflows::Log& log = world.is_root() ? console : silence;
  for (const std::string& note : notes) log.info("{}", note);
  invocation.command->run(
      {.log = log, .world = world, .placement = cluster::place_threads(world, invocation.threads)});
}

Status run(Words words) {
  const MessageFormat format = take_message_format(words);
  const auto report = [format](Status status, std::string_view message) {
    report_ending(format, status != Status::stopped, message);
  };
  const CommandInfo* info =
      words.empty() || asks_for_help(words) ? nullptr : find_command(words[0]);
  const Execution execution = info != nullptr ? info->execution : Execution::one_rank;
  const auto program = [&](const cluster::Communicator& world) {
    if (info != nullptr) {
      run_command(*info, words, format, world);
    } else {
      std::cout << information(words);
    }
    flush_results();
  };
  if (execution == Execution::resumable) cluster::catch_stop_signals();
  return execution == Execution::one_rank ? cluster::run_on_first_rank(program, report)
                                          : cluster::run_on_all_ranks(program, report);
}

}  // namespace
}  // namespace sigweave::app

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a write past the file size limit fails like one to a full disk
#ifdef __GLIBC__
  // Every fit frees and takes a few megabytes; handing them back to the kernel costs a tenth of a
  // run.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
  const auto status = sigweave::app::run({argv + 1, argv + argc});
  // Threads may still be inside jobs that a stop or a failure abandoned: run no destructors.
  std::cout.flush();
  std::quick_exit(static_cast<int>(status));
}
