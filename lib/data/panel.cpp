#include "data/panel.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/portable_names.hpp"
#include "data/text.hpp"
#include "data/treatments.hpp"

namespace sigweave::data {
namespace {

/// For each of the line's treatments, its place in the panel.
std::vector<std::size_t> add_treatments(Dataset& panel, const Dataset& line) {
  std::vector<std::size_t> places;
  for (const Treatment& treatment : line.treatments) {
    places.push_back(
        find_treatment(panel.treatments, treatment.name).value_or(panel.treatments.size()));
    if (places.back() == panel.treatments.size()) panel.treatments.push_back(treatment);
    Treatment& known = panel.treatments[places.back()];
    if (known.kind != treatment.kind) {
      throw InputError("{} has {}, where an earlier line has {}", line.cell_line,
                       heading_of(treatment), heading_of(known));
    }
  }
  return places;
}

/// Starting from the first line's signals, takes in every line that reads one of those known.
void require_joined(const Dataset& panel) {
  std::vector<std::vector<bool>> reads(panel.lines.size(), std::vector<bool>(panel.signals.size()));
  for (const Experiment& experiment : panel.experiments) {
    for (const Sample& sample : experiment.samples) {
      for (std::size_t s = 0; s < sample.values.size(); ++s) {
        if (!is_missing(sample.values[s])) reads[experiment.line][s] = true;
      }
    }
  }
  std::vector<bool> known = reads.front();
  const auto joins = [&](const std::string& name) {
    const std::vector<bool>& own = reads[index_of(panel.lines, name).value_or(0)];
    const auto is_apart = [](bool a, bool b) { return !(a && b); };
    if (std::ranges::equal(own, known, is_apart)) return false;
    std::transform(own.begin(), own.end(), known.begin(), known.begin(), std::logical_or());
    return true;
  };
  std::vector<std::string> apart = panel.lines;
  while (std::erase_if(apart, joins) > 0) {
  }
  if (!apart.empty()) {
    throw InputError("the cell lines {} and {} have no signal in common, so they are no panel",
                     panel.lines.front(), listed(apart));
  }
}

}  // namespace

void spread(std::vector<double>& values, std::span<const std::size_t> places, std::size_t size,
            double absent) {
  std::vector<double> wide(size, absent);
  for (std::size_t i = 0; i < places.size(); ++i) wide[places[i]] = values[i];
  values = std::move(wide);
}

Dataset join_lines(std::vector<Dataset> lines) {
  if (lines.size() == 1) return std::move(lines.front());
  Dataset panel{.signals = lines.front().signals, .sites = lines.front().sites};
  std::vector<std::vector<std::size_t>> treatments;
  for (const Dataset& line : lines) {
    if (const auto twin = find_line(panel.lines, line.cell_line)) {
      throw InputError(
          "two cell lines have the one name {}; give each its own in a cell-line column",
          panel.lines[*twin]);
    }
    panel.lines.push_back(line.cell_line);
    treatments.push_back(add_treatments(panel, line));
  }
  for (std::size_t l = 0; l < lines.size(); ++l) {
    for (Experiment& experiment : lines[l].experiments) {
      experiment.line = l;
      spread(experiment.doses, treatments[l], panel.treatments.size(), 0);
      panel.experiments.push_back(std::move(experiment));
    }
  }
  require_joined(panel);
  return panel;
}

std::vector<Dataset> split_lines(const Dataset& panel) {
  if (!panel.is_panel()) return {panel};
  Dataset bare = panel;
  bare.lines.clear();
  std::vector<Experiment> experiments = std::exchange(bare.experiments, {});
  std::vector<Dataset> lines(panel.lines.size(), bare);
  for (std::size_t l = 0; l < lines.size(); ++l) lines[l].cell_line = panel.lines[l];
  for (Experiment& experiment : experiments)
    lines[std::exchange(experiment.line, 0)].experiments.push_back(std::move(experiment));
  return lines;
}

std::vector<std::string> lines_of(const Dataset& data) {
  return data.is_panel() ? data.lines : std::vector{data.cell_line};
}

std::optional<std::size_t> find_line(std::span<const std::string> lines, std::string_view name) {
  if (const auto exact = index_of(lines, name)) return exact;
  const auto alike = std::ranges::find_if(
      lines, [&](const std::string& line) { return same_cell_line(line, name); });
  if (alike == lines.end()) return std::nullopt;
  return alike - lines.begin();
}

}  // namespace sigweave::data
