#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ode/grid/grid.hpp"
#include "ode/simulate.hpp"

namespace sigweave::ode {

/// Which of `count` courses to check a `Sketch` on: none when CVODE may as well do them all.
std::vector<std::size_t> sketch_sample(std::size_t count);

/// A sketch is right on average, and may be off for one course, so CVODE redoes those that lead a
/// ranking. This calls confirm(items) on the first items of rank(), which may then change, until
/// the first `leaders` have all been confirmed.
void confirm_leaders(std::size_t leaders, const std::function<std::vector<std::size_t>()>& rank,
                     const std::function<void(std::span<const std::size_t>)>& confirm);

/// Simulates one model on thousands of like courses, for a ranking. It uses the grid, made as fine
/// as CVODE shows to be needed on a sample of them.
class Sketch {
 public:
  Sketch() = default;
  /// `tolerances` are the aim for the root mean square error of the first nodes over the sample.
  /// Without a sample there is no grid.
  Sketch(Model model, std::span<const Course> sample, std::span<const double> tolerances);

  /// As `simulate`, which it calls if no grid came near the tolerances, or if the courses have
  /// times that the sample lacked.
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
