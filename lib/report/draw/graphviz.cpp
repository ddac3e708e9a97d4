#include "report/draw/graphviz.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <system_error>

namespace sigweave::report {
namespace {

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using TemporaryFile = std::unique_ptr<std::FILE, Close>;

TemporaryFile temporary_file(std::string_view content) {
  TemporaryFile file(std::tmpfile());
  if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  }
  return file;
}

/// False if there is no such program.
bool run_dot(std::FILE* input, std::FILE* output) {
  std::array<std::string, 3> words{"dot", "-q", "-Tsvg"};
  std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, "dot", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return false;
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0) {
    throw std::runtime_error("Graphviz's dot could not draw the network");
  }
  return true;
}

}  // namespace

std::optional<std::string> draw_graph(std::string_view dot) {
  const TemporaryFile output = temporary_file("");
  if (!run_dot(temporary_file(dot).get(), output.get())) return std::nullopt;
  std::fseek(output.get(), 0, SEEK_END);
  std::string svg(std::ftell(output.get()), '\0');
  std::fseek(output.get(), 0, SEEK_SET);
  svg.resize(std::fread(svg.data(), 1, svg.size(), output.get()));
  // Mitred arrowheads would reach into their nodes.
  return "<svg stroke-linejoin=\"round\"" + svg.substr(svg.find("<svg") + 4);
}

}  // namespace sigweave::report
