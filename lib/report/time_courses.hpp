#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/panel.hpp"
#include "seldom/forecast.hpp"

namespace sigweave::report {

/// An ensemble's curves for some trials, ready to draw signal by signal.
class TimeCourses {
 public:
  /// The same trials without their inhibitors.
  enum class Controls { none, drawn };

  /// Predicts `plan` at its own times and some between them. `measured` has an experiment a trial,
  /// or none; it and `ensemble` must outlive this.
  TimeCourses(const seldom::Ensemble& ensemble, seldom::Plan plan, Controls controls,
              const data::Dataset* measured);

  /// A panel a trial, for the first `most_panels`.
  std::string svg(std::size_t signal) const;
  static constexpr std::size_t most_panels = 72;
  std::size_t trials() const { return trials_; }

  /// For each signal, how far the inhibitors move it at most, in model units.
  Numbers inhibitor_effects() const;

 private:
  void add_controls();
  Numbers curve(const Matrix& values, std::size_t trial, std::size_t signal) const;
  Numbers readings(std::size_t trial, std::size_t signal) const;
  Axis value_axis(std::size_t signal) const;

  const seldom::Ensemble& ensemble_;
  const data::Dataset* measured_;
  seldom::Plan plan_;
  std::size_t trials_;
  Axis time_axis_;
  /// Of the trials that have panels.
  std::vector<std::string> titles_;
  std::vector<std::size_t> order_;
  std::size_t columns_ = 0;
  /// For each trial, the trial of the plan that lacks its inhibitors; itself if it has none.
  std::vector<std::size_t> controls_;
  std::vector<std::size_t> first_row_;
  seldom::Forecast forecast_;
};

}  // namespace sigweave::report
