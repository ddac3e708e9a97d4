#include "evaluate/folds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "base/random.hpp"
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
        treatment.is_inhibitor() && (std::ranges::any_of(treatment.targets, is_node) ||
                                     std::ranges::any_of(treatment.inhibiting_sites, is_node));
    if (!is_known && is_only_held_out(data, fold, t)) return false;
  }
  return std::ranges::contains(fold.is_held_out, false);
}

data::Dataset part_of(const data::Dataset& data, const Fold& fold, bool held_out,
                      std::span<const std::size_t> treatments) {
  data::Dataset part{.cell_line = data.cell_line,
                     .signals = data.signals,
                     .sites = data.sites,
                     .lines = data.lines};
  for (const std::size_t t : treatments) part.treatments.push_back(data.treatments[t]);
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    if (fold.is_held_out[e] != held_out) continue;
    std::vector<double>& doses = part.experiments.emplace_back(data.experiments[e]).doses;
    doses.clear();
    for (const std::size_t t : treatments) doses.push_back(data.experiments[e].doses[t]);
  }
  return part;
}

// The experiments of each fold, by the fold's number.
using Groups = std::map<std::size_t, std::vector<std::size_t>>;

std::vector<std::size_t> with_several(const data::Dataset& data, const auto& counts) {
  std::vector<std::size_t> found;
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    std::size_t applied = 0;
    for (std::size_t t = 0; t < data.treatments.size(); ++t) {
      if (data.experiments[e].doses[t] > 0 && counts(data.treatments[t])) ++applied;
    }
    if (applied > 1) found.push_back(e);
  }
  return found;
}

Groups combinations(const data::Dataset& data, std::size_t count) {
  std::vector<std::size_t> combined = with_several(data, [](const auto&) { return true; });
  Random(0).shuffle(combined);  // the same folds under any seed, so that runs can be compared
  Groups groups;
  for (std::size_t i = 0; i < combined.size(); ++i) groups[i % count].push_back(combined[i]);
  return groups;
}

Groups pairs(const data::Dataset& data) {
  return {{0, with_several(data, [](const data::Treatment& each) { return each.is_inhibitor(); })}};
}

// An experiment with inner doses of several treatments goes by the last of them.
Groups inner_doses(const data::Dataset& data, std::size_t count) {
  std::map<std::size_t, std::size_t> fold_of;
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    const std::vector<double> series = data::applied_doses(data, t);
    for (std::size_t e = 0; e < data.experiments.size(); ++e) {
      const std::size_t rank =
          std::ranges::lower_bound(series, data.experiments[e].doses[t]) - series.begin();
      if (rank > 0 && rank + 1 < series.size()) fold_of[e] = (rank - 1) % count;
    }
  }
  Groups groups;
  for (const auto& [experiment, fold] : fold_of) groups[fold].push_back(experiment);
  return groups;
}

// An experiment stays where the others lack one of its treatments: these folds ask of no new drug.
Folds grouped(const data::Dataset& data, const Groups& groups, const std::string& name) {
  Folds folds;
  for (const auto& [number, experiments] : groups) {
    Fold fold{groups.size() > 1 ? fmt::format("{} {}", name, folds.usable.size() + 1) : name,
              std::vector<bool>(data.experiments.size())};
    for (const std::size_t e : experiments) fold.is_held_out[e] = true;
    for (std::size_t t = 0; t < data.treatments.size(); ++t) {
      if (!is_only_held_out(data, fold, t)) continue;
      const std::size_t stays = *std::ranges::find_if(
          experiments, [&](std::size_t e) { return data.experiments[e].doses[t] > 0; });
      fold.is_held_out[stays] = false;
      folds.unusable.push_back(
          data::condition_name(data.treatments, data.experiments[stays].doses, data));
    }
    if (std::ranges::contains(fold.is_held_out, true)) folds.usable.push_back(std::move(fold));
  }
  return folds;
}

Folds one_at_a_time(const data::Dataset& data, LeaveOut unit, std::span<const std::string> nodes) {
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
      add(data::condition_name(data.treatments, one.doses, data),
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

std::span<const data::Experiment> experiments_of(const data::Dataset& panel, std::size_t line) {
  const auto start_of = [&](std::size_t l) {
    return std::ranges::lower_bound(panel.experiments, l, {}, &data::Experiment::line);
  };
  return {start_of(line), start_of(line + 1)};
}

// In round k the l-th line leaves out its (k + l)-th inhibitor, so that others keep it.
Folds in_rotation(const data::Dataset& panel, std::span<const std::string> nodes) {
  std::vector<std::set<std::size_t>> drugs(panel.lines.size());
  for (const data::Experiment& experiment : panel.experiments) {
    for (std::size_t t = 0; t < panel.treatments.size(); ++t) {
      if (panel.treatments[t].is_inhibitor() && experiment.doses[t] > 0)
        drugs[experiment.line].insert(t);
    }
  }
  Folds folds;
  for (std::size_t round = 0; round < std::ranges::max(drugs, {}, std::ranges::size).size();
       ++round) {
    Fold fold{fmt::format("round {}", round + 1), std::vector<bool>(panel.experiments.size()),
              panel.lines};
    for (std::size_t l = 0; l < drugs.size(); ++l) {
      if (round >= drugs[l].size()) continue;
      const std::size_t t = *std::next(drugs[l].begin(), (round + l) % drugs[l].size());
      const auto hold_out = [&](bool held) {
        for (const data::Experiment& own : experiments_of(panel, l))
          fold.is_held_out[&own - panel.experiments.data()] = held && own.doses[t] > 0;
      };
      fold.parts[l] = panel.treatments[t].name;
      hold_out(true);
      if (is_usable(panel, fold, nodes)) continue;
      hold_out(false);
      folds.unusable.push_back(fmt::format("{} in {}", fold.parts[l], panel.lines[l]));
    }
    if (std::ranges::contains(fold.is_held_out, true)) folds.usable.push_back(std::move(fold));
  }
  return folds;
}

}  // namespace

std::vector<Fold> by_line(std::vector<Fold> folds, const data::Dataset& panel,
                          std::optional<std::size_t> line) {
  for (Fold& fold : folds) {
    const std::vector<std::string> names = std::exchange(fold.parts, {});
    auto last = fold.is_held_out.begin();
    for (std::size_t l = 0; l < panel.lines.size(); ++l) {
      const auto size = experiments_of(panel, l).size();
      const auto first = std::exchange(last, last + size);
      if (line.value_or(l) != l || std::count(first, last, false) == 0)
        std::fill(first, last, false);
      if (std::count(first, last, true) > 0)
        fold.parts.push_back(
            fmt::format("{} in {}", names.empty() ? fold.name : names[l], panel.lines[l]));
    }
  }
  std::erase_if(folds, [](const Fold& fold) { return fold.parts.empty(); });
  return folds;
}

Folds folds_of(const data::Dataset& data, LeaveOut unit, std::span<const std::string> nodes,
               std::optional<std::size_t> count) {
  switch (unit) {
    case LeaveOut::combinations:
      return grouped(data, combinations(data, count.value_or(5)), "combinations");
    case LeaveOut::pairs:
      return grouped(data, pairs(data), "pairs");
    case LeaveOut::doses:
      return grouped(data, inner_doses(data, count.value_or(2)), "doses");
    default:
      return data.is_panel() && unit == LeaveOut::inhibitor ? in_rotation(data, nodes)
                                                            : one_at_a_time(data, unit, nodes);
  }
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
