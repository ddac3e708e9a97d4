#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "data/dataset.hpp"
#include "data/nearest.hpp"
#include "data/text.hpp"
#include "frame/arguments.hpp"
#include "frame/invocation.hpp"
#include "frame/words.hpp"

namespace sigweave::app {
namespace {

/// A comment starts with # or ; at the start of a line or after a blank, outside double quotes.
std::string_view without_comment(std::string_view line) {
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    quoted ^= line[i] == '"';
    const bool starts_word = i == 0 || line[i - 1] == ' ' || line[i - 1] == '\t';
    if (!quoted && starts_word && (line[i] == '#' || line[i] == ';')) return line.substr(0, i);
  }
  return line;
}

std::string_view unquoted(std::string_view value) {
  const bool quoted = value.size() > 1 && (value[0] == '"' || value[0] == '\'') &&
                      value.find(value[0], 1) == value.size() - 1;
  return quoted ? value.substr(1, value.size() - 2) : value;
}

/// The keys of one command, or of all when `command` is empty.
std::vector<std::string> keys_of(std::string_view command) {
  std::vector<std::string> keys;
  for (const CommandInfo& info : commands()) {
    if (!command.empty() && info.name != command) continue;
    const Invocation invocation(info);
    for (const Option& option : invocation.options.all()) keys.push_back(option.name);
  }
  std::erase(keys, "config");
  return keys;
}

/// The command that a `[section]` is for; empty for a mere heading, whose keys serve all commands.
std::string section_command(const std::string& section, const std::string& place) {
  std::string command = nearest(section, command_names());
  if (command == section) return command;
  if (data::edit_distance(command, section) <= command.size() / 3) {
    throw InputError("{}: unknown section [{}]: did you mean [{}]?", place, section, command);
  }
  return "";
}

/// `key = value`, `key: value`, `--key value`, or a bare key that turns a flag on.
Argument read_entry(std::string_view line, const std::string& place) {
  const std::size_t sign = line.find_first_of(line.starts_with("--") ? "= \t" : "=:");
  Argument entry{.name = normalised(line.substr(0, sign)), .value = "yes"};
  entry.place = fmt::format("{}, {}", place, entry.name);
  if (sign == std::string_view::npos) return entry;
  std::string_view value = data::trim(line.substr(sign + 1));
  if (line[sign] != '=' && value.starts_with('=') && line.starts_with("--"))
    value = data::trim(value.substr(1));
  entry.value = unquoted(value);
  return entry;
}

/// A file that the working directory lacks may lie beside the config.
std::string input_path(const std::string& value, const std::filesystem::path& config) {
  const std::filesystem::path beside = config.parent_path() / value;
  std::error_code absent;
  return !std::filesystem::exists(value, absent) && exists(beside, absent) ? beside.string()
                                                                           : value;
}

/// Refuses another command's key that is one letter from an option which the file leaves unset.
/// A setting of a training run is exempt: it stands in a file for all commands by right.
void refuse_slip(const Argument& foreign, std::string_view command,
                 const std::vector<Argument>& own) {
  const std::string meant = std::ranges::min(keys_of(command), {}, [&](const std::string& key) {
    return data::edit_distance(key, foreign.name);
  });
  if (data::edit_distance(meant, foreign.name) > 1 ||
      std::ranges::contains(own, meant, &Argument::name))
    return;
  std::vector<std::string> owners;
  for (const CommandInfo& info : commands()) {
    if (!data::index_of(keys_of(info.name), foreign.name)) continue;
    if (info.execution == Execution::resumable) return;
    owners.push_back(fmt::format("[{}]", info.name));
  }
  std::ranges::sort(owners);
  throw InputError("{}: {} has no such option: did you mean '{}'? If not, put it under {}",
                   foreign.place, command, meant, data::join(owners, " or "));
}

}  // namespace

Config read_config(const std::filesystem::path& file, std::string_view command) {
  const Invocation invocation(*find_command(command));
  std::vector<Argument> general;
  std::vector<Argument> specific;
  std::vector<Argument> foreign;
  std::string section;
  std::vector<std::string> known = keys_of(section);
  int number = 0;
  std::istringstream lines(data::plain_text(data::read_file(file), file.string()));
  for (std::string text; std::getline(lines, text);) {
    const std::string place = fmt::format("{}, line {}", file.string(), ++number);
    const std::string_view line = data::trim(without_comment(text));
    if (line.empty()) continue;
    if (line.starts_with('[') && line.ends_with(']')) {
      section = section_command(normalised(line.substr(1, line.size() - 2)), place);
      known = keys_of(section);
      continue;
    }
    Argument entry = read_entry(line, place);
    if (!data::index_of(known, entry.name)) {
      std::stable_partition(known.begin(), known.end(),
                            [&](auto& key) { return invocation.options.find(key) != nullptr; });
      throw InputError("{}: unknown key '{}': did you mean '{}'?", place, entry.name,
                       nearest(entry.name, known));
    }
    const Option* option = invocation.options.find(entry.name);
    if (entry.value.empty()) continue;
    if (option == nullptr) {
      if (section.empty()) foreign.push_back(entry);
      continue;
    }
    if (option->arity != Option::Arity::flag && normalised(line) == entry.name) {
      throw InputError("{} needs a value", entry.place);
    }
    if (option->is_path() && !option->is_output) entry.value = input_path(entry.value, file);
    if (section.empty()) general.push_back(entry);
    if (section == command) specific.push_back(entry);
  }
  overlay(general, specific, invocation.options);
  Config config{general};
  for (const Argument& entry : foreign) {
    if (data::index_of(config.passed_over, entry.name)) continue;
    refuse_slip(entry, command, general);
    config.passed_over.push_back(entry.name);
  }
  return config;
}

}  // namespace sigweave::app
