#pragma once

#include <fmt/core.h>

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/output.hpp"

namespace sigweave::app {

/// One option or positional argument, bound to a field.
struct Option {
  enum class Arity { flag, one, many };
  enum class Type { text, flag, integer, number, choice, path };

  /// Without dashes. A positional argument's name is its key in a config file.
  std::string name;
  /// Stands for the value in the help: "N", "DRUG=A,B".
  std::string placeholder;
  std::string help;
  /// Takes one value as written. Throws InputError with what is wrong; the caller adds the place.
  std::function<void(std::string_view)> assign;
  Arity arity = Arity::one;
  std::string default_text;
  bool is_positional = false;
  bool is_required = false;
  /// Of one value. A path names a file, which the command's output must then not replace.
  Type type = Type::text;
  /// Whether the command writes that file.
  bool is_output = false;
  /// Those that a written file may have, if it has any. Empty when the workflow decides.
  std::vector<std::string> extensions;
  /// Whether its values are NAME=..., so that one overrules only those of the same name.
  bool is_keyed = false;

  bool is_path() const { return type == Type::path; }

  Option& required(bool value = true);
  /// The placeholder's extension says which kind of file it is: a table, a result or a page.
  Option& written();
  /// The file's extension picks among formats that the workflow knows.
  Option& in_any_format();
  Option& keyed();
  /// Limits on a number, both inclusive.
  Option& range(double low, double high = std::numeric_limits<double>::infinity());
};

// Text to value. Each throws InputError.
void parse(std::string_view text, std::string& value);
void parse(std::string_view text, std::filesystem::path& value);
void parse(std::string_view text, bool& value);
void parse(std::string_view text, double& value);
void parse(std::string_view text, int& value);
void parse(std::string_view text, unsigned& value);
void parse(std::string_view text, std::uint64_t& value);
/// Numbers parted by commas; they are appended.
void parse(std::string_view text, std::vector<double>& values);
/// The place of `text` among `words`, in any letter case.
std::size_t parse_choice(std::string_view text, const std::vector<std::string>& words);

template <class T>
void parse(std::string_view text, std::optional<T>& value) {
  parse(text, value.emplace());
}
template <class T>
void parse(std::string_view text, std::vector<T>& values) {
  parse(text, values.emplace_back());
}

/// A command's options. The fields' present values are the defaults, and they outlive this object.
class Options {
 public:
  /// `--name VALUE`, for any field that `parse` takes. For a vector the option may be repeated.
  template <class T>
  Option& add(std::string name, std::string placeholder, T& field, std::string help) {
    auto assign = [&field](std::string_view text) { parse(text, field); };
    Option option{std::move(name), std::move(placeholder), std::move(help), assign};
    describe(field, option);
    return push(std::move(option));
  }

  /// A required positional argument; a vector takes all that remain. "RUN.h5" has the key `run`.
  template <class T>
  Option& argument(const std::string& placeholder, T& field, std::string help) {
    Option& option = add(key_for(placeholder), placeholder, field, std::move(help));
    option.is_positional = true;
    return option.required();
  }

  /// `--name` sets the field and `--no-name` clears it.
  Option& flag(std::string name, bool& field, std::string help);

  /// `choice<Protocol>("protocol", field, {{"fast", Protocol::fast}, ...}, help)`. The field is an
  /// Enum or an optional one.
  template <class Enum, class Field>
  Option& choice(std::string name, Field& field,
                 const std::vector<std::pair<std::string, Enum>>& choices, std::string help) {
    Option option{.name = std::move(name), .help = std::move(help), .type = Option::Type::choice};
    std::vector<std::string> words;
    for (const auto& [word, value] : choices) {
      option.placeholder += (words.empty() ? "" : "|") + word;
      if (field == value) option.default_text = word;
      words.push_back(word);
    }
    option.assign = [&field, choices, words](std::string_view text) {
      field = choices[parse_choice(text, words)].second;
    };
    return push(std::move(option));
  }

  /// `--name VALUE`, which may be repeated, with your own reading of each value.
  Option& each(std::string name, std::string placeholder,
               std::function<void(std::string_view)> assign, std::string help);

  /// `--out`, which is returned, and `--overwrite`.
  Option& output(std::string placeholder, Output& field, std::string help);

  /// The reference stays valid until the next option is added.
  Option& push(Option option);

  const std::vector<Option>& all() const { return options_; }
  const Option* find(std::string_view name) const;

 private:
  static std::string key_for(std::string_view placeholder);

  template <class T>
  static Option::Type type_of() {
    if (std::same_as<T, std::filesystem::path>) return Option::Type::path;
    if (std::floating_point<T>) return Option::Type::number;
    return std::integral<T> ? Option::Type::integer : Option::Type::text;
  }

  template <class T>
  static void describe(const T& field, Option& option) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
      option.default_text = fmt::format("{}", field);
    }
    option.type = type_of<T>();
  }
  template <class T>
  static void describe(const std::optional<T>& field, Option& option) {
    if (field) describe(*field, option);
    option.type = type_of<T>();
  }
  template <class T>
  static void describe(std::vector<T>& field, Option& option) {
    option.arity = Option::Arity::many;
    option.type = type_of<T>();
    // The first value given replaces the default list.
    option.assign = [&field, given = false](std::string_view text) mutable {
      if (!std::exchange(given, true)) field.clear();
      parse(text, field);
    };
  }

  std::vector<Option> options_;
};

}  // namespace sigweave::app
