#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sigweave::data {

/// `factor` times the base, which is "min", "µM", "ng/ml", or a unit that converts to no other.
struct Unit {
  std::string base;
  double factor = 1;
};

std::optional<Unit> time_unit(std::string_view text);
std::optional<Unit> dose_unit(std::string_view text);

/// Between units of one base. It is rounded, so that 100 nM equals 0.1 µM.
double converted(double value, const Unit& from, const Unit& to);

/// "0.1 uM" in its parts; the unit may be empty.
struct Quantity {
  std::string number;
  std::string unit;
};
/// None unless the text starts with a number.
std::optional<Quantity> split_quantity(std::string_view text);

}  // namespace sigweave::data
