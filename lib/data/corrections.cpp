#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/records.hpp"

namespace sigweave::data {
namespace {

/// Both corrections are factors, which mean nothing for logged or centred data.
void require_intensities(const Records& records, std::string_view option) {
  for (const Record& record : records.items) {
    for (const double value : record.sample.values) {
      if (value < 0) {
        throw InputError("{} needs intensities, but line {} holds the negative value {}", option,
                         record.line, value);
      }
    }
  }
}

double log_or_missing(double value) { return value > 0 ? std::log(value) : missing; }

/// A record whose condition and time were also measured in another batch.
struct Bridge {
  const Record* record;
  std::size_t batch;
  std::size_t setting;
};

std::vector<Bridge> find_bridges(const Records& records,
                                 const std::map<std::string, std::size_t>& batches) {
  std::map<std::pair<std::vector<double>, double>, std::vector<const Record*>> settings;
  for (const Record& record : records.items) {
    settings[{record.doses, record.sample.time}].push_back(&record);
  }
  std::vector<Bridge> bridges;
  std::size_t setting = 0;
  for (const auto& entry : settings) {
    const std::vector<const Record*>& members = entry.second;
    const auto elsewhere = [&](const Record* other) { return other->batch != members[0]->batch; };
    if (std::ranges::none_of(members, elsewhere)) continue;
    for (const Record* record : members) {
      bridges.push_back({record, batches.at(record->batch), setting});
    }
    ++setting;
  }
  return bridges;
}

/// Without a chain of shared samples, a batch's effect cannot be told from its treatments'.
void require_linked(std::span<const Bridge> bridges,
                    const std::map<std::string, std::size_t>& batches) {
  std::set<std::size_t> linked{0};
  std::set<std::size_t> settings;
  for (std::size_t before = 0; before != linked.size() + settings.size();) {
    before = linked.size() + settings.size();
    for (const Bridge& bridge : bridges) {
      if (linked.contains(bridge.batch)) settings.insert(bridge.setting);
      if (settings.contains(bridge.setting)) linked.insert(bridge.batch);
    }
  }
  for (const auto& [name, batch] : batches) {
    if (linked.contains(batch)) continue;
    throw InputError(
        "--correct-batch: batch \"{}\" shares no condition and time with the first, so its effect "
        "cannot be told from that of its treatments",
        name);
  }
}

/// Least squares for log value = setting + batch, by backfitting. The effects have mean zero.
std::vector<double> batch_effects(std::span<const Bridge> bridges, std::size_t batches,
                                  std::size_t signal) {
  constexpr int max_rounds = 1000;
  constexpr double tolerance = 1e-12;
  std::vector<double> logs;
  for (const Bridge& b : bridges) logs.push_back(log_or_missing(b.record->sample.values[signal]));
  const auto refit = [&](std::vector<double>& effects, auto own, const auto& others, auto other) {
    std::vector<double> sum(effects.size());
    std::vector<double> count(effects.size());
    for (std::size_t i = 0; i < logs.size(); ++i) {
      if (is_missing(logs[i])) continue;
      sum[bridges[i].*own] += logs[i] - others[bridges[i].*other];
      ++count[bridges[i].*own];
    }
    double change = 0;
    for (std::size_t k = 0; k < effects.size(); ++k) {
      if (count[k] == 0) continue;
      change = std::max(change, std::abs(effects[k] - sum[k] / count[k]));
      effects[k] = sum[k] / count[k];
    }
    return change;
  };
  std::vector<double> levels(bridges.back().setting + 1);
  std::vector<double> effects(batches);
  for (int round = 0; round < max_rounds; ++round) {
    refit(levels, &Bridge::setting, effects, &Bridge::batch);
    if (refit(effects, &Bridge::batch, levels, &Bridge::setting) < tolerance) break;
  }
  const double centre = mean(effects);
  for (double& effect : effects) effect -= centre;
  return effects;
}

}  // namespace

void correct_loading(Records& records) {
  // With fewer, the median follows the signals that respond and removes the response itself.
  constexpr std::size_t min_signals = 10;
  require_intensities(records, "--correct-loading");
  const std::size_t signals = records.signals.size();
  if (signals < min_signals) {
    throw InputError("--correct-loading needs at least {} signals, not {}", min_signals, signals);
  }
  std::vector<double> typical;
  for (std::size_t s = 0; s < signals; ++s) {
    std::vector<double> logs;
    logs.reserve(records.items.size());
    for (const Record& record : records.items) {
      logs.push_back(log_or_missing(record.sample.values[s]));
    }
    typical.push_back(median(std::move(logs)));
  }
  for (Record& record : records.items) {
    std::vector<double> ratios;
    for (std::size_t s = 0; s < signals; ++s) {
      const double ratio = log_or_missing(record.sample.values[s]) - typical[s];
      if (!is_missing(ratio)) ratios.push_back(ratio);
    }
    if (2 * ratios.size() < min_signals) continue;
    const double loading = std::exp(median(std::move(ratios)));
    for (double& value : record.sample.values) value /= loading;
  }
}

void correct_batches(Records& records) {
  require_intensities(records, "--correct-batch");
  std::map<std::string, std::size_t> batches;
  for (const Record& record : records.items) batches.try_emplace(record.batch, batches.size());
  if (batches.size() < 2) return;
  const std::vector<Bridge> bridges = find_bridges(records, batches);
  require_linked(bridges, batches);
  for (std::size_t s = 0; s < records.signals.size(); ++s) {
    const std::vector<double> effects = batch_effects(bridges, batches.size(), s);
    for (Record& record : records.items) {
      record.sample.values[s] /= std::exp(effects[batches[record.batch]]);
    }
  }
}

}  // namespace sigweave::data
