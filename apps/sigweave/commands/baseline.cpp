#include "workflows/baseline.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Baseline : public Command {
 public:
  void declare(Options& o) override {
    using information::BinningRule;
    using information::Method;
    information::BaselineOptions& method = options_.method;
    o.choice<Method>("method", method.method,
                     {{"clr", Method::clr},
                      {"aracne", Method::aracne},
                      {"mrnet", Method::mrnet},
                      {"mrnetb", Method::mrnetb},
                      {"tdaracne", Method::tdaracne},
                      {"mider", Method::mider},
                      {"correlation", Method::correlation}},
                     "tdaracne and mider give directed edges");
    o.output("EDGES.tsv", options_.out, "the network: .tsv, .sif, .eda, .graphml or .dot")
        .in_any_format();
    o.choice<BinningRule>("binning", method.binning.rule,
                          {{"equal-frequency", BinningRule::equal_frequency},
                           {"equal-width", BinningRule::equal_width}},
                          "for clr, aracne, mrnet and mrnetb");
    o.add("bins", "N", method.binning.bins, "for the same; 0 is the root of the sample count")
        .range(0, 1000);
    o.add("max-lag", "STEPS", method.lags.max_lag, "for tdaracne and mider").range(1, 100);
    declare_data(o, options_.data);
  }

  void run(const workflows::Context& context) override { write_baseline(context, options_); }

 private:
  workflows::BaselineOptions options_;
};

const Register<Baseline> baseline_command(
    {.name = "baseline",
     .topic = Topic::inference,
     .summary = "Infer a network from mutual information or correlation alone",
     .example = "sigweave baseline data.csv --method clr --out clr.tsv"});

}  // namespace
}  // namespace sigweave::app
