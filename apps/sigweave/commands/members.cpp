#include "workflows/members.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Members : public Command {
 public:
  void declare(Options& o) override {
    o.argument("RUN.h5", options_.run, "a result of seldom");
    o.output("FOLDER", options_.out, "for members.tsv, sizes.tsv and summary.tsv").required();
    o.add("test", "DATA", options_.test, "measurements to predict (default: the training data)");
    declare_targets(o, options_.facts);
    o.flag("log2", options_.log2, "compare the log2 of the values");
    o.add("truth", "SIF", options_.truth, "the true network, for AUPR");
    o.add("resamples", "N", options_.resamples, "ensembles drawn of each size").range(1, 1e4);
    declare_cell_line(o, options_.cell_line);
  }

  void run(const workflows::Context& context) override { write_member_analysis(context, options_); }

 private:
  workflows::MembersOptions options_;
};

const Register<Members> members_command(
    {.name = "members",
     .topic = Topic::assessment,
     .summary = "Score each member of an ensemble, and ensembles of each size",
     .example = "sigweave members run.h5 --test test.csv --truth truth.sif --out analysis"});

}  // namespace
}  // namespace sigweave::app
