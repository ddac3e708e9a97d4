#include "report/figures/line_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/clustering.hpp"
#include "base/statistics.hpp"
#include "report/wording.hpp"

namespace sigweave::report {
namespace {

constexpr std::string_view absent_fill = "#CCCCCC";

std::string fill_of(double share) {
  if (is_missing(share)) return std::string(absent_fill);
  return colour::tint(share < 0 ? colour::vermilion : colour::blue,
                      0.85 * std::min(std::abs(share), 1.0));
}

}  // namespace

std::size_t LineMap::drawn(std::size_t lines) const {
  return std::min(rows.size(), std::clamp<std::size_t>(most_heat_cells / lines, 10, 100));
}

Picture LineMap::picture(std::span<const std::string> lines) const {
  Matrix by_row(drawn(lines.size()), lines.size()), by_line(by_row.columns(), by_row.rows());
  for (std::size_t r = 0; r < by_row.rows(); ++r) {
    double largest = 0;
    for (const double value : rows[r].values) largest = std::fmax(largest, std::abs(value));
    const double unit = full > 0 ? full : largest > 0 ? largest : 1;
    for (std::size_t l = 0; l < lines.size(); ++l)
      by_row(r, l) = by_line(l, r) = rows[r].values[l] / unit;
  }
  const std::vector<std::size_t> columns = clustered_order(by_line);
  HeatMap map{row_title, "cell line"};
  for (const std::size_t l : columns) map.columns.push_back(lines[l]);
  for (const std::size_t r : clustered_order(by_row)) {
    const LineRow& row = rows[r];
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const std::size_t l = columns[c];
      map.cells.push_back({map.rows.size(),
                           c,
                           {fill_of(by_row(r, l)), !row.marked.empty() && row.marked[l] ? "•" : ""},
                           fmt::format("{} in {}: {}", row.name, lines[l], number(row.values[l]))});
    }
    map.rows.push_back(row.name);
  }
  const std::string level = full > 0 ? number(full) : "the row's largest";
  std::vector<Key> keys{{swatch(fill_of(1)), fmt::format("{}: {}", positive, level)},
                        {swatch(fill_of(0.5)), "half that"},
                        {swatch(fill_of(0)), "none"}};
  if (!negative.empty()) keys.push_back({swatch(fill_of(-1)), negative});
  if (std::ranges::any_of(by_row.flat(), is_missing))
    keys.push_back({swatch(absent_fill), "not known"});
  if (!mark.empty()) keys.push_back({Style::dots(colour::ink, 4), mark});
  Picture picture;
  picture.legend(keys);
  picture.add(map.svg());
  return picture;
}

}  // namespace sigweave::report
