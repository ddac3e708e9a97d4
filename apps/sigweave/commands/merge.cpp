#include "workflows/merge.hpp"

#include "frame/command.hpp"

namespace sigweave::app {
namespace {

class Merge : public Command {
 public:
  void declare(Options& options) override {
    options.argument("PARTS", options_.parts, "results of seldom that differ only in --part");
    options.output("RUN.h5", options_.out, "the joined result").required();
  }

  void run(const workflows::Context& context) override { workflows::run_merge(context, options_); }

 private:
  workflows::MergeOptions options_;
};

const Register<Merge> merge_command({
    .name = "merge",
    .topic = Topic::inference,
    .summary = "Join the parts of an ensemble that a job array trained",
    .example = "sigweave merge part-*.h5 --out run.h5",
});

}  // namespace
}  // namespace sigweave::app
