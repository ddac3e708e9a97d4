#include "workflows/suggest.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Suggest : public Command {
 public:
  void declare(Options& o) override {
    o.argument("RUN.h5", options_.run, "a result of seldom or pbtn");
    o.output("RANKING.tsv", options_.out, "the batch, then the rest (default: standard output)");
    o.add("batch", "N", options_.batch, "experiments to pick").range(1);
    o.add("batch-design", "DESIGN.csv", options_.batch_design, "also write the batch as a design")
        .written();
    o.add("candidates", "DESIGN.csv", options_.candidates.path,
          "experiments to choose among (default: untried stimuli x single inhibitors)");
    o.flag("pairs", options_.pairs, "add pairs of inhibitors to that default");
    declare_conditions(o, options_.candidates);
    declare_targets(o, options_.candidates.facts);
    declare_cell_line(o, options_.cell_line, "all, to say which to test");
  }

  void run(const workflows::Context& context) override { run_suggest(context, options_); }

 private:
  workflows::SuggestOptions options_;
};

const Register<Suggest> suggest_command(
    {.name = "suggest",
     .topic = Topic::results,
     .summary = "Pick the next experiments: those that the models most disagree about",
     .example = "sigweave suggest run.h5 --batch 6 --batch-design next.csv",
     .execution = Execution::all_ranks});

}  // namespace
}  // namespace sigweave::app
