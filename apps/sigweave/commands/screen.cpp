#include "workflows/screen.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Screen : public Command {
 public:
  void declare(Options& o) override {
    o.argument("RUN.h5", options_.run, "a result of seldom");
    o.add("lower", "A,B", options_.lower, "readouts that the drugs should lower");
    o.add("raise", "A,B", options_.raise, "readouts that they should raise");
    o.output("SCREEN.tsv", options_.out, "the ranking (default: standard output)");
    workflows::CandidateInput& candidates = options_.candidates;
    o.add(
        "candidate", "A,B=DOSE", candidates.names,
        "drugs to try, or proteins to inhibit (default: the data's drugs, and the other proteins)");
    o.flag("drugs", candidates.offer.drugs, "let that default hold the data's drugs");
    o.flag("new-inhibitors", candidates.offer.new_inhibitors,
           "let it hold new inhibitors of proteins");
    o.add("drug-dose", "D1,D2", candidates.offer.doses,
          "the doses of the data's drugs (default: each one's highest)");
    declare_targets(o, candidates.facts);
    declare_conditions(o, options_.design);
    o.flag("pairs", options_.pairs, "try pairs as well as single drugs");
    o.add("delay", "TIME", options_.delay, "also try each pair with the second added at this time")
        .range(0);
    o.add("best", "N", options_.best, "give each row's chance of being among this many best")
        .range(1);
    o.add("top", "N", options_.top, "keep only the best").range(1);
    declare_cell_line(o, options_.cell_line);
  }

  void run(const workflows::Context& context) override { run_screen(context, options_); }

 private:
  workflows::ScreenOptions options_;
};

const Register<Screen> screen_command(
    {.name = "screen",
     .topic = Topic::results,
     .summary = "Rank drugs, new inhibitors and their pairs by their effect on readouts",
     .example = "sigweave screen run.h5 --lower ERK,S6 --condition EGF --top 10\n"
                "sigweave screen run.h5 --lower viability --no-new-inhibitors --drug-dose 1\n"
                "sigweave screen run.h5 --lower ERK --delay 20 --out screen.tsv",
     .execution = Execution::all_ranks});

}  // namespace
}  // namespace sigweave::app
