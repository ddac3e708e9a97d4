#include "workflows/pbtn.hpp"

#include "data/text.hpp"
#include "frame/command.hpp"
#include "frame/data_options.hpp"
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

class Pbtn : public Command {
 public:
  void declare(Options& options) override {
    options.output("RUN.h5", options_.out, "the result file").required();
    options.choice("protocol", protocol_, pbtn::protocol_words,
                   "the default, or the paper's priors, likelihood and sampler");
    options.add("prior", "EDGES", options_.prior, "edges to expect: SIF, an edge list or a matrix");
    options.flag("resume", options_.resume, "continue a stopped run, or extend a finished one");
    declare_settings(options);
    declare_data(options, options_.data);
  }

  void run(const workflows::Context& context) override {
    options_.settings = protocol_ == pbtn::Protocol::fast ? fast_ : paper_;
    workflows::run_pbtn(context, options_);
  }

 private:
  /// An option overrules either protocol's default, wherever --protocol stands: it sets both.
  void declare_settings(Options& options) {
    const Options fast = options_for(fast_), paper = options_for(paper_);
    for (Option option : fast.all()) {
      const Option& twin = *paper.find(option.name);
      option.assign = [first = option.assign, second = twin.assign](std::string_view text) {
        first(text);
        second(text);
      };
      if (option.default_text != twin.default_text) {
        if (option.default_text.empty()) option.default_text = "auto";
        option.default_text +=
            "; paper: " + (twin.default_text.empty() ? "off" : twin.default_text);
      }
      options.push(std::move(option));
    }
  }

  workflows::PbtnOptions options_;
  pbtn::Protocol protocol_ = pbtn::Protocol::fast;
  pbtn::Settings fast_ = pbtn::settings_of(pbtn::Protocol::fast);
  pbtn::Settings paper_ = pbtn::settings_of(pbtn::Protocol::paper);
};

const Register<Pbtn> command({
    .name = "pbtn",
    .topic = Topic::inference,
    .summary = "Sample a posterior over Boolean networks from knock-down time courses",
    .example = "sigweave pbtn knockdowns.csv --out run.h5\n"
               "mpirun -np 4 sigweave pbtn knockdowns.csv --prior literature.sif --out run.h5",
    .execution = Execution::resumable,
});

}  // namespace
}  // namespace sigweave::app
