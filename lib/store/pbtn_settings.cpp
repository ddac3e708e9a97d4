#include "store/pbtn_settings.hpp"

#include <algorithm>
#include <charconv>

#include "data/text.hpp"
#include "pbtn/setting_list.hpp"

namespace sigweave::store {
namespace {

struct Describer {
  std::vector<NamedValue> settings;

  template <class T>
  void number(const char* name, const T& value, pbtn::Range, const char*) {
    settings.push_back({name, fmt::format("{}", value)});
  }
  void number(const char* name, const std::optional<double>& value, pbtn::Range, const char*) {
    settings.push_back({name, value ? fmt::format("{}", *value) : "auto"});
  }
  void flag(const char* name, bool value, const char*) {
    settings.push_back({name, value ? "yes" : "no"});
  }
  template <class Enum>
  void choice(const char* name, Enum value, const pbtn::Words<Enum>& words, const char*) {
    settings.push_back(
        {name, std::ranges::find(words, value, &std::pair<std::string, Enum>::second)->first});
  }
};

/// The inverse of `Describer`.
struct SettingReader {
  const Identity& identity;

  template <class T>
  void number(const char* name, T& value, pbtn::Range, const char*) {
    const std::string text = identity.setting(name);
    std::from_chars(text.data(), text.data() + text.size(), value);
  }
  void number(const char* name, std::optional<double>& value, pbtn::Range, const char*) {
    value = data::parse_number(identity.setting(name));
  }
  void flag(const char* name, bool& value, const char*) { value = identity.setting(name) == "yes"; }
  template <class Enum>
  void choice(const char* name, Enum& value, const pbtn::Words<Enum>& words, const char*) {
    for (const auto& [word, meaning] : words) {
      if (word == identity.setting(name)) value = meaning;
    }
  }
};

/// Release 0.2.0 kept the prior only as text: "A 1 B 0.5, C -1 B 1".
std::vector<data::Edge> prior_in_setting(const std::string& setting,
                                         std::span<const std::string> nodes) {
  const std::string text = setting + ", ";
  std::string_view rest = text;
  // A name may hold blanks and commas, so it is the longest of the nodes that fits.
  const auto take_node = [&] {
    std::string name;
    for (const std::string& node : nodes) {
      if (node.size() > name.size() && rest.starts_with(node + ' ')) name = node;
    }
    rest.remove_prefix(std::min(rest.size(), name.size() + 1));
    return name;
  };
  const auto take_number = [&](std::string_view end) {
    const std::size_t length = std::min(rest.find(end), rest.size());
    const std::optional<double> number = data::parse_number(rest.substr(0, length));
    rest.remove_prefix(std::min(rest.size(), length + end.size()));
    return number;
  };
  std::vector<data::Edge> edges;
  for (;;) {
    const std::string source = take_node();
    const auto sign = take_number(" ");
    const std::string target = take_node();
    const auto score = take_number(", ");
    if (source.empty() || target.empty() || !sign || !score) return edges;
    edges.push_back({source, target, *score, *sign > 0 ? 1 : *sign < 0 ? -1 : 0});
  }
}

}  // namespace

Identity pbtn_identity(const data::Dataset& data, const pbtn::Settings& settings,
                       const pbtn::Thresholds& thresholds, const data::Network& prior) {
  Describer describer;
  describer.choice("protocol", settings.protocol, pbtn::protocol_words, "");
  pbtn::list_settings(settings, describer);
  std::vector<std::string> levels;
  levels.reserve(thresholds.levels.size());
  for (const double level : thresholds.levels) levels.push_back(fmt::format("{}", level));
  describer.settings.push_back({"threshold", data::join(levels)});
  describer.settings.push_back(
      {"prior", prior.edges.empty() ? "none" : data::counted(prior.edges.size(), "edge")});
  return {"pbtn", data, std::move(describer.settings), prior.edges};
}

pbtn::Settings read_pbtn_settings(const Identity& identity) {
  SettingReader reader{identity};
  pbtn::Protocol protocol = pbtn::Protocol::fast;
  reader.choice("protocol", protocol, pbtn::protocol_words, "");
  pbtn::Settings settings = pbtn::settings_of(protocol);
  pbtn::list_settings(settings, reader);
  const std::vector<std::string> levels = data::split(identity.setting("threshold"), ",");
  for (std::size_t s = 0; s < std::min(levels.size(), identity.data.signals.size()); ++s) {
    if (const auto level = data::parse_number(levels[s]))
      settings.thresholds.given.emplace_back(identity.data.signals[s], *level);
  }
  return settings;
}

data::Network read_pbtn_prior(const Identity& identity, std::span<const std::string> nodes) {
  return {{nodes.begin(), nodes.end()},
          identity.known_edges.empty() ? prior_in_setting(identity.setting("prior"), nodes)
                                       : identity.known_edges};
}

}  // namespace sigweave::store
