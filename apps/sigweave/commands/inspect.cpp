#include "workflows/inspect.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Inspect : public Command {
 public:
  void declare(Options& options) override {
    options.flag("json", options_.json, "print a JSON object");
    options.argument("DATA", options_.data.path, "measurements, or a result file (.h5)");
    declare_reading(options, options_.data.options);
    declare_panel(options, options_.data);
    options.add("network", "SIF", options_.network, "check a network's names against the data");
    options.add("prior", "EDGES", options_.prior, "check a prior's names against the data");
  }

  void run(const workflows::Context& context) override {
    Output{}.write(workflows::inspect(context, options_));
  }

 private:
  workflows::InspectOptions options_;
};

const Register<Inspect> inspect_command({
    .name = "inspect",
    .topic = Topic::data,
    .summary = "Show what a data file holds, and what was assumed in reading it",
    .example = "sigweave inspect data.csv\n"
               "sigweave inspect data.csv --cell-line HepG2 --target PLX=BRAF --json",
});

}  // namespace
}  // namespace sigweave::app
