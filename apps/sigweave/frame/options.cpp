#include "frame/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

#include "base/error.hpp"
#include "data/text.hpp"
#include "frame/words.hpp"

namespace sigweave::app {
namespace {

template <class Number>
void parse_number(std::string_view text, Number& value, std::string_view expected) {
  std::string_view digits = data::trim(text);
  if (digits.starts_with('+')) digits.remove_prefix(1);
  const char* const end = std::to_address(digits.end());
  const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, value);
  if (error == std::errc::result_out_of_range) {
    throw InputError("'{}' is over the limit of {}", text, std::numeric_limits<Number>::max());
  }
  if (error != std::errc() || stop != end || !std::isfinite(value)) {
    throw InputError("'{}' is not {}", text, expected);
  }
}

}  // namespace

void parse(std::string_view text, std::string& value) { value = text; }
void parse(std::string_view text, std::filesystem::path& value) {
  if (text.empty()) throw InputError("the file name is empty");
  value = text;
}
void parse(std::string_view text, bool& value) {
  value = parse_choice(text, {"yes", "no", "true", "false", "on", "off", "1", "0"}) % 2 == 0;
}
void parse(std::string_view text, double& value) {
  parse_number(text, value, "a number (written like 2.5)");
}
void parse(std::string_view text, int& value) { parse_number(text, value, "a whole number"); }
void parse(std::string_view text, unsigned& value) {
  parse_number(text, value, "a whole number, zero or more");
}
void parse(std::string_view text, std::uint64_t& value) {
  parse_number(text, value, "a whole number, zero or more");
}

void parse(std::string_view text, std::vector<double>& values) {
  const std::size_t comma = text.find(',');
  parse(text.substr(0, comma), values.emplace_back());
  if (comma != std::string_view::npos) parse(text.substr(comma + 1), values);
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string>& words) {
  const auto found = std::ranges::find(words, normalised(text), normalised);
  if (found == words.end()) throw InputError("'{}' is not one of {}", text, fmt::join(words, ", "));
  return static_cast<std::size_t>(found - words.begin());
}

Option& Option::required(bool value) {
  is_required = value;
  return *this;
}

Option& Option::written() {
  is_output = true;
  const std::vector<std::vector<std::string>> kinds{
      {".tsv", ".csv", ".txt"}, {".h5", ".hdf5"}, {".html", ".htm"}};
  for (const auto& kind : kinds) {
    if (std::ranges::contains(kind, data::extension_of(placeholder))) extensions = kind;
  }
  return *this;
}

Option& Option::in_any_format() {
  extensions.clear();
  return *this;
}

Option& Option::keyed() {
  is_keyed = true;
  return *this;
}

Option& Option::range(double low, double high) {
  assign = [low, high, unchecked = std::move(assign)](std::string_view text) {
    unchecked(text);
    std::vector<double> numbers;
    parse(text, numbers);
    for (const double number : numbers) {
      if (number < low) throw InputError("{} is under the minimum of {}", number, low);
      if (number > high) throw InputError("{} is over the limit of {}", number, high);
    }
  };
  return *this;
}

Option& Options::flag(std::string name, bool& field, std::string help) {
  auto assign = [&field](std::string_view text) { parse(text, field); };
  return push({.name = std::move(name),
               .help = std::move(help),
               .assign = assign,
               .arity = Option::Arity::flag,
               .default_text = field ? "on" : "",
               .type = Option::Type::flag});
}

Option& Options::each(std::string name, std::string placeholder,
                      std::function<void(std::string_view)> assign, std::string help) {
  return push({std::move(name), std::move(placeholder), std::move(help), std::move(assign),
               Option::Arity::many});
}

Option& Options::output(std::string placeholder, Output& field, std::string help) {
  add("out", std::move(placeholder), field.path, std::move(help)).written();
  flag("overwrite", field.overwrite, "replace the output if it exists");
  return options_.end()[-2];
}

Option& Options::push(Option option) {
  if (find(option.name) != nullptr) throw std::logic_error("two options are named " + option.name);
  return options_.emplace_back(std::move(option));
}

const Option* Options::find(std::string_view name) const {
  const auto found = std::ranges::find(options_, name, &Option::name);
  return found == options_.end() ? nullptr : &*found;
}

std::string Options::key_for(std::string_view placeholder) {
  return normalised(placeholder.substr(0, placeholder.find('.')));
}

}  // namespace sigweave::app
