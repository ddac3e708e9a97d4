#include "workflows/validate.hpp"

#include <map>

#include "data/text.hpp"
#include "frame/command.hpp"
#include "frame/data_options.hpp"
#include "frame/pbtn_options.hpp"
#include "frame/seldom_options.hpp"
#include "workflows/pbtn_validation.hpp"

namespace sigweave::app {
namespace {

class Validate : public Command {
 public:
  void declare(Options& o) override {
    using evaluate::LeaveOut;
    using evaluate::Units;
    o.output("VALIDATION.tsv", options_.out, "the errors (default: standard output)");
    o.choice<Method>("method", method_, {{"seldom", Method::seldom}, {"pbtn", Method::pbtn}},
                     "the one to test, which takes its own command's options");
    o.choice<LeaveOut>("leave-out", options_.leave_out,
                       {{"inhibitor", LeaveOut::inhibitor},
                        {"experiment", LeaveOut::experiment},
                        {"combinations", LeaveOut::combinations},
                        {"pairs", LeaveOut::pairs},
                        {"doses", LeaveOut::doses}},
                       "each inhibitor (the default, if any has a measured target), each "
                       "experiment, folds of those with several treatments, all with several "
                       "inhibitors, or inner doses");
    o.add("folds", "N", options_.folds, "of combinations (default: 5) or doses (default: 2)")
        .range(1, 1e5);

    Options seldom, pbtn;
    seldom.add("members", "N", options_.members, "of each round's ensemble").range(1, 1e5);
    seldom.choice<Units>("units", options_.units, {{"log2", Units::log2}, {"data", Units::data}},
                         "of the errors (default: log2 if the data are modelled on a log scale)");
    declare_seldom(seldom, options_.inputs);
    pbtn_.declare(pbtn);

    Options shared;
    workflows::DataInput unused;
    declare_data(shared, unused);
    for (const Option& option : seldom.all()) {
      const bool is_shared = shared.find(option.name) != nullptr || option.name == "protocol" ||
                             option.name == "seed" || option.name == "prior";
      o.push(is_shared ? option : only_for(Method::seldom, option));
    }
    for (Option option : pbtn.all()) {
      option.help = "pbtn: " + option.help;
      if (option.name != "seed") o.push(only_for(Method::pbtn, option));
    }
  }

  void run(const workflows::Context& context) override {
    const bool is_pbtn = method_ == Method::pbtn;
    if (const auto& others = given_[is_pbtn ? Method::seldom : Method::pbtn]; !others.empty()) {
      context.log.warn("Ignored, as only --method {} takes them: {}", is_pbtn ? "seldom" : "pbtn",
                       data::listed(others));
    }
    if (!is_pbtn) return run_validate(context, options_);
    pbtn::Settings settings =
        pbtn_.under(options_.inputs.protocol == seldom::Protocol::paper ? pbtn::Protocol::paper
                                                                        : pbtn::Protocol::fast);
    settings.population.seed = options_.inputs.settings.seed;
    validate_pbtn(context, options_, settings);
  }

 private:
  enum class Method { seldom, pbtn };

  Option only_for(Method method, Option option) {
    option.assign = [this, method, name = option.name,
                     assign = option.assign](std::string_view text) {
      given_[method].push_back("--" + name);
      assign(text);
    };
    return option;
  }

  Method method_ = Method::seldom;
  workflows::ValidateOptions options_;
  PbtnSettings pbtn_;
  /// The options that were given, and that just one method takes.
  std::map<Method, std::vector<std::string>> given_;
};

const Register<Validate> validate_command(
    {.name = "validate",
     .topic = Topic::assessment,
     .summary = "Measure how well a method predicts experiments that it has not seen",
     .example = "sigweave validate data.csv --out validation.tsv",
     .execution = Execution::all_ranks});

}  // namespace
}  // namespace sigweave::app
