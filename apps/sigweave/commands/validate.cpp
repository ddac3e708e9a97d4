#include "workflows/validate.hpp"

#include "frame/command.hpp"
#include "frame/seldom_options.hpp"

namespace sigweave::app {
namespace {

class Validate : public Command {
 public:
  void declare(Options& o) override {
    using evaluate::LeaveOut;
    using evaluate::Units;
    o.output("VALIDATION.tsv", options_.out, "the errors (default: standard output)");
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
    o.add("members", "N", options_.members, "of each round's ensemble").range(1, 1e5);
    o.choice<Units>("units", options_.units, {{"log2", Units::log2}, {"data", Units::data}},
                    "of the errors (default: log2 if the data are modelled on a log scale)");
    declare_seldom(o, options_.inputs);
  }

  void run(const workflows::Context& context) override { run_validate(context, options_); }

 private:
  workflows::ValidateOptions options_;
};

const Register<Validate> registered(
    {.name = "validate",
     .topic = Topic::assessment,
     .summary = "Measure how well SELDOM predicts experiments that it has not seen",
     .example = "sigweave validate data.csv --out validation.tsv",
     .execution = Execution::all_ranks});

}  // namespace
}  // namespace sigweave::app
