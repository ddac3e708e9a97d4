// Training error against CPU time for both protocols, on one core. The paper protocol's budget
// doubles until it has had 100 times a default member's time.
//   build/bin/bench_convergence MD-SSP.csv PLOT.svg

#include <fmt/core.h>

#include <algorithm>

#include "base/output.hpp"
#include "base/statistics.hpp"
#include "data/midas.hpp"
#include "report/draw/plot.hpp"
#include "seldom/fit.hpp"
#include "seldom/training.hpp"
#include "support/standard_problem.hpp"

using namespace sigweave;
using report::Numbers;

namespace {

struct Runs {
  Numbers seconds, errors;
  std::vector<seldom::Member> members;
};

Runs run(const seldom::Training& training, std::size_t members) {
  Runs runs;
  for (std::size_t m = 0; m < members; ++m) {
    const double start = benchmark::cpu_seconds();
    runs.errors.push_back(runs.members.emplace_back(training.train(training.sample(m))).rmse);
    runs.seconds.push_back(benchmark::cpu_seconds() - start);
  }
  return runs;
}

std::string draw(const Runs& fast, double ensemble_error, const Runs& paper) {
  using report::Style;
  namespace colour = report::colour;
  const Style members = Style::dots(colour::blue);
  const Style ensemble = Style::dashed(colour::blue);
  const Style searches = Style::line(colour::vermilion);
  report::Figure figure(640, 380);
  figure.rectangle(Style::area("white"), {0, 0, 640, 380});
  figure.legend(60, 16,
                {{members, "default members"},
                 {ensemble, "their median prediction"},
                 {searches, "paper protocol, median member"}});
  const Numbers span{std::ranges::min(fast.seconds), paper.seconds.back(), paper.seconds.front()};
  report::Plot plot(figure, {60, 36, 560, 296},
                    report::Axis::around(span, "CPU seconds a member", report::Axis::Warp::log),
                    {.high = 1.1 * std::ranges::max(paper.errors), .label = "training RMSE"});
  plot.points(members, fast.seconds, fast.errors);
  plot.horizontal(ensemble, ensemble_error);
  plot.line(searches, paper.seconds, paper.errors);
  return figure.svg();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    fmt::print(stderr, "usage: bench_convergence MD-SSP.csv PLOT.svg\n");
    return 2;
  }
  const data::Dataset data = data::read_midas(argv[1]).dataset;
  const seldom::Training training(data, {});
  const Runs fast = run(training, 100);
  const double ensemble_error = training_rmse(training.ensemble(fast.members));
  const double member_seconds = mean(fast.seconds);
  fmt::print("default: {:.3f} s a member, median member {:.4f}, ensemble {:.4f}\n", member_seconds,
             median(fast.errors), ensemble_error);

  // SSP's inhibitors are complete, which the paper protocol must be told.
  seldom::Settings settings{
      .recipe = preset(seldom::Protocol::paper), .inhibitor_strength = 1, .evaluations = 250};
  Runs paper;
  for (; paper.seconds.empty() || paper.seconds.back() < 100 * member_seconds;
       settings.evaluations *= 2) {
    const Runs runs = run({data, settings}, 5);
    paper.seconds.push_back(mean(runs.seconds));
    paper.errors.push_back(median(runs.errors));
    fmt::print(
        "paper, {} evaluations: {:.2f} s a member ({:.0f}x), median member {:.4f}, best {:.4f}\n",
        settings.evaluations, paper.seconds.back(), paper.seconds.back() / member_seconds,
        paper.errors.back(), std::ranges::min(runs.errors));
  }
  replace_file(argv[2], draw(fast, ensemble_error, paper));
}
