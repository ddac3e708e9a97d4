// Do `screen` and `suggest` give good advice on random kinase networks, and how fast is `screen`?
//   bench_decisions screen|suggest|speed [NETWORKS [MEMBERS [FIRST SEED]]]

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <set>
#include <string>
#include <vector>

#include "base/statistics.hpp"
#include "data/reshape.hpp"
#include "evaluate/comparison.hpp"
#include "evaluate/network_score.hpp"
#include "evaluate/next_experiments.hpp"
#include "seldom/advice/disagreement.hpp"
#include "seldom/network.hpp"
#include "seldom/screen.hpp"
#include "seldom/training.hpp"
#include "simulate/kinase_network.hpp"

namespace {

using namespace sigweave;

struct Setting {
  std::size_t networks = 20;
  std::size_t members = 30;
  std::uint64_t first_seed = 1;
  simulate::KinaseOptions kinase;
};

seldom::Ensemble train(const data::Dataset& data, std::size_t members) {
  return seldom::train_ensemble(seldom::Training(data, {}), members);
}

seldom::Candidate inhibitor_of(const std::string& signal) {
  return {{signal, data::TreatmentKind::inhibitor, {signal}}};
}

// Lowers the two signals that have the most proteins upstream, by inhibiting any of the others.
seldom::Screen screen_of(const simulate::Study& study) {
  const std::vector<std::string>& signals = study.training.signals;
  std::vector<std::pair<std::size_t, std::size_t>> depths;
  for (std::size_t s = 0; s < signals.size(); ++s) {
    std::set<std::string> upstream{signals[s]};
    for (std::size_t step = 0; step < signals.size(); ++step) {
      for (const data::Edge& edge : study.truth.edges) {
        if (edge.sign > 0 && upstream.contains(edge.target)) upstream.insert(edge.source);
      }
    }
    depths.emplace_back(upstream.size(), s);
  }
  std::ranges::sort(depths, std::greater{});
  seldom::Screen screen{.readouts = {{depths[0].second}, {depths[1].second}},
                        .conditions = data::stimulus_combinations(study.training),
                        .times = study.training.times()};
  std::erase(screen.times, 0);
  for (std::size_t i = 2; i < depths.size(); ++i)
    screen.candidates.push_back(inhibitor_of(signals[depths[i].second]));
  return screen;
}

// The readouts' mean log2 under inhibitors of these signals, in the network that made the data.
double true_level(const Setting& setting, std::uint64_t seed, const data::Dataset& training,
                  const seldom::Screen& screen, const std::vector<std::string>& targets) {
  data::Dataset design{.treatments = training.treatments};
  design.treatments.push_back({"new", data::TreatmentKind::inhibitor, targets});
  for (const std::vector<double>& doses : screen.conditions) {
    data::Experiment& experiment = design.experiments.emplace_back(data::Experiment{doses});
    experiment.doses.push_back(1);
    for (const double time : screen.times) experiment.samples.push_back({time});
  }
  const Matrix values =
      evaluate::readings(evaluate::in_log2(simulate::run(setting.kinase, seed, design)));
  double level = 0;
  for (const seldom::Readout& readout : screen.readouts)
    level += mean(values.column(readout.signal)) / screen.readouts.size();
  return level;
}

// Each hit's stated chance, beside whether it is among the best.
void print_calibration(const std::vector<std::pair<double, bool>>& chances) {
  std::vector<double> errors, outcomes;
  for (const auto& [chance, is_best] : chances) {
    errors.push_back(square(chance - is_best));
    outcomes.push_back(is_best);
  }
  fmt::print("The chances have a Brier score of {:.3f}; equal ones would have {:.3f}\n",
             mean(errors), mean(outcomes) * (1 - mean(outcomes)));
  for (int fifth = 0; fifth < 5; ++fifth) {
    std::vector<double> stated, found;
    for (const auto& [chance, is_best] : chances) {
      if (std::min(static_cast<int>(5 * chance), 4) != fifth) continue;
      stated.push_back(chance);
      found.push_back(is_best);
    }
    fmt::print("  of {} with a chance of {:.2f}, {:.2f} are\n", stated.size(), mean(stated),
               mean(found));
  }
}

void judge_screen(const Setting& setting) {
  std::size_t found = 0;
  std::size_t pairs = 0;
  std::vector<std::pair<double, bool>> chances;
  std::vector<double> covered;
  for (std::uint64_t seed = setting.first_seed; seed < setting.first_seed + setting.networks;
       ++seed) {
    const simulate::Study study = simulate::kinase_study(setting.kinase, seed);
    const seldom::Screen screen = screen_of(study);
    const std::vector<seldom::Hit> hits =
        run_screen(train(study.training, setting.members), screen);
    const double untreated = true_level(setting, seed, study.training, screen, {});
    std::vector<double> effects;  // in the screen's order
    for (const seldom::Hit& hit : hits) {
      std::vector<std::string> targets;
      for (const auto c : {hit.first, hit.second}) {
        if (c) targets.push_back(screen.candidates[*c].drug.name);
      }
      effects.push_back(untreated - true_level(setting, seed, study.training, screen, targets));
      covered.push_back(hit.effect.lower <= effects.back() && effects.back() <= hit.effect.upper);
    }
    const std::vector<std::size_t> order = highest_first(effects);
    for (std::size_t i = 0; i < order.size(); ++i)
      chances.emplace_back(hits[order[i]].chance, i < screen.best);
    const std::size_t place =
        1 + *std::ranges::find_if(order, [&](std::size_t h) { return hits[h].second.has_value(); });
    fmt::print("network {}: the best pair is ranked {}\n", seed, place);
    found += place <= 5;
    pairs = hits.size() - screen.candidates.size();
  }
  fmt::print(
      "The top five hold the best pair in {} of {} networks; five random pairs would in {:.1f}\n",
      found, setting.networks, 5.0 * setting.networks / pairs);
  fmt::print("The 90% intervals cover {:.2f} of the true effects\n", mean(covered));
  print_calibration(chances);
}

// The AUPR once the chosen candidates have been run and added to the training data.
double aupr_with(const Setting& setting, std::uint64_t seed, const simulate::Study& study,
                 const data::Dataset& candidates, std::span<const std::size_t> chosen) {
  simulate::Study extra{.training = {.treatments = candidates.treatments}};
  for (const std::size_t c : chosen)
    extra.training.experiments.push_back(candidates.experiments[c]);
  extra.training = simulate::run(setting.kinase, seed, extra.training);
  Random noise(seed, 100);
  simulate::measure(extra, setting.kinase.noise, setting.kinase.replicates, noise);
  for (data::Experiment experiment : study.training.experiments) {
    experiment.doses.resize(candidates.treatments.size());
    extra.training.experiments.push_back(experiment);
  }
  const seldom::Ensemble ensemble =
      train(data::without_unused_treatments(extra.training), setting.members);
  return evaluate::score_network(seldom::infer_network(ensemble), study.truth).aupr;
}

void judge_suggest(const Setting& setting) {
  constexpr std::size_t batch = 3;
  constexpr std::size_t random_batches = 3;
  std::vector<double> before, suggested, random;
  for (std::uint64_t seed = setting.first_seed; seed < setting.first_seed + setting.networks;
       ++seed) {
    const simulate::Study study = simulate::kinase_study(setting.kinase, seed);
    const seldom::Ensemble ensemble = train(study.training, setting.members);
    before.push_back(evaluate::score_network(seldom::infer_network(ensemble), study.truth).aupr);

    const data::Dataset candidates = evaluate::untried_experiments(
        study.training, study.training.signals, study.training.times());
    std::vector<std::size_t> order;
    for (const auto& suggestion :
         evaluate::rank_experiments(seldom::disagreements(ensemble, candidates, batch), batch)) {
      order.push_back(suggestion.candidate);
    }
    const auto gain = [&] {
      return aupr_with(setting, seed, study, candidates, std::span(order).first(batch)) -
             before.back();
    };
    suggested.push_back(gain());
    random.push_back(0);
    std::ranges::sort(order);
    for (std::size_t round = 0; round < random_batches; ++round) {
      Random(seed, 101, round).shuffle(order);
      random.back() += gain() / random_batches;
    }
    fmt::print("network {}: AUPR {:.3f}, suggested {:+.3f}, random {:+.3f}\n", seed, before.back(),
               suggested.back(), random.back());
  }
  const auto error = [](const auto& gains) { return std::sqrt(variance(gains) / gains.size()); };
  fmt::print(
      "From AUPR {:.3f}, {} suggested experiments add {:.4f} (s.e. {:.4f}) and as many random "
      "ones {:.4f} (s.e. {:.4f}): {:.2f}x\n",
      mean(before), batch, mean(suggested), error(suggested), mean(random), error(random),
      mean(suggested) / mean(random));
}

double per_cpu_second(double trajectories, const auto& work) {
  const std::clock_t start = std::clock();
  work();
  return trajectories * CLOCKS_PER_SEC / static_cast<double>(std::clock() - start);
}

void time_screen(const Setting& setting) {
  constexpr std::size_t signals = 48;
  const simulate::Study study = simulate::kinase_study({.proteins = signals,
                                                        .feedbacks = 8,
                                                        .ligands = 3,
                                                        .ligand_combinations = 4,
                                                        .training_inhibitors = 7},
                                                       1);
  const seldom::Ensemble ensemble = train(study.training, setting.members);
  const seldom::Plan plan = seldom::plan_of(study.training);
  const double plain = per_cpu_second(plan.trials.size() * setting.members, [&] {
    for (const seldom::Member& member : ensemble.members) seldom::simulate(ensemble, member, plan);
  });
  fmt::print("CVODE on the training experiments: {:.0f} trajectories a CPU second\n", plain);

  seldom::Screen screen = screen_of(study);
  screen.candidates.clear();
  for (const std::string& signal : study.training.signals)
    screen.candidates.push_back(inhibitor_of(signal));
  const double regimens = 1 + signals * (signals + 1) / 2.0;
  const auto report = [&](const char* readouts) {
    const double rate = per_cpu_second(regimens * screen.conditions.size() * setting.members,
                                       [&] { run_screen(ensemble, screen); });
    fmt::print("All pairs of {} signals, {}: {:.0f}, or {:.2f}x\n", signals, readouts, rate,
               rate / plain);
  };
  report("two readouts");
  screen.readouts.clear();
  for (std::size_t s = 0; s < signals; ++s) screen.readouts.push_back({s});
  report("every signal a readout");
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const std::string task = words.empty() ? "" : words[0];
  Setting setting{.members = task == "speed" ? 100U : 30U};
  if (words.size() > 1) setting.networks = std::stoul(words[1]);
  if (words.size() > 2) setting.members = std::stoul(words[2]);
  if (words.size() > 3) setting.first_seed = std::stoul(words[3]);
  if (task == "screen") {
    judge_screen(setting);
  } else if (task == "suggest") {
    judge_suggest(setting);
  } else if (task == "speed") {
    time_screen(setting);
  } else {
    fmt::print(stderr,
               "usage: bench_decisions screen|suggest|speed [NETWORKS [MEMBERS [FIRST SEED]]]\n");
    return 2;
  }
}
