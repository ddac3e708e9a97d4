#include "report/sections/drugs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "data/text.hpp"
#include "data/treatments.hpp"
#include "report/figures/line_map.hpp"
#include "report/wording.hpp"
#include "seldom/advice/best_drugs.hpp"

namespace sigweave::report {
namespace {

std::string effect_of(const seldom::Hit& hit) {
  return with_interval(hit.effect.estimate, hit.effect.lower, hit.effect.upper);
}

const char* was_tried(const seldom::Candidate& candidate, const data::Dataset& line) {
  const auto treatment = data::find_treatment(line.treatments, candidate.drug.name);
  return treatment && line.highest_dose(*treatment) > 0 ? "yes" : "no";
}

Rows drug_rows(const seldom::DrugRanking& ranking, const data::Dataset& line) {
  Rows rows{{"Drug", "Dose", "Effect (90% interval)", "Chance of being best", "Tried"}};
  for (const seldom::Hit& hit : ranking.hits.front()) {
    const seldom::Candidate& candidate = ranking.candidates[hit.first.value_or(0)];
    rows.push_back({candidate.drug.name, fmt::format("{:g}", candidate.dose), effect_of(hit),
                    chance(hit.chance), was_tried(candidate, line)});
  }
  return rows;
}

Rows line_rows(const seldom::DrugRanking& ranking, std::span<const seldom::Ensemble> lines) {
  constexpr std::size_t most = 3;
  Rows rows{{"Line", "Best drug", "Effect (90% interval)", "Chance of being best", "Tried in it",
             "Next best"}};
  for (std::size_t l = 0; l < lines.size(); ++l) {
    const std::vector<seldom::Hit>& hits = ranking.hits[l];
    if (hits.empty()) {
      rows.push_back({lines[l].data.cell_line, "readout not measured", "", "", "", ""});
      continue;
    }
    const auto candidate = [&](std::size_t rank) {
      return ranking.candidates[hits[rank].first.value_or(0)];
    };
    std::vector<std::string> next;
    for (std::size_t rank = 1; rank < std::min(hits.size(), most); ++rank)
      next.push_back(
          fmt::format("{} ({:.2f})", candidate(rank).drug.name, hits[rank].effect.estimate));
    rows.push_back({lines[l].data.cell_line, candidate(0).drug.name, effect_of(hits[0]),
                    chance(hits[0].chance), was_tried(candidate(0), lines[l].data),
                    data::join(next)});
  }
  return rows;
}

LineMap drug_map(const seldom::DrugRanking& ranking) {
  const std::size_t lines = ranking.hits.size();
  LineMap map{.row_title = "drug",
              .positive = "as wanted",
              .negative = "the other way",
              .mark = "the line's best"};
  for (const seldom::Candidate& candidate : ranking.candidates) {
    map.rows.push_back({candidate.dose == 1
                            ? candidate.drug.name
                            : fmt::format("{}={:g}", candidate.drug.name, candidate.dose),
                        Numbers(lines, missing), std::vector<bool>(lines)});
  }
  for (std::size_t l = 0; l < lines; ++l) {
    for (const seldom::Hit& hit : ranking.hits[l]) {
      LineRow& row = map.rows[hit.first.value_or(0)];
      row.values[l] = hit.effect.estimate;
      row.marked[l] = &hit == ranking.hits[l].data();
      map.full = std::fmax(map.full, std::abs(hit.effect.estimate));
    }
  }
  std::ranges::stable_sort(map.rows, std::greater(),
                           [](const LineRow& row) { return std::ranges::count(row.marked, true); });
  return map;
}

}  // namespace

Section drugs_section(std::span<const seldom::Ensemble> lines,
                      const std::vector<seldom::Readout>& readouts, const RunFacts& run) {
  Section section("Best drugs");
  if (readouts.empty()) return section;
  std::vector<std::string> aims;
  aims.reserve(readouts.size());
  for (const auto& [signal, direction] : readouts)
    aims.push_back((direction < 0 ? "lower " : "raise ") + run.data.signals[signal]);
  section.paragraph(fmt::format(
      "Single drugs to {}, each at its highest dose. An effect is the predicted change in the "
      "wanted "
      "direction, {}, averaged over the stimuli and times. sigweave screen also ranks pairs and "
      "new inhibitors.",
      with_and(aims),
      lines.front().frame.scale == seldom::ScaleChoice::log ? "in log2"
                                                            : "as a share of the readout's range"));
  const seldom::DrugRanking ranking = seldom::rank_drugs(lines, readouts);
  if (ranking.candidates.empty()) {
    section.paragraph("These data have no drug, and no protein to inhibit.");
  } else if (!run.data.is_panel()) {
    section.table(drug_rows(ranking, run.data));
  } else {
    section.figure("drugs-by-line", drug_map(ranking).picture(run.data.lines),
                   "Each drug's effect in each line. One that a line was not given is predicted "
                   "from the other lines and its own mechanism.");
    section.table(line_rows(ranking, lines));
  }
  return section;
}

}  // namespace sigweave::report
