#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ode/grid/grid.hpp"
#include "ode/simulate.hpp"

namespace sigweave::ode {

/// Which of `count` courses to check a `Sketch` on: none when CVODE may as well do them all.
std::vector<std::size_t> sketch_sample(std::size_t count);

/// Simulates one model on thousands of like courses, for a ranking. It uses the grid, made as fine
/// as CVODE shows to be needed on a sample of them.
class Sketch {
 public:
  Sketch() = default;
  /// `tolerances` bound the root mean square error of the first nodes over the sample.
  Sketch(Model model, std::vector<Course> sample, std::span<const double> tolerances);

  /// As `simulate`, which it calls if no grid met the tolerances, or if the courses have times
  /// that the sample lacked.
  std::optional<Matrix> operator()(std::span<const Course> courses) const;

 private:
  bool covers(const Course& course) const;
  /// The interval at whose end a time is read.
  std::size_t interval_at(double time) const;
  Matrix on_grid(std::span<const Course> courses, const std::vector<Interval>& intervals) const;

  Model model_;
  /// When each interval ends. The start of each later phase stands twice.
  std::vector<double> knots_;
  /// Empty when there is no grid.
  std::vector<Interval> intervals_;
};

}  // namespace sigweave::ode
