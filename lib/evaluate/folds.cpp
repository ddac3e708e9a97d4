#include "evaluate/folds.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "data/treatments.hpp"

namespace sigweave::evaluate {
namespace {

bool is_only_held_out(const data::Dataset& data, const Fold& fold, std::size_t treatment) {
  bool applied = false;
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    if (data.experiments[e].doses[treatment] == 0) continue;
    if (!fold.is_held_out[e]) return false;
    applied = true;
  }
  return applied;
}

bool is_usable(const data::Dataset& data, const Fold& fold, std::span<const std::string> nodes) {
  const auto is_node = [&](const std::string& name) {
    return data::index_of(nodes, name).has_value();
  };
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    const data::Treatment& treatment = data.treatments[t];
    const bool is_known =
        treatment.is_inhibitor() && std::ranges::any_of(treatment.targets, is_node);
    if (!is_known && is_only_held_out(data, fold, t)) return false;
  }
  return std::ranges::count(fold.is_held_out, false) > 0;
}

data::Dataset part_of(const data::Dataset& data, const Fold& fold, bool held_out,
                      std::span<const std::size_t> treatments) {
  data::Dataset part{.cell_line = data.cell_line, .signals = data.signals};
  for (const std::size_t t : treatments) part.treatments.push_back(data.treatments[t]);
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    if (fold.is_held_out[e] != held_out) continue;
    std::vector<double>& doses = part.experiments.emplace_back(data.experiments[e]).doses;
    doses.clear();
    for (const std::size_t t : treatments) doses.push_back(data.experiments[e].doses[t]);
  }
  return part;
}

}  // namespace

Folds folds_of(const data::Dataset& data, LeaveOut unit, std::span<const std::string> nodes) {
  Folds folds;
  const auto add = [&](const std::string& name, const auto& is_held_out) {
    Fold fold{name};
    for (const data::Experiment& each : data.experiments)
      fold.is_held_out.push_back(is_held_out(each));
    if (is_usable(data, fold, nodes)) {
      folds.usable.push_back(std::move(fold));
    } else {
      folds.unusable.push_back(name);
    }
  };
  if (unit == LeaveOut::experiment) {
    for (const data::Experiment& one : data.experiments) {
      add(data::condition_name(data.treatments, one.doses),
          [&](const data::Experiment& experiment) { return &experiment == &one; });
    }
    return folds;
  }
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    if (!data.treatments[t].is_inhibitor() || data.highest_dose(t) == 0) continue;
    add(data.treatments[t].name,
        [&](const data::Experiment& experiment) { return experiment.doses[t] > 0; });
  }
  return folds;
}

Split split(const data::Dataset& data, const Fold& fold) {
  std::vector<std::size_t> order(data.treatments.size());
  std::iota(order.begin(), order.end(), 0);
  const auto is_seen = [&](std::size_t t) { return !is_only_held_out(data, fold, t); };
  const std::size_t seen =
      std::stable_partition(order.begin(), order.end(), is_seen) - order.begin();
  Split parts{part_of(data, fold, false, std::span(order).first(seen)),
              part_of(data, fold, true, order)};
  for (data::Experiment& experiment : parts.test.experiments) {
    bool has_unseen = false;
    for (std::size_t t = seen; t < order.size(); ++t) {
      experiment.doses[t] /= data.highest_dose(order[t]);
      has_unseen = has_unseen || experiment.doses[t] > 0;
    }
    if (experiment.time_zero == data::TimeZero::common ||
        (experiment.time_zero == data::TimeZero::same_inhibitors && !has_unseen)) {
      std::erase_if(experiment.samples,
                    [](const data::Sample& sample) { return sample.time == 0; });
    }
  }
  return parts;
}

}  // namespace sigweave::evaluate
