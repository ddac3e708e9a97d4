#include "smooth/surface.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "smooth/kernel.hpp"
#include "smooth/modes.hpp"

namespace sigweave::smooth {
namespace {

/// Fills the gaps in experiments x times: the mean course, plus the experiment's own departure from
/// it at its nearest readings.
void fill_courses(Matrix& courses, std::span<const double> times) {
  std::vector<double> usual(times.size());
  for (std::size_t t = 0; t < times.size(); ++t) usual[t] = mean(courses.column(t));
  if (!fill_gaps(usual, times)) std::ranges::fill(usual, 0);
  for (std::size_t e = 0; e < courses.rows(); ++e) {
    const std::span<double> course = courses.row(e);
    std::ranges::transform(course, usual, course.begin(), std::minus());
    if (!fill_gaps(course, times)) std::ranges::fill(course, 0);
    std::ranges::transform(course, usual, course.begin(), std::plus());
  }
}

}  // namespace

Surface::Surface(Design design, std::span<const Cell> cells, const Matrix& values,
                 const Matrix& counts)
    : design_(std::move(design)) {
  std::set<double> distinct;
  for (const Cell& cell : cells) distinct.insert(cell.time);
  times_.assign(distinct.begin(), distinct.end());
  const std::size_t experiments = design_.levels.rows(), signals = values.columns();
  const std::size_t modes = mode_count(times_);
  outputs_ = {modes, Matrix(signals * modes, experiments), Matrix(signals, experiments)};
  std::vector<std::vector<double>> basis(times_.size());
  std::ranges::transform(times_, basis.begin(),
                         [&](double time) { return modes_at(times_, time); });

  for (std::size_t s = 0; s < signals; ++s) {
    Matrix courses(experiments, times_.size(), missing);
    for (std::size_t c = 0; c < cells.size(); ++c) {
      if (counts(c, s) == 0 || is_missing(values(c, s))) continue;
      const auto rank = std::ranges::lower_bound(times_, cells[c].time) - times_.begin();
      courses(cells[c].experiment, rank) = values(c, s);
      outputs_.counts(s, cells[c].experiment) += counts(c, s) / times_.size();
    }
    has_values_.push_back(!std::ranges::all_of(courses.flat(), is_missing));
    fill_courses(courses, times_);
    centres_.push_back(mean(courses.flat()));
    sizes_.push_back(std::sqrt(std::fmax(variance(courses.flat()), 0)));
    // A constant must not tell the other signals that there is no noise.
    if (!(sizes_[s] > 1e-9)) {
      std::ranges::fill(outputs_.counts.row(s), 0);
      continue;
    }
    for (std::size_t e = 0; e < experiments; ++e) {
      for (std::size_t t = 0; t < times_.size(); ++t) {
        for (std::size_t m = 0; m < modes; ++m)
          outputs_.values(s * modes + m, e) +=
              basis[t][m] * (courses(e, t) - centres_[s]) / sizes_[s];
      }
    }
  }
}

bool Surface::takes(const Weights& weights) const {
  return weights.terms.rows() == outputs_.values.rows() && weights.terms.columns() == term_count &&
         weights.relevance.rows() == sizes_.size() &&
         weights.relevance.columns() == design_.is_stimulus.size();
}

std::vector<double> Surface::noise(const Weights& weights) const {
  std::vector<double> sds(sizes_.size());
  for (std::size_t s = 0; s < sds.size(); ++s) {
    sds[s] = sizes_[s] * std::sqrt(weights.terms(s * outputs_.modes, noise_term));
  }
  return sds;
}

Moments Surface::at(const Weights& weights, const Matrix& levels,
                    std::span<const Cell> cells) const {
  const Moments by_mode = condition(design_, outputs_, weights, levels);
  Moments moments{Matrix(cells.size(), sizes_.size()), Matrix(cells.size(), sizes_.size())};
  for (std::size_t c = 0; c < cells.size(); ++c) {
    const std::vector<double> shares = modes_at(times_, cells[c].time);
    for (std::size_t s = 0, row = 0; s < sizes_.size(); ++s) {
      moments.mean(c, s) = centres_[s];
      for (const double share : shares) {
        moments.mean(c, s) += sizes_[s] * share * by_mode.mean(row, cells[c].experiment);
        moments.variance(c, s) +=
            square(sizes_[s] * share) * by_mode.variance(row++, cells[c].experiment);
      }
    }
  }
  return moments;
}

}  // namespace sigweave::smooth
