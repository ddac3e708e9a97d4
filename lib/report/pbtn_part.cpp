#include "report/pbtn_part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/statistics.hpp"
#include "data/text.hpp"
#include "report/charts.hpp"
#include "report/network_figures.hpp"

namespace sigweave::report {
namespace {

using data::counted;
using pbtn::Marginal;
using pbtn::Posterior;

void judge_convergence(Section& trust, const Posterior& posterior) {
  const pbtn::Diagnostics& found = posterior.diagnostics;
  const bool nearly = found.rhat < 1.1 && found.sets.correlation > 0.95;
  trust.verdict(
      found.converged ? Verdict::good
      : nearly        ? Verdict::fair
                      : Verdict::poor,
      "Did the sampler converge?",
      fmt::format(
          "{} after {}: the worst R-hat is {:.3f} and the least effective sample size {:.0f}. "
          "Between sets of chains that never met, edge probabilities differ by up to {:.2f}.{}",
          found.converged ? "Yes," : "Not", counted(posterior.generations, "generation"),
          found.rhat, found.effective_samples, found.sets.largest_gap,
          found.converged ? "" : " --resume with more --generations continues it."));
}

void judge_certainty(Section& trust, const data::Network& network, const data::Network& called) {
  if (called.edges.empty()) return;
  const std::size_t sure = std::ranges::count_if(
      called.edges, [](const data::Edge& e) { return e.frequency >= 0.8 && !e.unknown; });
  std::string text = fmt::format("The data bring the probability to 80% or more for {} of the {}.",
                                 sure, counted(called.edges.size(), "called edge"));
  if (const auto unknown = std::ranges::count_if(network.edges, &data::Edge::unknown)) {
    text += fmt::format(" They leave {} of all {} edges unknown: as likely as before any data.",
                        unknown, network.edges.size());
  }
  trust.verdict(
      grade(static_cast<double>(sure) / static_cast<double>(called.edges.size()), 0.7, 0.3),
      "Do the data settle the edges?", text);
}

void judge_thresholds(Section& trust, const Posterior& posterior, const data::Dataset& data) {
  std::vector<std::string> unclear;
  for (std::size_t s = 0; s < data.signals.size(); ++s) {
    if (!posterior.thresholds.splits_in_two(s)) unclear.push_back(data.signals[s]);
  }
  const double share =
      static_cast<double>(unclear.size()) / static_cast<double>(data.signals.size());
  trust.verdict(grade(1 - share, 0.9, 0.5), "Are the signals on or off, as the model assumes?",
                unclear.empty() ? "Yes: each signal's readings fall into two groups."
                                : fmt::format("The readings of {} do not fall into two groups, so "
                                              "their edges depend on the threshold.",
                                              data::listed(unclear)));
}

/// The data as the run took them. Any reading that it left out gets a verdict.
data::Dataset judge_outliers(Section& trust, const RunFacts& run) {
  const std::pair<std::string, std::string> dropping{"drop-outliers", "yes"};
  if (std::ranges::count(run.settings, dropping) == 0) return run.data;
  const std::vector<data::Place> wild = pbtn::wild_readings(run.data);
  if (!wild.empty()) {
    trust.verdict(
        Verdict::fair, "Are any readings wild?",
        fmt::format("Yes, and they were taken as missing: {}.", pbtn::describe(run.data, wild)));
  }
  return pbtn::without(run.data, wild);
}

Section weights_section(const Posterior& posterior, const data::Network& network) {
  constexpr std::size_t most_rows = 40;
  Section section("Edge posteriors");
  std::vector<std::string> names;
  std::vector<RowSeries> series{{"95% interval", Style::line("#BBBBBB", 4)},
                                {"median, activating", Style::dots(colour::blue, 8)},
                                {"inhibiting", Style::dots(colour::vermilion, 8)},
                                {"mixed", Style::dots(colour::grey, 8)}};
  for (const data::Edge& edge :
       std::span(network.edges).first(std::min(network.edges.size(), most_rows))) {
    const Marginal& weight = posterior.weight(edge);
    names.push_back(fmt::format("{} → {} ({})", shortened(edge.source, 18),
                                shortened(edge.target, 18),
                                edge.unknown ? "unknown" : percent(edge.frequency)));
    series[0].values.push_back(weight.lower);
    series[0].ends.push_back(weight.upper);
    series[1].values.push_back(edge.sign > 0 ? weight.median : missing);
    series[2].values.push_back(edge.sign < 0 ? weight.median : missing);
    series[3].values.push_back(edge.sign == 0 ? weight.median : missing);
  }
  if (names.empty()) return section;
  section.figure("edge-posteriors",
                 row_chart(names, series, "weight", {-posterior.delta, posterior.delta}),
                 fmt::format("The weights of the {} with the highest scores. The percentage is the "
                             "share of samples beyond the dashed lines at ±{:g}.",
                             counted(names.size(), "edge"), posterior.delta));
  return section;
}

std::string traces(const Posterior& posterior, std::span<const std::size_t> parameters) {
  constexpr std::array colours{colour::blue, colour::orange, colour::green, colour::purple};
  constexpr std::size_t most_points = 250;
  const pbtn::Draws& draws = posterior.draws;
  const std::size_t stride = draws.length() / most_points + 1;
  const std::size_t chains = std::min(colours.size(), draws.chains);
  Numbers generations;
  for (std::size_t d = 0; d < draws.length(); d += stride) {
    generations.push_back(static_cast<double>(draws.records[d * draws.chains].generation));
  }
  PanelGrid grid(parameters.size(), 4, 100, 40);
  std::vector<std::pair<Style, std::string>> keys;
  for (std::size_t c = 0; c < chains; ++c) {
    keys.emplace_back(Style::line(colours[c], 0.7),
                      fmt::format("chain {}", c * draws.chains / chains));
  }
  for (const std::size_t parameter : parameters) {
    const Matrix trace = draws.trace(parameter);
    const double rhat = posterior.marginals[parameter].rhat;
    Panel panel =
        grid.next(fmt::format("{}, {}", shortened(posterior.parameter_name(parameter), 22),
                              std::isinf(rhat) ? "stuck" : fmt::format("R-hat {:.2f}", rhat)),
                  Axis::around(generations, "generation"), Axis::around(trace.flat()), false);
    for (std::size_t c = 0; c < chains; ++c) {
      Numbers values;
      for (std::size_t d = 0; d < draws.length(); d += stride)
        values.push_back(trace(c * draws.chains / chains, d));
      panel.line(keys[c].first, generations, values);
    }
  }
  grid.figure().legend(66, 10, keys);
  return grid.figure().svg();
}

Section convergence_section(const Posterior& posterior, const data::Network& network) {
  constexpr std::size_t each = 4;
  Numbers rhats, samples;
  for (const Marginal& marginal : posterior.marginals) {
    rhats.push_back(marginal.rhat);
    samples.push_back(marginal.effective_samples);
  }
  std::vector<std::size_t> traced;
  for (const data::Edge& edge : network.edges) {
    if (traced.size() < each)
      traced.push_back(&posterior.weight(edge) - posterior.marginals.data());
  }
  for (const std::size_t parameter : highest_first(rhats)) {
    if (traced.size() < 2 * each && !is_missing(rhats[parameter]) &&
        std::ranges::count(traced, parameter) == 0) {
      traced.push_back(parameter);
    }
  }
  Section section("Convergence");
  if (traced.empty()) return section;
  section.figure("traces", traces(posterior, traced),
                 fmt::format("A few of the {}, for the surest edges and then the parameters that "
                             "mixed worst. Chains that have converged overlap and show no trend.",
                             counted(posterior.draws.chains, "chain")));
  std::ranges::replace(rhats, HUGE_VAL, missing);  // a stuck parameter has no place on the axis
  Numbers extent = rhats;
  extent.insert(extent.end(), {1.0, 1.012});
  Figure figure(560, 250);
  Panel panel(figure, {66, 10, 470, 200},
              Axis::around(samples, "effective sample size", Axis::Warp::log),
              Axis::around(extent, "R-hat"));
  panel.horizontal(Style::dashed(colour::grey), 1.01);
  panel.points(Style::dots(colour::blue), samples, rhats);
  section.figure(
      "convergence", figure.svg(),
      fmt::format(
          "A dot for each parameter that is not stuck; lower and further right is better. The "
          "multivariate Brooks-Gelman factor is {:.3f}.",
          posterior.diagnostics.multivariate_brooks_gelman));
  return section;
}

Section clusters_section(const Posterior& posterior, const data::Dataset& data) {
  constexpr std::size_t most_drawn = 6;
  Section section("Clusters");
  if (posterior.clusters.empty()) return section;
  double clustered = 0;
  for (const pbtn::Cluster& cluster : posterior.clusters) clustered += cluster.probability;
  section.paragraph(
      fmt::format("The sampled networks form {}, with {} of the probability. Several clusters are "
                  "rival explanations of the same data. "
                  "A cluster's picture has the edges that over 40% of its samples hold; a thicker "
                  "one has a larger median weight.",
                  counted(posterior.clusters.size(), "cluster"), percent(clustered)));
  for (std::size_t c = 0; c < std::min(posterior.clusters.size(), most_drawn); ++c) {
    const pbtn::Cluster& cluster = posterior.clusters[c];
    const data::Network network = pbtn::network_of(posterior, cluster);
    const std::string title =
        fmt::format("Cluster {}, with a probability of {}", c + 1, percent(cluster.probability));
    if (network.edges.empty()) {
      section.paragraph(title + ", has no such edge.");
    } else {
      add_network_picture(section, fmt::format("cluster-{}", c + 1), network, data, title + '.');
    }
  }
  return section;
}

Section thresholds_section(const Posterior& posterior, const data::Dataset& data) {
  constexpr std::size_t columns = 5;
  const std::size_t rows = (data.signals.size() + columns - 1) / columns;
  Figure figure(page_width, 130 * static_cast<double>(rows));
  for (std::size_t s = 0; s < data.signals.size(); ++s) {
    const std::size_t row = s / columns;
    const Box box{44 + 202 * static_cast<double>(s % columns), 8 + 130 * static_cast<double>(row),
                  160, 80};
    add_histogram(figure, box, data.measured_values(s), shortened(data.signals[s], 24), "",
                  posterior.thresholds.levels[s]);
  }
  Section section("Thresholds");
  section.figure("thresholds", figure.svg(),
                 "Each signal's readings. Those to the right of the line count as on.");
  return section;
}

}  // namespace

MethodPart pbtn_part(const Posterior& posterior, const RunFacts& run) {
  MethodPart part{
      .description = fmt::format("D-PBTN, {}", counted(posterior.draws.records.size(), "sample")),
      .score_meaning = posterior.score == pbtn::EdgeScore::median
                           ? "An edge's score is the size of its median weight in the posterior."
                           : "An edge's score is its probability in the posterior.",
      .frequency_name = "Probability"};
  judge_convergence(part.trust, posterior);
  judge_certainty(part.trust, run.network, run.called());
  judge_thresholds(part.trust, posterior, run.data);
  const data::Dataset sound = judge_outliers(part.trust, run);
  part.sections = {weights_section(posterior, run.network), clusters_section(posterior, run.data),
                   convergence_section(posterior, run.network),
                   thresholds_section(posterior, sound)};
  return part;
}

}  // namespace sigweave::report
