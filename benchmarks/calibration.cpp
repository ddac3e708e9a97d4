// Do edges' probabilities mean what they say, on random kinase networks and on pure noise?
//   bench_calibration networks|noise [NETWORKS [MEMBERS [FIRST SEED]]]

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "evaluate/network_score.hpp"
#include "seldom/network.hpp"
#include "seldom/training.hpp"
#include "simulate/kinase_network.hpp"

namespace {

using namespace sigweave;
using simulate::KinaseOptions;
using simulate::Kinetics;

struct Setting {
  std::size_t networks = 20;
  std::size_t members = 20;
  std::uint64_t first_seed = 10001;
};

enum class PriorKind { none, half_right, wrong };

struct Generator {
  std::string name;
  KinaseOptions kinase;
  PriorKind prior = PriorKind::none;
};

/// Random edges; for a prior that is half right, about 60% of the true ones and as many of those.
data::Network draw_prior(const simulate::Study& study, PriorKind kind, std::uint64_t seed) {
  data::Network prior;
  if (kind == PriorKind::none) return prior;
  Random random(seed);
  for (const data::Edge& edge : study.truth.edges) {
    if (kind == PriorKind::half_right && random.uniform() < 0.6) prior.edges.push_back(edge);
  }
  std::vector<std::string> signals = study.training.signals;
  for (std::size_t left = kind == PriorKind::wrong ? 15 : prior.edges.size(); left > 0; --left) {
    random.shuffle(signals);
    prior.edges.push_back({signals[0], signals[1]});
  }
  return prior;
}

/// Every pair of a source and another signal, with its probability as the score.
std::vector<evaluate::Call> judged_pairs(const Generator& generator, const Setting& setting) {
  std::vector<evaluate::Call> pairs;
  for (std::size_t n = 0; n < setting.networks; ++n) {
    const std::uint64_t seed = setting.first_seed + n;
    const simulate::Study study = simulate::kinase_study(generator.kinase, seed);
    const seldom::Settings settings{.prior = draw_prior(study, generator.prior, seed)};
    data::Network network = seldom::infer_network(
        seldom::train_ensemble(seldom::Training(study.training, settings), setting.members));
    for (data::Edge& edge : network.edges) edge.score = edge.sureness();
    const Matrix found = evaluate::adjacency(network, network.nodes);
    const Matrix truth = evaluate::adjacency(study.truth, network.nodes);
    for (std::size_t source = 0; source < found.rows(); ++source) {
      for (std::size_t target = 0; target < study.training.signals.size(); ++target) {
        if (source != target) pairs.push_back({found(source, target), truth(source, target) > 0});
      }
    }
  }
  return pairs;
}

void judge_networks(const Setting& setting) {
  const simulate::Inhibition activity{.form = ode::InhibitorForm::activity};
  const KinaseOptions rough{.proteins = 14,
                            .hidden = 3,
                            .inhibition = activity,
                            .switch_off = 15,
                            .noise = {.log_normal = 0.1, .loading = 0.1}};
  const std::vector<Generator> generators{
      {"clean", {}},
      {"hidden, fading, loading", rough},
      {"the same, half-right prior", rough, PriorKind::half_right},
      {"the same, wrong prior", rough, PriorKind::wrong},
      {"two times",
       {.kinetics = Kinetics::mass_action, .training_inhibitors = 6, .times = {0, 20}}},
      {"three times",
       {.kinetics = Kinetics::two_site,
        .inhibition = activity,
        .times = {0, 10, 40},
        .replicates = 1,
        .noise = {.log_normal = 0.15}}},
      {"7 proteins, noisy",
       {.proteins = 7,
        .training_inhibitors = 2,
        .test_inhibitors = 1,
        .replicates = 1,
        .noise = {.log_normal = 0.25}}},
      {"8 ligands, half hidden",
       {.proteins = 26,
        .hidden = 13,
        .max_kinases = 3,
        .ligands = 8,
        .ligand_combinations = 8,
        .training_inhibitors = 3,
        .inhibition = activity,
        .switch_off = 30,
        .times = {0, 5, 15, 30, 60},
        .replicates = 1,
        .noise = {.log_normal = 0.15, .loading = 0.1}}},
      {"40 proteins",
       {.proteins = 40,
        .hidden = 4,
        .feedbacks = 4,
        .ligands = 4,
        .training_inhibitors = 8,
        .times = {0, 5, 15, 30, 60},
        .replicates = 1}}};
  fmt::print("generator\tprecision\trecall\tby fifth: mean probability / share true (pairs)\n");
  for (const Generator& generator : generators) {
    const std::vector<evaluate::Call> pairs = judged_pairs(generator, setting);
    const evaluate::CurvePoint called =
        evaluate::rank(pairs).at(seldom::Recipe().network.threshold);
    fmt::print("{}\t{:.2f}\t{:.2f}", generator.name, called.precision, called.recall);
    std::array<std::vector<double>, 5> said, seen;
    for (const auto& [probability, is_true] : pairs) {
      const auto fifth = std::min<std::size_t>(4, static_cast<std::size_t>(5 * probability));
      said[fifth].push_back(probability);
      seen[fifth].push_back(is_true ? 1 : 0);
    }
    for (std::size_t f = 0; f < said.size(); ++f)
      fmt::print("\t{:.2f}/{:.2f} ({})", mean(said[f]), mean(seen[f]), said[f].size());
    fmt::print("\n");
  }
}

void judge_noise(const Setting& setting) {
  const std::vector<std::vector<double>> timings{{20}, {0, 20}, {0, 10, 40}, KinaseOptions().times};
  const std::vector<std::pair<int, KinaseOptions>> designs{
      {4, {.ligands = 1, .ligand_combinations = 1, .training_inhibitors = 2}},
      {16, {}},
      {61, {.ligands = 3, .ligand_combinations = 6, .training_inhibitors = 9}}};
  const std::vector<Generator> variants{
      {"replicates", {}},
      {"none", {.replicates = 1}},
      {"loading", {.replicates = 1, .noise = {.log_normal = 0.1, .loading = 0.2}}},
      {"wrong prior", {.replicates = 1}, PriorKind::wrong}};
  fmt::print("times\texperiments\tvariant\tcalled\tpairs\n");
  Setting next = setting;
  for (const std::vector<double>& times : timings) {
    for (const auto& [experiments, design] : designs) {
      for (const Generator& variant : variants) {
        Generator noise{variant.name, design, variant.prior};
        noise.kinase.kinetics = Kinetics::none;
        noise.kinase.test_inhibitors = 0;
        noise.kinase.times = times;
        noise.kinase.replicates = variant.kinase.replicates;
        noise.kinase.noise = variant.kinase.noise;
        const std::vector<evaluate::Call> pairs = judged_pairs(noise, next);
        next.first_seed += setting.networks;
        const auto called = std::ranges::count_if(pairs, [](const evaluate::Call& pair) {
          return pair.score >= seldom::Recipe().network.threshold;
        });
        fmt::print("{}\t{}\t{}\t{}\t{}\n", times.size(), experiments, variant.name, called,
                   pairs.size());
      }
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.empty() || (words[0] != "networks" && words[0] != "noise")) {
    fmt::print(stderr,
               "usage: bench_calibration networks|noise [NETWORKS [MEMBERS [FIRST SEED]]]\n");
    return 2;
  }
  Setting setting;
  if (words.size() > 1) setting.networks = std::stoul(words[1]);
  if (words.size() > 2) setting.members = std::stoul(words[2]);
  if (words.size() > 3) setting.first_seed = std::stoul(words[3]);
  words[0] == "noise" ? judge_noise(setting) : judge_networks(setting);
}
