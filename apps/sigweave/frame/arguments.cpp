#include "frame/arguments.hpp"

#include <algorithm>
#include <cctype>
#include <system_error>

#include "base/error.hpp"
#include "data/text.hpp"

namespace sigweave::app {
namespace {

/// The DRUG of "DRUG=A,B"; empty for a value of another form.
std::string_view subject(std::string_view value) {
  const std::size_t sign = value.find('=', 1);
  return sign == std::string_view::npos ? "" : data::trim(value.substr(0, sign));
}

void check_extension(const Option& option, const Argument& argument) {
  if (option.extensions.empty()) return;
  const std::filesystem::path path = argument.value;
  const std::string extension = data::extension_of(path);
  // The end of "dose-0.5" or "run.3" names no format.
  if (extension.size() < 2 || std::isalpha(static_cast<unsigned char>(extension[1])) == 0) return;
  if (std::ranges::contains(option.extensions, extension)) return;
  std::error_code absent;
  if (is_other(status(path, absent))) return;  // a pipe or a device
  throw InputError("{}: this command writes no {} file: end the name in one of {}", argument.place,
                   extension, data::join(option.extensions));
}

void assign(const Option& option, const std::vector<Argument>& arguments) {
  const Argument* previous = nullptr;
  for (const Argument& argument : arguments) {
    if (argument.name != option.name) continue;
    if (previous != nullptr && option.arity != Option::Arity::many &&
        previous->value != argument.value) {
      throw InputError("{}: given twice, as '{}' and '{}'", argument.place, previous->value,
                       argument.value);
    }
    previous = &argument;
    try {
      option.assign(option.is_path() ? argument.value : data::composed(argument.value));
    } catch (const InputError& error) {
      throw InputError("{}: {}", argument.place, error.what());
    }
  }
  if (option.is_required && previous == nullptr) {
    throw InputError("missing {}{} ({})", option.is_positional ? "" : "--" + option.name + " ",
                     option.placeholder, option.help);
  }
}

void protect_inputs(const std::vector<Argument>& arguments, const Options& options) {
  const auto is_output = [&](const Argument& argument) {
    return options.find(argument.name)->is_output;
  };
  for (const Argument& output : arguments) {
    if (!is_output(output)) continue;
    for (const Argument& input : arguments) {
      std::error_code absent;
      if (!is_output(input) && options.find(input.name)->is_path() &&
          std::filesystem::equivalent(input.value, output.value, absent)) {
        throw InputError("--{} names {}, which this command reads", output.name, input.value);
      }
    }
  }
}

}  // namespace

void overlay(std::vector<Argument>& arguments, const std::vector<Argument>& winners,
             const Options& options) {
  for (const Argument& winner : winners) {
    const bool is_keyed = options.find(winner.name)->is_keyed;
    std::erase_if(arguments, [&](const Argument& earlier) {
      return earlier.name == winner.name &&
             (!is_keyed || subject(earlier.value) == subject(winner.value));
    });
  }
  arguments.append_range(winners);
}

std::vector<std::string> apply_arguments(const std::vector<std::string>& words,
                                         std::string_view command, const Options& options) {
  const std::vector<Argument> typed = read_command_line(words, options);
  std::vector<Argument> arguments;
  std::vector<std::string> notes;
  for (const Argument& argument : typed) {
    if (argument.name != "config") continue;
    const Config config = read_config(argument.value, command);
    overlay(arguments, config.arguments, options);
    if (config.passed_over.empty()) continue;
    notes.push_back(fmt::format("{}: passed over, as {} has no such option: {}", argument.value,
                                command, data::join(config.passed_over)));
  }
  overlay(arguments, typed, options);
  for (const Option& option : options.all()) assign(option, arguments);
  protect_inputs(arguments, options);
  for (const Argument& given : arguments) check_extension(*options.find(given.name), given);
  return notes;
}

}  // namespace sigweave::app
