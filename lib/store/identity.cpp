#include "store/identity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/statistics.hpp"

namespace sigweave::store {
namespace {

using Difference = std::optional<std::string>;

std::string changed(std::string_view name, const std::string& before, const std::string& now) {
  constexpr std::size_t longest = 60;
  if (before.size() > longest || now.size() > longest) return fmt::format("{} differs", name);
  return fmt::format("{} is '{}', not '{}'", name, now, before);
}

Difference compare_readings(const data::Dataset& before, const data::Dataset& now,
                            std::size_t experiment) {
  const data::Experiment& old = before.experiments[experiment];
  const data::Experiment& current = now.experiments[experiment];
  if (old.line != current.line || old.doses != current.doses ||
      !std::ranges::equal(old.samples, current.samples, {}, &data::Sample::time,
                          &data::Sample::time)) {
    return fmt::format("the data's experiment {} has other doses or times", experiment + 1);
  }
  for (std::size_t sample = 0; sample < old.samples.size(); ++sample) {
    for (std::size_t signal = 0; signal < now.signals.size(); ++signal) {
      const double was = old.samples[sample].values[signal];
      const double is = current.samples[sample].values[signal];
      if (was == is || (is_missing(was) && is_missing(is))) continue;
      return fmt::format("in the data, {} at time {} of experiment {} is {}, not {}",
                         now.signals[signal], old.samples[sample].time, experiment + 1, is, was);
    }
  }
  return std::nullopt;
}

Difference compare_data(const data::Dataset& before, const data::Dataset& now) {
  if (before.cell_line != now.cell_line) {
    return changed("the data's cell line", before.cell_line, now.cell_line);
  }
  if (before.lines != now.lines) return "the data have other cell lines";
  if (before.signals != now.signals) return "the data have other signals";
  const std::vector<data::Site> old_sites = before.signal_sites(), sites = now.signal_sites();
  for (std::size_t s = 0; s < sites.size(); ++s) {
    if (old_sites[s] != sites[s]) return fmt::format("--signals differs for {}", now.signals[s]);
  }
  if (before.treatments.size() != now.treatments.size()) return "the data have other treatments";
  const auto [old, current] = std::ranges::mismatch(before.treatments, now.treatments);
  if (current != now.treatments.end()) {
    return fmt::format("the data's treatment {} has another name, kind or target", current->name);
  }
  if (before.experiments.size() != now.experiments.size()) {
    return fmt::format("the data have {} experiments, not {}", now.experiments.size(),
                       before.experiments.size());
  }
  for (std::size_t experiment = 0; experiment < now.experiments.size(); ++experiment) {
    if (Difference found = compare_readings(before, now, experiment)) return found;
  }
  return std::nullopt;
}

}  // namespace

std::string Identity::setting(std::string_view name) const {
  const auto found = std::ranges::find(settings, name, &NamedValue::name);
  return found == settings.end() ? "" : found->value;
}

Difference difference(const Identity& before, const Identity& now) {
  if (before.method != now.method) return changed("the method", before.method, now.method);
  if (before.program_version != now.program_version) {
    return changed("sigweave's version", before.program_version, now.program_version);
  }
  if (Difference found = compare_data(before.data, now.data)) return found;
  for (const Identity* side : {&now, &before}) {
    for (const auto& [name, value] : side->settings) {
      if (before.setting(name) != now.setting(name)) {
        return changed(name, before.setting(name), now.setting(name));
      }
    }
  }
  const auto stored = [](const data::Edge& edge) {
    return std::tie(edge.source, edge.target, edge.sign, edge.score, edge.gate);
  };
  if (std::ranges::equal(before.known_edges, now.known_edges, {}, stored, stored))
    return std::nullopt;
  return now.setting("network").empty() ? "prior differs" : "network differs";
}

}  // namespace sigweave::store
