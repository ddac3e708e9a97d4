#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "data/outliers.hpp"
#include "report/draw/plot.hpp"
#include "report/page.hpp"

// Measurements on plots, and those that a run set aside.
namespace sigweave::report {

/// Points, with the discounted ones apart.
struct Readings {
  Numbers xs, ys;
  Numbers discounted_xs, discounted_ys;
};

/// Data, which must outlive this, with the readings that were discounted.
struct Measured {
  const data::Dataset& data;
  std::span<const data::Place> outliers = {};

  /// Over time.
  Readings readings(std::size_t experiment, std::size_t signal) const;
};

/// A table of the outliers under `note`, if there are any.
void add_outliers(Section& section, const Measured& measured, const std::string& note);

}  // namespace sigweave::report
