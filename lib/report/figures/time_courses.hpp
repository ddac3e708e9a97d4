#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "report/figures/curve_look.hpp"
#include "seldom/contrasts.hpp"

namespace sigweave::report {

/// An ensemble's predictions of some trials against their controls, ready to draw signal by signal.
class TimeCourses {
 public:
  /// `measured` has an experiment a trial. `ensemble` must outlive this.
  TimeCourses(const seldom::Ensemble& ensemble, const seldom::Plan& plan,
              std::optional<Measured> measured, Units units);

  /// A row for each set of stimuli. `id` is unique in the page.
  Picture picture(std::size_t signal, const std::string& id) const;
  /// Says what a control is, and which trials are left out.
  std::string note() const;
  /// "Of the stimuli, EGF moves it most: …", and the same of the drugs.
  std::string responses(std::size_t signal) const;
  /// For each signal, how far anything moves it at most, as a share of its range.
  Numbers response_sizes() const;

 private:
  /// The trials with one set of stimuli.
  struct Row {
    std::string title;
    std::vector<std::size_t> trials;
  };

  void arrange_rows();
  std::string name_of(const Numbers& doses) const;
  Readings readings(std::size_t trial, std::size_t signal) const;
  Axis axis_of(std::size_t signal) const;
  void draw(Plot& plot, std::size_t trial, std::size_t signal) const;
  void add_courses(Picture& picture, std::size_t signal, const std::string& id) const;
  void add_end_points(Picture& picture, std::size_t signal) const;

  const seldom::Ensemble& ensemble_;
  std::optional<Measured> measured_;
  Units units_;
  /// Set if the trials have just one time after zero, which leaves no course to draw.
  std::optional<double> only_time_;
  Axis time_axis_;
  seldom::Contrasts contrasts_;
  /// Of the trials that are drawn: their treatments beside the row's, and the experiments that are
  /// their controls.
  std::vector<std::string> titles_;
  std::vector<std::optional<std::size_t>> measured_controls_;
  std::vector<Row> rows_;
};

}  // namespace sigweave::report
