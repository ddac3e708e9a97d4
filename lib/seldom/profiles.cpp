#include "seldom/profiles.hpp"

#include <algorithm>
#include <map>

#include "data/treatments.hpp"
#include "seldom/forecast.hpp"
#include "seldom/levels.hpp"
#include "seldom/panel.hpp"

namespace sigweave::seldom {
namespace {

using evaluate::Effect;
using evaluate::Profile;

/// No effect is known more closely than this share of its signal's range.
constexpr double least_error = 0.02;

struct Ends {
  std::size_t source, target;
  double span;
};

std::optional<Ends> ends_of(const data::Edge& edge, const Frame& frame) {
  // A stimulus that is also measured has a prefix.
  const auto input = data::index_of(frame.inputs, data::without_prefix(edge.source));
  const auto source = frame.source_of(edge.source),
             target = data::index_of(frame.states, edge.target);
  if (!target || (!source && !input)) return std::nullopt;
  return Ends{source ? *source : frame.states.size() + *input, *target,
              *target < frame.signals() ? frame.scales[*target].span : 1};
}

bool reads(const Frame& line, std::size_t source) { return !line.is_unread(source); }

/// From its size in each member, and the standard deviation of its departure from other lines.
Effect summary_of(const std::vector<double>& sizes, double departure_sd, double span) {
  return {median(sizes), quantile(sizes, 0.025), quantile(sizes, 0.975),
          std::hypot(std::fmax(departure_sd, 0), least_error * span)};
}

/// A standard deviation that the few members with another explanation do not move.
double robust_sd(std::vector<double> values) {
  constexpr double normal_factor = 1.48;
  const double centre = median(values), few = 1 + 2.0 / values.size();
  for (double& value : values) value = std::abs(value - centre);
  return normal_factor * few * median(std::move(values));
}

std::vector<Effect> effects_in_lines(const Ensemble& panel, const std::vector<Levels>& levels,
                                     Ends ends) {
  const std::size_t lines = panel.data.lines.size();
  std::vector<std::vector<double>> sizes(lines), departures(lines);
  std::vector<double> strengths;
  for (const Member& member : panel.members) {
    if (!std::ranges::contains(member.model.nodes[ends.target].regulators, ends.source,
                               &ode::Regulator::source))
      continue;
    std::vector<double> own(lines, missing), squares = own;
    for (std::size_t l = 0; l < lines; ++l) {
      if (!reads(panel.frame.lines[l], ends.source) || !reads(panel.frame.lines[l], ends.target))
        continue;
      own[l] = ends.span * effect_of(member.lines[l].model.nodes[ends.target], levels, ends.source);
      squares[l] = square(own[l]);
    }
    // Members that differ in an edge's strength may still agree on where it is strong.
    const double centre = median(own), strength = strengths.emplace_back(std::sqrt(mean(squares)) +
                                                                         least_error * ends.span);
    for (std::size_t l = 0; l < lines; ++l) {
      sizes[l].push_back(own[l]);
      departures[l].push_back((own[l] - centre) / strength);
    }
  }
  std::vector<Effect> effects;
  effects.reserve(lines);
  for (std::size_t l = 0; l < lines; ++l)
    effects.push_back(
        summary_of(sizes[l], median(strengths) * robust_sd(departures[l]), ends.span));
  return effects;
}

/// The mean of some rows. A course's errors are alike at near times, so its
/// times count as the square root of their number.
Effect mean_change(const Forecast& changes, std::size_t first, std::size_t count, std::size_t s,
                   double span) {
  const Band& band = changes.bands.back();
  Effect sum{0, 0, 0};
  for (std::size_t row = first; row < first + count; ++row) {
    sum.size += changes.estimate(row, s) / count;
    sum.lower += band.lower(row, s) / count;
    sum.upper += band.upper(row, s) / count;
  }
  sum.error = std::hypot(
      (sum.upper - sum.lower) / (2 * BlendWeights().half_widths.back() * std::pow(count, 0.25)),
      least_error * span);
  return sum;
}

}  // namespace

std::vector<Profile> edge_profiles(const Ensemble& panel, const data::Network& common) {
  constexpr double enough_members = 0.5;
  const std::vector<Levels> levels = source_levels(panel);
  std::vector<Profile> profiles;
  for (const data::Edge& edge : common.edges) {
    const auto ends = ends_of(edge, panel.frame);
    if (ends &&
        (edge.sureness() >= panel.recipe.network.threshold || edge.frequency >= enough_members))
      profiles.push_back({edge.source, edge.target, effects_in_lines(panel, levels, *ends)});
  }
  test_lines(profiles);
  return profiles;
}

std::vector<Profile> edge_profiles(std::span<const Ensemble> runs,
                                   std::span<const data::Edge> edges) {
  std::vector<Profile> profiles;
  for (const data::Edge& edge : edges) profiles.push_back({edge.source, edge.target});
  for (const Ensemble& run : runs) {
    const std::vector<Levels> levels = source_levels(run);
    for (std::size_t e = 0; e < edges.size(); ++e) {
      Effect& effect = profiles[e].lines.emplace_back();
      const auto ends = ends_of(edges[e], run.frame);
      if (!ends || !reads(run.frame, ends->source) || !reads(run.frame, ends->target)) continue;
      std::vector<double> sizes;
      sizes.reserve(run.members.size());
      for (const Member& member : run.members)
        sizes.push_back(ends->span *
                        effect_of(member.model.nodes[ends->target], levels, ends->source));
      effect = summary_of(sizes, std::sqrt(variance(sizes)), ends->span);
    }
  }
  test_lines(profiles);
  return profiles;
}

std::vector<Profile> treatment_profiles(std::span<const Ensemble> lines) {
  std::vector<Profile> profiles;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (std::size_t l = 0; l < lines.size(); ++l) {
    const data::Dataset known = known_conditions(lines[l]);
    std::vector<double> times = lines[l].data.times();
    std::erase(times, 0);
    Plan plan = plan_of(known);
    for (Trial& trial : plan.trials) trial.times = times;
    const Controlled controlled = with_controls(plan);
    const Forecast changes = forecast_changes(lines[l], controlled);
    for (std::size_t e = 0, first = 0; e < plan.trials.size(); ++e, first += times.size()) {
      const std::string condition =
          data::condition_name(known.treatments, known.experiments[e].doses, known);
      for (std::size_t s = 0; controlled.rows[first] != first && s < known.signals.size(); ++s) {
        const auto [place, is_new] =
            places.try_emplace({condition, known.signals[s]}, profiles.size());
        if (is_new)
          profiles.push_back({condition, known.signals[s], std::vector<Effect>(lines.size())});
        profiles[place->second].lines[l] =
            mean_change(changes, first, times.size(), s, lines[l].frame.scales[s].span);
      }
    }
  }
  test_lines(profiles);
  return profiles;
}

}  // namespace sigweave::seldom
