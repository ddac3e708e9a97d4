#include "seldom/panel.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "data/nearest.hpp"
#include "data/panel.hpp"
#include "data/text.hpp"
#include "seldom/predict/guides.hpp"
#include "seldom/predict/out_of_bag.hpp"

namespace sigweave::seldom {

std::vector<Ensemble> split_lines(Ensemble panel) {
  std::vector<Ensemble> lines;
  if (!panel.data.is_panel()) {
    lines.push_back(std::move(panel));
    return lines;
  }
  for (data::Dataset& data : data::split_lines(panel.data)) {
    const std::size_t l = lines.size();
    Ensemble& line = lines.emplace_back(Ensemble{
        panel.recipe, std::move(data), std::move(panel.frame.lines[l]), {}, panel.constrained});
    line.known = panel.known;
    for (Member& member : panel.members) line.members.push_back(std::move(member.lines[l]));
    if (!panel.line_blends.empty()) line.blend = std::move(panel.line_blends[l]);
  }
  return lines;
}

std::vector<Ensemble> blended_lines(Ensemble panel) {
  std::vector<Ensemble> lines = split_lines(std::move(panel));
  if (lines.size() == 1 || lines.front().blend) return lines;
  std::vector<Blend> blends = learn_blends(lines);
  for (std::size_t l = 0; l < lines.size(); ++l) lines[l].blend = std::move(blends[l]);
  return lines;
}

std::size_t line_named(const data::Dataset& data, std::string_view name) {
  const std::vector<std::string> lines = data::lines_of(data);
  if (name.empty() && data.is_panel()) {
    throw InputError("the run is a panel of {} cell lines: {}. Choose one with --cell-line",
                     lines.size(), data::listed(lines, 100));
  }
  if (name.empty() || lines.front().empty()) return 0;
  if (const auto line = data::find_line(lines, name)) return *line;
  throw InputError("--cell-line {}: the run holds only {}", name,
                   data::listed_nearest(name, lines, 100));
}

data::Dataset known_conditions(const Ensemble& line) {
  return line.blend ? with_guided_conditions(line.data, line.blend->guide) : line.data;
}

std::vector<data::Place> outliers_of(const Frame& frame) {
  std::vector<data::Place> all = frame.outliers;
  for (std::size_t first = 0; const Frame& line : frame.lines) {
    for (const data::Place& place : line.outliers) all.emplace_back(place).experiment += first;
    first += line.initial.rows();
  }
  return all;
}

std::size_t summary_size(const data::Dataset& data) {
  constexpr std::size_t most_models = 16384, fewest_members = 32;
  return std::clamp(most_models / (1 + data.lines.size()), fewest_members, summary_members);
}

Fits median_fits(std::span<const Fits> lines) {
  Fits all{{pooled_rmse(lines, &Fits::prediction)}, {pooled_rmse(lines, &Fits::mechanism)}};
  for (const Fits& line : lines) {
    all.prediction.explained.push_back(median(line.prediction.explained));
    all.mechanism.explained.push_back(median(line.mechanism.explained));
    all.attainable.push_back(median(line.attainable));
  }
  return all;
}

double pooled_rmse(std::span<const Fits> lines, Fit Fits::* fit) {
  std::vector<double> squares;
  for (const Fits& line : lines) squares.push_back(square((line.*fit).rmse));
  return std::sqrt(mean(squares));
}

SelfCheck pooled_check(std::span<const Blend> lines, SelfCheck Blend::* check) {
  SelfCheck pooled;
  for (const Blend& line : lines) pooled.readings += (line.*check).readings;
  for (double SelfCheck::* rmse :
       {&SelfCheck::rmse, &SelfCheck::mechanism_rmse, &SelfCheck::plain_mean_rmse,
        &SelfCheck::control_rmse, &SelfCheck::additive_rmse}) {
    double squares = 0;
    for (const Blend& line : lines) {
      if (const SelfCheck& own = line.*check; own.readings > 0)
        squares += own.readings * square(own.*rmse);
    }
    pooled.*rmse = std::sqrt(squares / pooled.readings);
  }
  return pooled;
}

}  // namespace sigweave::seldom
