#include "seldom/readouts/line_scales.hpp"

#include <algorithm>
#include <map>

#include "base/statistics.hpp"
#include "seldom/observations.hpp"
#include "seldom/readouts/scaling.hpp"

namespace sigweave::seldom {
namespace {

/// A replicate mean of one signal, through its link.
struct Entry {
  std::size_t line;
  /// Its doses and time, as a number that all lines share.
  std::size_t cell;
  double value;
};

/// Fits value = level of the line + level of the cell, by turns. The levels' mean is near zero.
std::vector<double> line_levels(std::span<const Entry> entries, std::size_t lines,
                                std::size_t cells) {
  constexpr int turns = 30;
  std::vector<double> of_lines(lines), of_cells(cells);
  const auto update = [&](std::vector<double>& levels, std::size_t Entry::* place) {
    std::vector<double> sums(levels.size()), counts(sums);
    for (const Entry& entry : entries) {
      sums[entry.*place] += entry.value - of_lines[entry.line] - of_cells[entry.cell];
      ++counts[entry.*place];
    }
    for (std::size_t i = 0; i < levels.size(); ++i) levels[i] += sums[i] / counts[i];
  };
  for (int turn = 0; turn < turns; ++turn) {
    update(of_lines, &Entry::line);
    update(of_cells, &Entry::cell);
  }
  const double centre = mean(of_lines);
  for (double& level : of_lines) level -= centre;
  return of_lines;
}

}  // namespace

std::vector<std::vector<Scale>> agreed_links(std::span<const data::Dataset> lines,
                                             ScaleChoice choice) {
  std::vector<std::vector<Scale>> links;
  for (const data::Dataset& line : lines) links.push_back(plain_links(line, choice));
  for (std::size_t s = 0; s < links.front().size(); ++s) {
    int lead = 0;
    for (std::size_t l = 0; l < lines.size(); ++l) {
      if (!lines[l].measured_values(s).empty()) lead += links[l][s].log ? 1 : -1;
    }
    for (std::size_t l = 0; l < lines.size(); ++l)
      links[l][s] = lead > 0 ? log_link(lines[l].measured_values(s)) : Scale();
  }
  return links;
}

std::vector<Scale> align_scales(std::span<const data::Dataset> lines,
                                std::span<std::vector<Scale>> scales,
                                const Recipe::Readouts& recipe) {
  std::vector<Scale> common(scales.front().size());
  std::vector<std::vector<Entry>> entries(common.size());
  std::map<std::pair<std::vector<double>, double>, std::size_t> cells;
  for (std::size_t l = 0; l < lines.size(); ++l) {
    for (Scale& scale : scales[l]) scale.origin = 0, scale.span = 1;
    const Observations observed = observe(lines[l], scales[l]);
    for (std::size_t e = 0; e < observed.experiments(); ++e) {
      for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row) {
        const std::size_t cell =
            cells.try_emplace({lines[l].experiments[e].doses, observed.times[row]}, cells.size())
                .first->second;
        for (std::size_t s = 0; s < common.size(); ++s) {
          if (observed.counts(row, s) > 0) entries[s].push_back({l, cell, observed.means(row, s)});
        }
      }
    }
  }
  // Fold changes have had their levels taken out.
  const bool has_levels = !std::ranges::all_of(
      lines, [](const data::Dataset& line) { return defined_control(line).has_value(); });
  for (std::size_t s = 0; s < common.size(); ++s) {
    std::vector<double> levels = line_levels(entries[s], lines.size(), cells.size()), values;
    for (double& level : levels) level *= has_levels ? 1 : 0;  // that of an unread line is missing
    for (const Entry& entry : entries[s]) values.push_back(entry.value - levels[entry.line]);
    common[s].log = scales.front()[s].log;
    fit_range(common[s], values, recipe);
    for (std::size_t l = 0; l < lines.size(); ++l) {
      scales[l][s].origin = common[s].origin + levels[l];
      scales[l][s].span = common[s].span;
    }
  }
  return common;
}

}  // namespace sigweave::seldom
