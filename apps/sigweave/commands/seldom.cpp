#include "workflows/seldom.hpp"

#include "frame/command.hpp"
#include "frame/seldom_options.hpp"

namespace sigweave::app {
namespace {

class Seldom : public Command {
 public:
  void declare(Options& options) override {
    options.output("RUN.h5", options_.out, "the result file").required();
    options.add("members", "N", options_.members, "models in the ensemble").range(1, 1e6);
    options.flag("resume", options_.resume, "continue a stopped run, or extend a finished one");
    options.add("part", "I", options_.part, "train the I-th block of N members, for `merge`")
        .range(0, 1e6);
    declare_seldom(options, options_.inputs);
  }

  void run(const workflows::Context& context) override { workflows::run_seldom(context, options_); }

 private:
  workflows::SeldomOptions options_;
};

const Register<Seldom> seldom_command({
    .name = "seldom",
    .topic = Topic::inference,
    .summary = "Train an ensemble of logic-based ODE models on time courses",
    .example = "sigweave seldom data.csv --out run.h5\n"
               "mpirun -np 8 sigweave seldom data.csv --target PLX=BRAF --members 400 --out run.h5",
    .execution = Execution::resumable,
});

}  // namespace
}  // namespace sigweave::app
