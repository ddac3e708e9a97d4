// D-PBTN's speed on one core, in CPU seconds.
//   bench_pbtn sn1 [SECONDS [PARTICLES]]  the default until converged; the paper protocol for 300 s
//   bench_pbtn nodes N [SECONDS]          a random network until R-hat is under 1.05, within 120 s
//   bench_pbtn cascades [SECONDS]         twenty deterministic cascades, within 5 s each
//   bench_pbtn twice DATA [SECONDS]       how well two independent runs of 300 s agree

#include <fmt/core.h>
#include <omp.h>
#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <string>
#include <vector>

#include "base/statistics.hpp"
#include "data/midas.hpp"
#include "evaluate/network_score.hpp"
#include "pbtn/progress.hpp"
#include "simulate/boolean_network.hpp"

using namespace sigweave;
using namespace sigweave::pbtn;

namespace {

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Timed {
  Posterior posterior;
  /// Effective samples a second of the worst parameter, and of the median one.
  double worst_rate, median_rate;
};

/// Runs until the settings' test of convergence passes, or for `limit` seconds.
Timed run(const char* label, const data::Dataset& data, const Settings& settings, double limit) {
  const double start = cpu_seconds();
  const Model model(make_problem(data, find_thresholds(data).levels), settings.model);
  double seconds = 0;
  Posterior posterior = sample_posterior(model, settings, likelihood_maker(model, settings), [&] {
    seconds = cpu_seconds() - start;
    return seconds > limit;
  });

  std::vector<double> sizes;
  sizes.reserve(posterior.marginals.size());
  for (const Marginal& marginal : posterior.marginals) sizes.push_back(marginal.effective_samples);
  const Diagnostics& found = posterior.diagnostics;
  const double worst_rate = found.effective_samples / seconds,
               median_rate = median(sizes) / seconds;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print(
      "{}: {} generations in {:.1f} s, R-hat {:.3f}, effective samples a second {:.3g} (worst) and "
      "{:.3g} (median), sets correlate at {:.3f}, peak {} MB\n",
      label, posterior.generations, seconds, found.rhat, worst_rate, median_rate,
      found.sets.correlation, usage.ru_maxrss / 1024);
  return {std::move(posterior), worst_rate, median_rate};
}

void against_the_paper(double seconds, std::size_t particles) {
  const data::Network sn1{{"1", "2", "3", "4", "5", "6", "7"},
                          {{"1", "2"},
                           {"2", "3"},
                           {"2", "4"},
                           {"3", "5"},
                           {"4", "5"},
                           {"5", "6"},
                           {"4", "7"},
                           {"6", "7"}}};
  Random random(1);
  const data::Dataset data =
      simulate::simulate_boolean(sn1, {.combinations = {{"3", "4"}, {"4", "6"}}}, random);
  const Timed fast = run("default", data, {}, seconds);
  Settings settings = settings_of(Protocol::paper);
  settings.stop.rhat = 1;
  settings.particles = particles;
  const Timed paper = run("paper protocol", data, settings, seconds);
  fmt::print("ratio: {:.0f} (worst) and {:.0f} (median)\n", fast.worst_rate / paper.worst_rate,
             fast.median_rate / paper.median_rate);
  for (const Timed* timed : {&fast, &paper}) {
    if (timed->posterior.marginals.empty()) continue;  // still in its warm-up
    const evaluate::Ranking ranking = evaluate::score_network(network_of(timed->posterior), sn1);
    fmt::print("AUROC {:.3f}, AUPR {:.3f}\n", ranking.auroc, ranking.aupr);
  }
}

void random_network(std::size_t nodes, double seconds) {
  Random random(1);
  const data::Network truth = simulate::random_cascade(nodes, 0.3, random);
  run("default", simulate::simulate_boolean(truth, {.replicates = 4}, random),
      {.stop = {.rhat = 1.05, .effective_samples = 0}}, seconds);
}

/// 7 to 10 nodes with sure steps, read as 0 or 1 at three to five uneven times, 5% of them wrongly.
data::Dataset cascade(std::uint64_t seed) {
  Random random(seed);
  const data::Network truth = simulate::random_cascade(7 + seed % 4, 0.3, random);
  simulate::BooleanOptions options{.rule = simulate::BooleanRule::majority,
                                   .steps = {static_cast<double>(1 + random.below(2))},
                                   .replicates = 3,
                                   .variance = 0,
                                   .flipped = 0.05};
  while (options.steps.size() < 2 + seed % 3) {
    options.steps.push_back(options.steps.back() + static_cast<double>(1 + random.below(4)));
  }
  data::Dataset data = simulate::simulate_boolean(truth, options, random);
  constexpr double between_off_and_on = 0.775;
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples) {
      for (double& value : sample.values) value = value > between_off_and_on ? 1 : 0;
    }
  }
  return data;
}

void cascades(double seconds) {
  constexpr std::uint64_t count = 20;
  int converged = 0;
  for (std::uint64_t seed = 1; seed <= count; ++seed) {
    const Timed timed = run(fmt::format("cascade {}", seed).c_str(), cascade(seed), {}, seconds);
    converged += timed.posterior.diagnostics.converged ? 1 : 0;
  }
  fmt::print("{} of {} converged\n", converged, count);
}

void twice(const std::string& path, double seconds) {
  const data::Dataset data = data::read_midas(path).dataset;
  std::vector<std::vector<double>> scores;
  for (const std::uint64_t seed : {1, 2}) {
    const Posterior posterior =
        run("default", data, {.population = {.seed = seed}}, seconds).posterior;
    const Layout layout = posterior.layout();
    std::vector<double>& edges = scores.emplace_back();
    for (std::size_t target = 0; target < layout.targets; ++target) {
      for (std::size_t source = 0; source < layout.nodes; ++source) {
        if (source != target)
          edges.push_back(posterior.marginals[layout.weight(source, target)].score);
      }
    }
  }
  fmt::print("edge scores correlate at {:.3f}\n", correlation(scores[0], scores[1]));
}

}  // namespace

int main(int argc, char** argv) {
  omp_set_num_threads(1);
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto number = [&](std::size_t place, double otherwise) {
    return place < words.size() ? std::stod(words[place]) : otherwise;
  };
  if (words.empty() || words[0] == "sn1") {
    against_the_paper(number(1, 300), static_cast<std::size_t>(number(2, Settings().particles)));
  } else if (words[0] == "nodes") {
    random_network(static_cast<std::size_t>(number(1, 16)), number(2, 120));
  } else if (words[0] == "cascades") {
    cascades(number(1, 5));
  } else if (words[0] == "twice" && words.size() > 1) {
    twice(words[1], number(2, 300));
  } else {
    fmt::print(
        stderr,
        "usage: bench_pbtn sn1 | cascades | nodes N | twice DATA, then optionally SECONDS\n");
    return 2;
  }
}
