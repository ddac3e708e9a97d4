#include "report/pbtn_part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/statistics.hpp"
#include "data/text.hpp"
#include "pbtn/certainty.hpp"
#include "report/draw/charts.hpp"
#include "report/figures/network_picture.hpp"
#include "report/figures/readings.hpp"
#include "report/sections/network.hpp"
#include "report/wording.hpp"

namespace sigweave::report {
namespace {

using data::counted;
using pbtn::Marginal;
using pbtn::Posterior;

pbtn::Certainty certainty_of(const data::Edge& edge) {
  return pbtn::certainty_of(edge.frequency, edge.unknown);
}

std::string status_of(const data::Edge& edge) {
  constexpr std::array words{"certain", "unlikely", "undecided", "unknown"};
  return words.at(static_cast<std::size_t>(certainty_of(edge)));
}

/// An unknown edge has no colour of a sign, as its sign is the prior's.
EdgePalette certainty_palette() {
  static constexpr const char* unknown = "#F7EFB5";
  static constexpr double undecided = 0.3;
  const auto look = [](const data::Edge& edge) -> CellLook {
    const std::string_view tone = colour::of_sign(edge.sign);
    switch (certainty_of(edge)) {
      case pbtn::Certainty::certain:
        return {colour::tint(tone, 0.85), edge.sign > 0 ? "+" : edge.sign < 0 ? "−" : "±"};
      case pbtn::Certainty::undecided:
        return {colour::tint(tone, undecided)};
      case pbtn::Certainty::unknown:
        return {unknown, "?"};
      default:
        return {"#FFFFFF"};
    }
  };
  return {look,
          {{swatch(colour::tint(colour::blue, 0.85)), "certain, activates (+)"},
           {swatch(colour::tint(colour::vermilion, 0.85)), "certain, inhibits (−)"},
           {swatch(colour::tint(colour::blue, undecided)), "undecided, leans to activate"},
           {swatch(colour::tint(colour::vermilion, undecided)), "to inhibit"},
           {swatch(colour::tint(colour::grey, undecided)), "either sign"},
           {swatch(unknown), "unknown (?)"},
           {swatch("#FFFFFF"), "unlikely"}}};
}

Judgement judge_convergence(const Posterior& posterior, const RunFacts& run) {
  const pbtn::Diagnostics& found = posterior.diagnostics;
  const bool nearly = found.rhat < 1.1 && found.sets.correlation > 0.95;
  const bool stuck = std::isinf(found.rhat);
  return {
      found.converged ? Verdict::good
      : nearly        ? Verdict::fair
                      : Verdict::poor,
      "Did the sampler converge?",
      fmt::format(
          "{} after {}: {}. Between sets of chains that never met, edge probabilities differ "
          "by up to {:.2f}.",
          found.converged ? "Yes," : "Not", counted(posterior.generations, "generation"),
          stuck ? "some chains are stuck"
                : fmt::format("the worst R-hat is {:.3f}, where 1 is ideal, and the least "
                              "effective sample size {:.0f}",
                              found.rhat, found.effective_samples),
          found.sets.largest_gap),
      nearly ? "the sampler has not quite converged" : "the sampler has not converged",
      run.extend(
          nearly
              ? "Sample for longer:"
              : "Sample for longer. If the chains stay apart, start afresh with --temperatures 8.",
          fmt::format("--generations {}",
                      std::max<std::uint64_t>(4 * posterior.generations,
                                              pbtn::StoppingRule().generations)))};
}

Judgement judge_certainty(const Posterior& posterior, const RunFacts& run) {
  const pbtn::Certainties found = pbtn::count_certainties(posterior);
  return {grade(found.settled(), 0.8, 0.4), "Do the data settle the edges?",
          fmt::format(
              "Of the {} possible edges they make {} certain (80% or more) and {} unlikely (20% or "
              "less). They leave {} undecided, and {} unknown: as likely as before any data.",
              found.all(), found.certain, found.unlikely, found.undecided, found.unknown),
          fmt::format("the data leave {} of the possible edges open", percent(1 - found.settled())),
          run.plan_experiments("An edge stays unknown until its source is seen both on and off.")};
}

Judgement judge_thresholds(const Posterior& posterior, const RunFacts& run) {
  const std::vector<std::string>& signals = run.data.signals;
  std::vector<std::string> unclear;
  for (std::size_t s = 0; s < signals.size(); ++s) {
    if (!posterior.thresholds.splits_in_two(s)) unclear.push_back(signals[s]);
  }
  const double share = static_cast<double>(unclear.size()) / static_cast<double>(signals.size());
  return {grade(1 - share, 0.9, 0.5),
          "Are the signals on or off, as the model assumes?",
          unclear.empty() ? "Yes: each signal's readings fall into two groups."
                          : fmt::format("The readings of {} do not fall into two groups, so their "
                                        "edges depend on the threshold.",
                                        data::listed(unclear)),
          "some signals are not clearly on or off",
          {"Choose their thresholds from the histograms below and give them as --threshold, or use "
           "SELDOM, which suits graded signals. This shows how the data were read:",
           run.command("inspect")}};
}

std::vector<data::Place> dropped_readings(const RunFacts& run) {
  const std::pair<std::string, std::string> dropping{"drop-outliers", "yes"};
  return std::ranges::contains(run.settings, dropping) ? pbtn::wild_readings(run.data)
                                                       : std::vector<data::Place>();
}

Section weights_section(const Posterior& posterior, const data::Network& network) {
  constexpr std::size_t most_rows = 36;
  Section section("Edge posteriors");
  RowChart chart{.series = {{"95% interval", Style::line("#BBBBBB", 4)},
                            {"median, activating", Style::dots(colour::blue, 8)},
                            {"inhibiting", Style::dots(colour::vermilion, 8)},
                            {"either sign, or unknown", Style::dots(colour::grey, 8)}},
                 .guides = {-posterior.delta, posterior.delta}};
  for (const data::Edge& edge :
       std::span(network.edges).first(std::min(network.edges.size(), most_rows))) {
    const Marginal& weight = posterior.weight(edge);
    const int sign = edge.unknown ? 0 : edge.sign;
    chart.rows.push_back(fmt::format("{} → {} ({})", edge.source, edge.target,
                                     edge.unknown ? "unknown" : percent(edge.frequency)));
    chart.series[0].values.push_back(weight.lower);
    chart.series[0].ends.push_back(weight.upper);
    chart.series[1].values.push_back(sign > 0 ? weight.median : missing);
    chart.series[2].values.push_back(sign < 0 ? weight.median : missing);
    chart.series[3].values.push_back(sign == 0 ? weight.median : missing);
  }
  if (chart.rows.empty()) return section;
  section.figure("edge-posteriors", row_picture(chart, "weight"),
                 fmt::format("The weights of the {} with the highest scores. The percentage is the "
                             "share of samples beyond the dashed lines at ±{:g}.",
                             counted(chart.rows.size(), "edge"), posterior.delta));
  return section;
}

Picture traces(const Posterior& posterior, std::span<const std::size_t> parameters) {
  constexpr std::array colours{colour::blue, colour::orange, colour::green, colour::purple};
  constexpr std::size_t most_points = 250;
  const pbtn::Draws& draws = posterior.draws;
  const std::size_t stride = draws.length() / most_points + 1;
  const std::size_t chains = std::min(colours.size(), draws.chains);
  Numbers generations;
  for (std::size_t d = 0; d < draws.length(); d += stride) {
    generations.push_back(static_cast<double>(draws.records[d * draws.chains].generation));
  }
  std::vector<Key> keys;
  keys.reserve(chains);
  for (std::size_t c = 0; c < chains; ++c) {
    keys.push_back(
        {Style::line(colours.at(c), 0.7), fmt::format("chain {}", c * draws.chains / chains)});
  }
  Picture picture;
  picture.legend(keys);
  for (const std::size_t parameter : parameters) {
    const Matrix trace = draws.trace(parameter);
    const double rhat = posterior.marginals[parameter].rhat;
    add_plot(picture,
             {wide_tile, 100, Axis::around(generations, "generation"),
              Axis::around(trace.flat(), "value")},
             fmt::format("{}, {}", posterior.parameter_name(parameter),
                         std::isinf(rhat) ? "stuck" : fmt::format("R-hat {:.2f}", rhat)),
             [&](Plot& plot) {
               for (std::size_t c = 0; c < chains; ++c) {
                 Numbers values;
                 for (std::size_t d = 0; d < draws.length(); d += stride)
                   values.push_back(trace(c * draws.chains / chains, d));
                 plot.line(keys[c].style, generations, values);
               }
             });
  }
  return picture;
}

Section convergence_section(const Posterior& posterior, const data::Network& network) {
  constexpr std::size_t each = 3;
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
        !std::ranges::contains(traced, parameter)) {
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
  const Style aim = Style::dashed(colour::grey);
  const Style dots = Style::dots(colour::blue);
  Picture picture;
  picture.legend({{dots, "a parameter"}, {aim, "R-hat 1.01"}});
  add_plot(picture,
           {.x = Axis::around(samples, "effective sample size, log scale", Axis::Warp::log),
            .y = Axis::around(extent, "R-hat")},
           "", [&](Plot& plot) {
             plot.horizontal(aim, 1.01);
             plot.points(dots, samples, rhats);
           });
  section.figure(
      "convergence", picture,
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
                  "A cluster's picture has the edges that over 40% of its samples hold.",
                  counted(posterior.clusters.size(), "cluster"), percent(clustered)));
  for (std::size_t c = 0; c < std::min(posterior.clusters.size(), most_drawn); ++c) {
    const pbtn::Cluster& cluster = posterior.clusters[c];
    NetworkPicture picture{.name = fmt::format("cluster-{}", c + 1),
                           .width_meaning = "thicker has a larger weight",
                           .caption = fmt::format("Cluster {}, with a probability of {}.", c + 1,
                                                  percent(cluster.probability))};
    for (const data::Edge& edge : pbtn::network_of(posterior, cluster).edges)
      picture.arrows.push_back({.edge = edge,
                                .kind = edge.unknown ? "unknown from the data" : "",
                                .dashed = edge.unknown});
    if (picture.arrows.empty()) section.paragraph(picture.caption + " It has no such edge.");
    add_network_picture(section, picture, data);
  }
  return section;
}

Section thresholds_section(const Posterior& posterior, const RunFacts& run,
                           std::span<const data::Place> wild) {
  const data::Dataset sound = pbtn::without(run.data, wild);
  Picture picture;
  picture.legend(
      {{Style::area(colour::sky), "readings"}, {Style::line(colour::ink, 2), "threshold"}});
  const Tile tile{narrow_tile,
                  80,
                  {.label = run.units.signal.empty() ? "reading" : run.units.signal},
                  {.label = "count"}};
  for (std::size_t s = 0; s < sound.signals.size(); ++s)
    add_histogram(picture, tile, sound.signals[s], sound.measured_values(s),
                  posterior.thresholds.levels[s]);
  Section section("Thresholds");
  section.figure("thresholds", picture,
                 "Each signal's readings. Those to the right of the line count as on.");
  add_outliers(
      section, {run.data, wild},
      "These lie far outside all other readings of their signal, and were taken as missing.");
  return section;
}

}  // namespace

MethodPart pbtn_part(const Posterior& posterior, const RunFacts& run) {
  MethodPart part{
      .description = fmt::format("D-PBTN, {}", counted(posterior.draws.records.size(), "sample")),
      .introduction =
          "Several chains of a sampler wander among the on-or-off networks that could have "
          "given the data. An edge's probability is the share of their samples that hold it.",
      .terms = {.meaning =
                    posterior.score == pbtn::EdgeScore::median
                        ? "An edge's score is the size of its median weight in the posterior."
                        : "An edge's probability is the share of the samples that hold it.",
                .holders = "samples",
                .size_meaning =
                    "the rise in the target's chance of being on as the source comes on",
                .caveat = "if the sampler has converged and the model suits the cells",
                .status =
                    [threshold = run.threshold](const data::Edge& edge) {
                      const bool is_doubtful_call =
                          edge.score >= threshold && certainty_of(edge) != pbtn::Certainty::certain;
                      return status_of(edge) + (is_doubtful_call ? ", called" : "");
                    },
                .palette = certainty_palette()},
      .trust = {judge_convergence(posterior, run), judge_certainty(posterior, run),
                judge_thresholds(posterior, run)}};
  const std::vector<data::Place> wild = dropped_readings(run);
  if (!wild.empty()) {
    part.trust.push_back(
        {Verdict::fair,
         "Are any readings wild?",
         fmt::format("Yes, and they were taken as missing: {}.", pbtn::describe(run.data, wild)),
         "some readings were set aside",
         {"Check them against your records; --no-drop-outliers keeps them. This shows the data as "
          "read:",
          run.command("inspect")}});
  }
  part.sections = {neighbours_section(run, part.terms), weights_section(posterior, run.network),
                   clusters_section(posterior, run.data),
                   convergence_section(posterior, run.network),
                   thresholds_section(posterior, run, wild)};
  return part;
}

}  // namespace sigweave::report
