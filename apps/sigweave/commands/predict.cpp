#include "workflows/predict.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Predict : public Command {
 public:
  void declare(Options& options) override {
    options.argument("RUN.h5", options_.run, "a result of seldom or pbtn");
    options.argument("DESIGN.csv", options_.design.path, "the rows to predict, as MIDAS")
        .required(false);
    options.output("PREDICTION.csv", options_.out,
                   "the design with values (default: standard output)");
    declare_conditions(options, options_.design);
    options.add("schedule", "FILE", options_.schedule,
                "a table of the times at which doses change");
    declare_targets(options, options_.design.facts);
    options
        .add("bands", "BANDS.csv", options_.bands,
             "also write a tidy table with the 20, 60 and 95% bands")
        .written();
    options
        .add("effects", "EFFECTS.csv", options_.effects,
             "also write each treatment's log2 change against its control")
        .written();
    options.flag("raw", options_.raw, "give the plain median of the members' trajectories");
    options.add("member", "I", options_.member, "give one member's trajectories, counting from 0");
    options.flag("use-initial", options_.use_initial,
                 "start from the design's own values at time zero");
    declare_cell_line(options, options_.cell_line, "each, or the design's");
  }

  void run(const workflows::Context& context) override {
    workflows::run_predict(context, options_);
  }

 private:
  workflows::PredictOptions options_;
};

const Register<Predict> predict_command({
    .name = "predict",
    .topic = Topic::results,
    .summary = "Predict experiments, tried or not",
    .example = "sigweave predict run.h5 design.csv --target PLX=BRAF --out prediction.csv\n"
               "sigweave predict run.h5 --condition EGF,MEKi --times 0:5:60 --bands bands.csv",
    .execution = Execution::all_ranks,
});

}  // namespace
}  // namespace sigweave::app
