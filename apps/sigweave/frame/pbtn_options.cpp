#include "frame/pbtn_options.hpp"

#include "data/text.hpp"
#include "pbtn/setting_list.hpp"

namespace sigweave::app {
namespace {

struct Declarer {
  Options& options;

  void number(const char* name, auto& field, pbtn::Range range, const char* help) {
    const bool whole = std::is_integral_v<std::decay_t<decltype(field)>>;
    options.add(name, whole ? "N" : "X", field, help).range(range.low, range.high);
  }
  void flag(const char* name, bool& field, const char* help) { options.flag(name, field, help); }
  void choice(const char* name, auto& field, const auto& words, const char* help) {
    options.choice(name, field, words, help);
  }
};

/// "SIGNAL=X", or "X" for every signal.
std::pair<std::string, double> parse_threshold(std::string_view text) {
  const std::size_t sign = text.rfind('=');
  const bool named = sign != std::string_view::npos;
  double level = 0;
  parse(named ? data::trim(text.substr(sign + 1)) : text, level);
  return {std::string(named ? data::trim(text.substr(0, sign)) : ""), level};
}

Options options_for(pbtn::Settings& settings) {
  Options options;
  options.add("generations", "N", settings.stop.generations, "stop here if not converged")
      .range(1, 1e12);
  options.add("rhat", "X", settings.stop.rhat, "converged means every R-hat is under this")
      .range(1, 10);
  options
      .add("effective-samples", "N", settings.stop.effective_samples,
           "and every effective sample size over this")
      .range(0);
  options
      .each(
          "threshold", "[SIGNAL=]X",
          [&](std::string_view text) {
            settings.thresholds.given.push_back(parse_threshold(text));
          },
          "a reading above this is on")
      .keyed();
  Declarer declarer{options};
  pbtn::list_settings(settings, declarer);
  return options;
}

}  // namespace

void PbtnSettings::declare(Options& options) {
  const Options fast = options_for(fast_), paper = options_for(paper_);
  for (Option option : fast.all()) {
    const Option& twin = *paper.find(option.name);
    option.assign = [first = option.assign, second = twin.assign](std::string_view text) {
      first(text);
      second(text);
    };
    if (option.default_text != twin.default_text) {
      if (option.default_text.empty()) option.default_text = "auto";
      option.default_text += "; paper: " + (twin.default_text.empty() ? "off" : twin.default_text);
    }
    options.push(std::move(option));
  }
}

}  // namespace sigweave::app
