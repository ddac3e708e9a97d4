#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "frame/options.hpp"

namespace sigweave::app {

/// A value for an option, as the user wrote it.
struct Argument {
  std::string name;
  std::string value;
  /// For messages: "--seed", or "run.ini, line 3, seed".
  std::string place;
};

/// The words after the command's name.
std::vector<Argument> read_command_line(const std::vector<std::string>& words,
                                        const Options& options);

/// An INI file, as one command sees it.
struct Config {
  std::vector<Argument> arguments;
  /// The keys outside any command's section that only other commands have.
  std::vector<std::string> passed_over;
};

Config read_config(const std::filesystem::path& file, std::string_view command);

/// Adds `winners`, each in place of the earlier values of its option. For a keyed option,
/// such as --target, only those about the same name give way.
void overlay(std::vector<Argument>& arguments, const std::vector<Argument>& winners,
             const Options& options);

/// Sets the options' fields from the command line and from any --config files that it names.
/// Returns a note for each file that has keys which were passed over.
std::vector<std::string> apply_arguments(const std::vector<std::string>& words,
                                         std::string_view command, const Options& options);

}  // namespace sigweave::app
