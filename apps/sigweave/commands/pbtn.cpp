#include "workflows/pbtn.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"
#include "frame/pbtn_options.hpp"
#include "pbtn/setting_list.hpp"

namespace sigweave::app {
namespace {

class Pbtn : public Command {
 public:
  void declare(Options& options) override {
    options.output("RUN.h5", options_.out, "the result file").required();
    options.choice("protocol", protocol_, pbtn::protocol_words,
                   "the default, or the paper's priors, likelihood and sampler");
    options.add("prior", "EDGES", options_.prior, "edges to expect: SIF, an edge list or a matrix");
    options.flag("resume", options_.resume, "continue a stopped run, or extend a finished one");
    settings_.declare(options);
    declare_data(options, options_.data);
  }

  void run(const workflows::Context& context) override {
    options_.settings = settings_.under(protocol_);
    workflows::run_pbtn(context, options_);
  }

 private:
  workflows::PbtnOptions options_;
  pbtn::Protocol protocol_ = pbtn::Protocol::fast;
  PbtnSettings settings_;
};

const Register<Pbtn> pbtn_command({
    .name = "pbtn",
    .topic = Topic::inference,
    .summary = "Sample a posterior over Boolean networks from knock-down time courses",
    .example = "sigweave pbtn knockdowns.csv --out run.h5\n"
               "mpirun -np 4 sigweave pbtn knockdowns.csv --prior literature.sif --out run.h5",
    .execution = Execution::resumable,
});

}  // namespace
}  // namespace sigweave::app
