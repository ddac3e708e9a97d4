#include "seldom/levels.hpp"

#include <algorithm>

#include "base/statistics.hpp"
#include "seldom/courses.hpp"

namespace sigweave::seldom {

std::vector<Levels> source_levels(const Ensemble& ensemble, const Observations& observed,
                                  const std::vector<bool>& chosen) {
  const Frame& frame = ensemble.frame;
  const std::vector<ode::Course> courses = training_courses(ensemble.data, frame);
  std::vector<Levels> all(frame.sources());
  for (std::size_t source = 0; source < all.size(); ++source) {
    std::vector<double> values;
    for (std::size_t e = 0; e < chosen.size(); ++e) {
      for (std::size_t row = observed.first_row[e]; chosen[e] && row < observed.first_row[e + 1];
           ++row) {
        if (source < frame.signals()) values.push_back(observed.means(row, source));
        if (source >= frame.states.size()) {
          values.push_back(courses[e].phases.back().inputs[source - frame.states.size()]);
        }
      }
    }
    std::erase_if(values, is_missing);
    std::ranges::sort(values);
    const auto level_at = [&](double probability) {
      return values.empty() ? probability
                            : std::clamp(sorted_quantile(values, probability), 0.0, 1.0);
    };
    auto& [typical, lowest, highest] = all[source];
    for (std::size_t q = 0; q < typical.size(); ++q) {
      typical[q] = level_at((static_cast<double>(q) + 0.5) / static_cast<double>(typical.size()));
    }
    // Every input was absent before time zero.
    lowest = source < frame.states.size() ? level_at(0) : 0;
    highest = level_at(1);
  }
  return all;
}

std::vector<Levels> source_levels(const Ensemble& ensemble, const Observations& observed) {
  return source_levels(ensemble, observed, std::vector<bool>(observed.experiments(), true));
}

std::vector<Levels> source_levels(const Ensemble& ensemble) {
  return source_levels(ensemble,
                       observe(cleaned(ensemble.data, ensemble.frame), ensemble.frame.scales));
}

std::vector<double> mean_hills(const ode::Node& node, const std::vector<Levels>& levels) {
  std::vector<double> hills;
  for (const ode::Regulator& regulator : node.regulators) {
    auto values = levels[regulator.source].typical;
    for (double& value : values) value = ode::hill(regulator, value);
    hills.push_back(mean(values));
  }
  return hills;
}

bool hold_source(std::vector<double>& hills, const ode::Node& node, std::size_t source,
                 double level) {
  bool is_read = false;
  for (std::size_t j = 0; j < hills.size(); ++j) {
    if (node.regulators[j].source != source) continue;
    hills[j] = ode::hill(node.regulators[j], level);
    is_read = true;
  }
  return is_read;
}

double effect_of(const ode::Node& node, const std::vector<Levels>& levels, std::size_t source) {
  std::vector<double> hills = mean_hills(node, levels);
  hold_source(hills, node, source, levels[source].lowest);
  const double low = ode::production(node, hills);
  hold_source(hills, node, source, levels[source].highest);
  return ode::production(node, hills) - low;
}

}  // namespace sigweave::seldom
