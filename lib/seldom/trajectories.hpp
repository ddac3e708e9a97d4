#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "ode/simulate.hpp"
#include "seldom/ensemble.hpp"
#include "seldom/plan.hpp"

namespace sigweave::seldom {

/// Five digits of a prediction stay right, even through a log scale.
inline constexpr ode::SolverOptions precise{1e-7};
/// The same for an error that sums many readings.
inline constexpr ode::SolverOptions fair{1e-5};
/// Enough for a residual or a plot.
inline constexpr ode::SolverOptions rough{1e-4};

/// Computes item(0) to item(count - 1) and returns them in order, on whatever cores there are.
/// A rank that only helps gets none back, and all that it derives from them is empty.
using Mapper = std::function<std::vector<Matrix>(std::size_t count,
                                                 const std::function<Matrix(std::size_t)>& item)>;
std::vector<Matrix> map_on_threads(std::size_t count,
                                   const std::function<Matrix(std::size_t)>& item);

/// One member's CVODE trajectories, in model units (see Frame::scales); NaN where CVODE fails.
Matrix simulate(const Ensemble& ensemble, const Member& member, const Plan& plan);

/// The trajectories of an ensemble's first members. One that CVODE fails on is NaN from there on.
class Trajectories {
 public:
  Trajectories(const Ensemble& ensemble, const Plan& plan, std::size_t members,
               const ode::SolverOptions& solver, const Mapper& map);

  bool empty() const { return runs_.empty(); }
  /// How many members CVODE failed on somewhere.
  std::size_t failures() const;
  /// The same at some of the rows.
  Trajectories of_rows(std::span<const std::size_t> rows) const;
  /// Rows x signals, a member.
  const std::vector<Matrix>& runs() const { return runs_; }
  /// A value a member.
  std::vector<double> at(std::size_t row, std::size_t signal) const;
  /// Rows x signals: one statistic of the members' values.
  Matrix summary(const std::function<double(std::vector<double>)>& statistic) const;

 private:
  Trajectories() = default;

  std::vector<Matrix> runs_;
};

}  // namespace sigweave::seldom
