#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "base/statistics.hpp"

namespace sigweave::evaluate {

/// Linear between the nearest times at which `value_of` an entry is not missing, and level beyond
/// the first and the last.
template <class Entry>
double interpolated(const std::map<double, Entry>& by_time, double time, const auto& value_of) {
  const auto is_read = [&](const auto& entry) { return !is_missing(value_of(entry.second)); };
  const auto start = by_time.lower_bound(time);
  const auto after = std::find_if(start, by_time.end(), is_read);
  if (after != by_time.end() && after->first == time) return value_of(after->second);
  const auto before = std::find_if(std::make_reverse_iterator(start), by_time.rend(), is_read);
  if (after == by_time.end()) return before == by_time.rend() ? missing : value_of(before->second);
  if (before == by_time.rend()) return value_of(after->second);
  return std::lerp(value_of(before->second), value_of(after->second),
                   (time - before->first) / (after->first - before->first));
}

}  // namespace sigweave::evaluate
