#include "workflows/network.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Network : public Command {
 public:
  void declare(Options& options) override {
    options.argument("RUN.h5", options_.run, "a result of seldom or pbtn");
    options
        .output("EDGES.tsv", options_.out,
                "or .csv, .sif, .eda, .graphml, .dot (default: standard output)")
        .in_any_format();
    options.add("context", "STIMULUS", options_.context,
                "weigh each edge by its effect under this stimulus");
    options
        .add("min-score", "S", options_.min_score,
             "leave out weaker edges (default: none; in SIF and DOT, those not called)")
        .range(0);
    options.add("min-probability", "P", options_.min_probability, "leave out less probable edges")
        .range(0, 1);
    options.flag("called", options_.called, "keep only the edges that the method calls");
    options.add("cluster", "I", options_.cluster, "the median network of pbtn's I-th cluster")
        .range(1);
    options.add("top", "N", options_.top, "keep only the highest scores").range(1);
    declare_cell_line(options, options_.cell_line, "the common network");
  }

  void run(const workflows::Context& context) override {
    workflows::run_network(context, options_);
  }

 private:
  workflows::NetworkOptions options_;
};

const Register<Network> network_command({
    .name = "network",
    .topic = Topic::results,
    .summary = "List a run's edges with their signs and probabilities",
    .example = "sigweave network run.h5 --out edges.tsv\n"
               "sigweave network run.h5 --context EGF --top 30 --out egf.dot",
});

}  // namespace
}  // namespace sigweave::app
