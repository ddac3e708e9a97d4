#include "report/figures/readings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/text.hpp"
#include "data/treatments.hpp"
#include "report/wording.hpp"

namespace sigweave::report {

Readings Measured::readings(std::size_t experiment, std::size_t signal) const {
  Readings found;
  const std::vector<data::Sample>& samples = data.experiments[experiment].samples;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const bool counts = !std::ranges::contains(outliers, data::Place{experiment, i, signal});
    (counts ? found.xs : found.discounted_xs).push_back(samples[i].time);
    (counts ? found.ys : found.discounted_ys).push_back(samples[i].values[signal]);
  }
  return found;
}

void add_outliers(Section& section, const Measured& measured, const std::string& note) {
  constexpr std::size_t most = 2000;
  const data::Dataset& data = measured.data;
  const std::vector<bool> repeated = data.repeated_baselines();
  Rows rows{{"Signal", "Condition", "Time", "Reading"}};
  for (const auto [e, i, signal] : measured.outliers) {
    const data::Sample& sample = data.experiments[e].samples[i];
    if (sample.time == 0 && repeated[e]) continue;
    rows.push_back({data.signals[signal],
                    data::condition_name(data.treatments, data.experiments[e].doses, data),
                    fmt::format("{:g}", sample.time), number(sample.values[signal])});
  }
  if (rows.size() == 1) return;
  section.heading(data::counted(rows.size() - 1, "discounted outlier"));
  section.paragraph(note +
                    (rows.size() > most ? " sigweave inspect lists those that are not here." : ""));
  rows.resize(std::min(rows.size(), most));
  section.table(rows);
}

}  // namespace sigweave::report
