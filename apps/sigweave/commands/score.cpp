#include "workflows/score.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Score : public Command {
 public:
  void declare(Options& o) override {
    o.argument("RESULT", options_.result,
               "a network, a prediction, RUN.h5, or a folder of HPN-DREAM submission files");
    o.argument("TRUTH", options_.truth,
               "the true network, the measurements, or the folder of the challenge's files");
    o.output("SCORES.tsv", options_.out, "the scores (default: standard output)");
    o.add("details", "FILE.tsv", options_.details,
          "also write the ROC and precision-recall curves, or the errors by signal")
        .written();
    o.flag("undirected", options_.undirected, "disregard the direction of edges");
    o.flag("truth-nodes", options_.truth_nodes, "rank only the pairs of the truth's nodes");
    o.flag("log2", options_.log2, "compare the log2 of the values");
    o.add("training", "DATA", options_.training.path,
          "the training data, to give the baselines' errors too");
    declare_reading(o, options_.training.options);
  }

  void run(const workflows::Context& context) override { write_scores(context, options_); }

 private:
  workflows::ScoreOptions options_;
};

const Register<Score> score_command(
    {.name = "score",
     .topic = Topic::assessment,
     .summary = "Score a network or a prediction against the truth",
     .example = "sigweave score edges.tsv truth.sif --details curves.tsv\n"
                "sigweave score prediction.csv test.csv --training data.csv --log2\n"
                "sigweave score run.h5 test.csv --log2\n"
                "sigweave score submission/ hpn-dream/"});

}  // namespace
}  // namespace sigweave::app
