#include "workflows/compare.hpp"

#include "frame/command.hpp"

namespace sigweave::app {
namespace {

class Compare : public Command {
 public:
  void declare(Options& o) override {
    workflows::NetworkOptions& network = options_.network;
    o.argument("RUN.h5", options_.runs, "a panel, or two results or more, such as one a cell line");
    o.output("EDGES.tsv", network.out,
             "each edge's effect in each line (default: standard output)");
    o.add("effects", "EFFECTS.tsv", options_.effects,
          "also write each treatment's effect in each line")
        .written();
    o.add("groups", "TABLE", options_.groups,
          "compare the groups of lines that its columns give, such as subtypes");
    o.add("fdr", "RATE", options_.false_discovery_rate,
          "the false discovery rate at which differences are called")
        .range(0, 1);
    o.add("context", "STIMULUS", network.context,
          "weigh each edge by its effect under this stimulus");
    o.add("min-score", "S", network.min_score, "call edges from this score (default: the method's)")
        .range(0);
  }

  void run(const workflows::Context& context) override { write_comparison(context, options_); }

 private:
  workflows::CompareOptions options_;
};

const Register<Compare> compare_command(
    {.name = "compare",
     .topic = Topic::results,
     .summary = "Show how cell lines differ, in their edges and in what treatments do",
     .example = "sigweave compare panel.h5 --out edges.tsv --effects drugs.tsv\n"
                "sigweave compare BT20.h5 MCF7.h5 UACC812.h5 --out edges.tsv"});

}  // namespace
}  // namespace sigweave::app
