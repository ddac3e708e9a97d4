#include "simulate/cascade.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/error.hpp"

namespace sigweave::simulate {
namespace {

void check(const KinaseOptions& options) {
  constexpr std::size_t limit = 5000;
  if (options.proteins > limit) {
    throw InputError("{} proteins are over the limit of {}", options.proteins, limit);
  }
  if (options.ligands == 0 || options.ligands > options.proteins) {
    throw InputError("{} ligands need a receptor each among {} proteins, and there must be one",
                     options.ligands, options.proteins);
  }
  const std::size_t inhibitors = options.training_inhibitors + options.test_inhibitors;
  if (options.hidden + std::max<std::size_t>(inhibitors, 1) > options.proteins) {
    throw InputError("{} proteins are too few for {} inhibitors and {} hidden proteins",
                     options.proteins, inhibitors, options.hidden);
  }
  if (options.max_kinases == 0 || options.ligand_combinations == 0 || options.doses == 0) {
    throw InputError("at least one kinase a protein, ligand combination and dose are needed");
  }
  if (options.off_targets >= options.proteins) {
    throw InputError("{} proteins are too few for a target and {} off-targets", options.proteins,
                     options.off_targets);
  }
}

// Drives are set so that a resting cascade is mostly off and a stimulated one mostly on.
Protein random_protein(std::span<const std::size_t> upstream, const KinaseOptions& options,
                       Random& random) {
  const bool two_site = options.kinetics == Kinetics::two_site;
  const bool saturating = options.kinetics == Kinetics::michaelis_menten;
  const double drive = two_site ? 4.5 : saturating ? 2.5 : 2;
  Protein protein{.basal = (two_site     ? 0.1
                            : saturating ? 0.05
                                         : 0.005) *
                           random.uniform(0.5, 1.5),
                  .speed = log_uniform(random, 0.05, 0.5),
                  .kinase_km = log_uniform(random, 0.1, 0.8),
                  .phosphatase_km = log_uniform(random, 0.1, 0.8),
                  .gain = log_uniform(random, 100, 1000)};
  if (options.kinetics == Kinetics::none) return protein;
  if (upstream.size() < options.ligands) {
    protein.ligands.push_back({upstream.size(), drive * random.uniform(0.6, 1.4)});
    return protein;
  }
  std::vector<std::size_t> kinases = shuffled(upstream.size(), random);
  kinases.resize(std::min(kinases.size(), 1 + random.below(options.max_kinases)));
  for (const std::size_t k : kinases) {
    protein.kinases.push_back(
        {upstream[k], drive * random.uniform(0.6, 1.4) / std::sqrt(kinases.size())});
  }
  return protein;
}

// Walks upstream from a random protein; false when that finds no new loop.
bool try_feedback(std::vector<Protein>& proteins, Random& random) {
  const std::size_t source = random.below(proteins.size());
  std::size_t target = source;
  for (std::size_t steps = 1 + random.below(3); steps > 0; --steps) {
    const std::vector<Link>& kinases = proteins[target].kinases;
    if (!kinases.empty()) target = kinases[random.below(kinases.size())].source;
  }
  std::vector<Link>& feedbacks = proteins[target].feedbacks;
  if (target == source || std::ranges::contains(feedbacks, source, &Link::source)) return false;
  feedbacks.push_back({source, random.uniform(1.5, 5)});
  return true;
}

/// A protein and one of its possible kinases.
struct Pair {
  std::size_t source, target;
};

/// Those that are edges, or those that could be.
std::vector<Pair> measured_pairs(const Cascade& cascade, bool linked) {
  std::vector<Pair> pairs;
  for (std::size_t i = cascade.ligands.size(); i < cascade.order.size(); ++i) {
    const std::size_t target = cascade.order[i];
    for (const std::size_t source : std::span(cascade.order).first(i)) {
      if (std::max(source, target) < cascade.measured.size() &&
          linked ==
              (std::ranges::contains(cascade.proteins[target].kinases, source, &Link::source)))
        pairs.push_back({source, target});
    }
  }
  return pairs;
}

/// In turn an edge is lost and one is gained, each in one line to half of them.
void rewire(std::vector<Cascade>& lines, std::size_t edges, Random& random) {
  std::array choices{measured_pairs(lines.front(), true), measured_pairs(lines.front(), false)};
  for (std::vector<Pair>& pairs : choices) random.shuffle(pairs);
  for (std::size_t e = 0; e < edges; ++e) {
    if (e / 2 >= choices[e % 2].size())
      throw InputError("this network has no room for {} rewired edges", edges);
    const Pair pair = choices[e % 2][e / 2];
    const double weight = random.uniform(1.5, 3);
    std::vector<std::size_t> changed = shuffled(lines.size(), random);
    changed.resize(1 + random.below(lines.size() / 2));
    for (const std::size_t l : changed) {
      std::vector<Link>& kinases = lines[l].proteins[pair.target].kinases;
      std::erase_if(kinases, [&](const Link& link) { return link.source == pair.source; });
      if (e % 2 == 1) kinases.push_back({pair.source, weight});
    }
  }
}

/// More of a protein reads higher, and acts more strongly.
void vary_levels(Cascade& line, double spread, Random& random) {
  std::vector<double> levels;
  for (Protein& protein : line.proteins)
    protein.gain *= levels.emplace_back(std::exp(spread * random.normal()));
  for (Protein& protein : line.proteins) {
    for (std::vector<Link>* links : {&protein.kinases, &protein.feedbacks}) {
      for (Link& link : *links) link.weight *= levels[link.source];
    }
  }
}

}  // namespace

std::vector<std::size_t> shuffled(std::size_t count, Random& random) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  return order;
}

Cascade random_cascade(const KinaseOptions& options, std::uint64_t seed) {
  check(options);
  Random random(seed, for_network);
  Cascade cascade{.seed = seed, .proteins = std::vector<Protein>(options.proteins)};
  const std::vector<std::size_t>& order = cascade.order = shuffled(options.proteins, random);
  for (std::size_t i = 0; i < order.size(); ++i) {
    cascade.proteins[order[i]] = random_protein(std::span(order).first(i), options, random);
    cascade.names.push_back(fmt::format("P{}", i + 1));
    if (i < options.ligands) {
      cascade.ligands.push_back(fmt::format("L{}", i + 1));
      cascade.receptors.push_back(order[i]);
    }
    if (i + options.hidden < order.size()) cascade.measured.push_back(i);
  }
  std::size_t wanted = options.kinetics == Kinetics::none ? 0 : options.feedbacks;
  for (std::size_t failures = 0; wanted > 0;) {
    if (try_feedback(cascade.proteins, random)) {
      --wanted;
    } else if (++failures > 1000 * options.proteins) {
      throw InputError("this network has no room for {} feedbacks", options.feedbacks);
    }
  }
  return cascade;
}

data::Network network_of(const Cascade& cascade) {
  data::Network network{.nodes = cascade.ligands};
  for (const std::size_t p : cascade.measured) network.nodes.push_back(cascade.names[p]);
  for (std::size_t p = 0; p < cascade.proteins.size(); ++p) {
    const auto add = [&](const auto& links, const auto& sources, int sign) {
      for (const Link& link : links) {
        network.edges.push_back(
            {.source = sources[link.source], .target = cascade.names[p], .sign = sign});
      }
    };
    add(cascade.proteins[p].ligands, cascade.ligands, 1);
    add(cascade.proteins[p].kinases, cascade.names, 1);
    add(cascade.proteins[p].feedbacks, cascade.names, -1);
  }
  return compress(network, network.nodes);
}

std::vector<Cascade> in_lines(const Cascade& common, const PanelOptions& panel) {
  std::vector lines(panel.lines, common);
  Random random(common.seed, for_lines);
  rewire(lines, panel.rewired, random);
  for (Cascade& line : lines) vary_levels(line, panel.level_spread, random);
  return lines;
}

}  // namespace sigweave::simulate
