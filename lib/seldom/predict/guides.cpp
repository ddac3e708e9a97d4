#include "seldom/predict/guides.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/statistics.hpp"

namespace sigweave::seldom {
namespace {

/// `data` must have all of the guide's conditions.
smooth::Design design_of(const Guide& guide, const data::Dataset& data) {
  const DoseLevels level(data);
  smooth::Design design{stimuli_of(data), guide.doses};
  for (std::size_t c = 0; c < guide.doses.rows(); ++c) {
    for (std::size_t t = 0; t < level.size(); ++t)
      design.levels(c, t) = level(t, guide.doses(c, t));
  }
  return design;
}

}  // namespace

Guides::Guides(std::span<const Ensemble> lines) : lines_(lines) {
  if (lines.size() == 1) return;
  std::map<std::vector<double>, std::size_t> conditions;
  std::set<double> times;
  for (const Ensemble& line : lines) {
    const Observations& observed =
        observed_.emplace_back(observe(sound_readings(line.data, line.frame), line.frame.scales));
    data_.push_back(observed.means);
    times.insert(observed.times.begin(), observed.times.end());
    std::vector<std::size_t>& own = conditions_.emplace_back();
    for (const data::Experiment& experiment : line.data.experiments)
      own.push_back(conditions.try_emplace(experiment.doses, conditions.size()).first->second);
  }
  outline_.times.assign(times.upper_bound(0), times.end());
  outline_.doses = Matrix(conditions.size(), lines.front().data.treatments.size());
  for (const auto& [doses, row] : conditions)
    std::ranges::copy(doses, outline_.doses.row(row).begin());
  peers_.emplace(design_of(outline_, with_guided_conditions(lines.front().data, outline_)),
                 outline_.times, tables_of(data_, {}));
}

smooth::Tables Guides::tables_of(const Mechanisms& values, std::optional<std::size_t> bag) const {
  const std::vector<double>& times = outline_.times;
  smooth::Tables tables(lines_.size(), Matrix(outline_.doses.rows() * times.size(),
                                              lines_.front().frame.signals(), missing));
  for (std::size_t l = 0; l < lines_.size(); ++l) {
    const Observations& observed = observed_[l];
    for (std::size_t e = 0; e < observed.experiments(); ++e) {
      if (bag && lines_[l].frame.bags[*bag].left_out[e]) continue;
      for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row) {
        const auto rank = std::ranges::lower_bound(times, observed.times[row]) - times.begin();
        for (std::size_t s = 0; observed.times[row] > 0 && s < tables[l].columns(); ++s) {
          if (observed.counts(row, s) > 0)
            tables[l](conditions_[l][e] * times.size() + rank, s) = values[l](row, s);
        }
      }
    }
  }
  return tables;
}

std::vector<std::vector<Guide>> Guides::operator()(std::span<const Mechanisms> sets,
                                                   std::optional<std::size_t> bag) const {
  std::vector guides(sets.size(), std::vector(lines_.size(), outline_));
  if (!peers_) return guides;
  std::vector<smooth::Tables> mechanisms;
  for (const Mechanisms& set : sets) mechanisms.push_back(tables_of(set, bag));
  const smooth::Peers::Expectations expected = peers_->expect(tables_of(data_, bag), mechanisms);
  for (std::size_t k = 0; k < sets.size(); ++k) {
    for (std::size_t l = 0; l < lines_.size(); ++l) {
      guides[k][l].data = expected.data[l];
      guides[k][l].mechanism = expected.others[k][l];
      guides[k][l].doubt = expected.doubt[l];
    }
  }
  return guides;
}

data::Dataset with_guided_conditions(data::Dataset data, const Guide& guide) {
  std::set<std::vector<double>> own;
  for (const data::Experiment& experiment : data.experiments) own.insert(experiment.doses);
  const data::Sample blank{data.times().back(), std::vector(data.signals.size(), missing)};
  for (std::size_t c = 0; c < guide.doses.rows(); ++c) {
    std::vector doses(guide.doses.row(c).begin(), guide.doses.row(c).end());
    if (!own.contains(doses))
      data.experiments.push_back({std::move(doses), {blank}, data::TimeZero::absent});
  }
  return data;
}

GuideReader::GuideReader(const Guide& guide, const data::Dataset& data, double first_time)
    : guide_(guide),
      design_(design_of(guide, data)),
      signals_(data.signals.size()),
      first_time_(first_time),
      has_start_(data.times().front() == 0) {}

Matrix GuideReader::operator()(const Matrix& table, const Places& places) const {
  Matrix values(places.cells.size(), signals_);
  if (guide_.empty() || places.cells.empty()) return values;
  const Matrix shares = smooth::interpolation(design_, places.levels);
  const std::vector<double>& times = guide_.times;
  for (std::size_t cell = 0; cell < values.rows(); ++cell) {
    const auto [place, asked] = places.cells[cell];
    const double arrived = has_start_ ? std::min(asked / first_time_, 1.0) : 1;
    const double time = std::clamp(asked, first_time_, times.back());
    const std::size_t after = std::ranges::lower_bound(times, time) - times.begin();
    const std::size_t before = after > 0 ? after - 1 : 0;
    const double back = after > 0 ? (times[after] - time) / (times[after] - times[before]) : 0;
    for (std::size_t c = 0, first = 0; c < shares.columns(); ++c, first += times.size()) {
      constexpr double negligible = 1e-6;
      for (std::size_t s = 0; std::abs(shares(place, c)) > negligible && s < signals_; ++s) {
        values(cell, s) += arrived * shares(place, c) *
                           std::lerp(table(first + after, s), table(first + before, s), back);
      }
    }
  }
  return values;
}

}  // namespace sigweave::seldom
