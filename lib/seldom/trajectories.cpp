#include "seldom/trajectories.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "seldom/courses.hpp"
#include "seldom/new_drugs.hpp"

namespace sigweave::seldom {
namespace {

Matrix simulate_courses(const Ensemble& ensemble, const Member& member, const Plan& plan,
                        const std::vector<ode::Course>& courses, const ode::SolverOptions& solver) {
  const Matrix states =
      ode::simulate_as_far_as_possible(with_new_drugs(ensemble, member, plan), courses, solver);
  Matrix signals(plan.rows(), ensemble.frame.signals());
  for (std::size_t row = 0; row < signals.rows(); ++row)
    std::ranges::copy(states.row(row).first(signals.columns()), signals.row(row).begin());
  return signals;
}

/// Such a drug would silently do nothing.
void refuse_unread_targets(const Frame& frame, const Plan& plan) {
  for (std::size_t t = frame.cues.size(); t < plan.treatments.size(); ++t) {
    if (!gives(plan, t)) continue;
    const data::Treatment& drug = plan.treatments[t];
    for (const std::string& target : drug.targets) {
      if (const auto source = frame.source_of(target); source && frame.is_unread(*source)) {
        throw InputError(
            "'{}' cannot be predicted: its target '{}' has no value in the training data",
            drug.name, target);
      }
    }
  }
}

}  // namespace

std::vector<Matrix> map_on_threads(std::size_t count,
                                   const std::function<Matrix(std::size_t)>& item) {
  return on_threads(count, item);
}

Matrix simulate(const Ensemble& ensemble, const Member& member, const Plan& plan) {
  return simulate_courses(ensemble, member, plan, courses_of(ensemble.data, ensemble.frame, plan),
                          {});
}

Trajectories::Trajectories(const Ensemble& ensemble, const Plan& plan, std::size_t members,
                           const ode::SolverOptions& solver, const Mapper& map) {
  if (!ensemble.constrained) refuse_unread_targets(ensemble.frame, plan);
  const std::vector<ode::Course> courses = courses_of(ensemble.data, ensemble.frame, plan);
  runs_ = map(std::min(members, ensemble.members.size()), [&](std::size_t m) {
    return simulate_courses(ensemble, ensemble.members[m], plan, courses, solver);
  });
}

std::size_t Trajectories::failures() const {
  return std::ranges::count_if(
      runs_, [](const Matrix& run) { return std::ranges::any_of(run.flat(), is_missing); });
}

Trajectories Trajectories::of_rows(std::span<const std::size_t> rows) const {
  Trajectories some;
  for (const Matrix& run : runs_) {
    Matrix& part = some.runs_.emplace_back(rows.size(), run.columns());
    for (std::size_t r = 0; r < rows.size(); ++r)
      std::ranges::copy(run.row(rows[r]), part.row(r).begin());
  }
  return some;
}

std::vector<double> Trajectories::at(std::size_t row, std::size_t signal) const {
  std::vector<double> values(runs_.size());
  for (std::size_t m = 0; m < runs_.size(); ++m) values[m] = runs_[m](row, signal);
  return values;
}

Matrix Trajectories::summary(const std::function<double(std::vector<double>)>& statistic) const {
  Matrix result = empty() ? Matrix() : runs_.front();
#pragma omp parallel for
  for (std::size_t row = 0; row < result.rows(); ++row) {
    for (std::size_t s = 0; s < result.columns(); ++s) result(row, s) = statistic(at(row, s));
  }
  return result;
}

}  // namespace sigweave::seldom
