#include "seldom/advice/best_drugs.hpp"

#include <algorithm>

#include "seldom/advice/candidates.hpp"

namespace sigweave::seldom {
namespace {

std::vector<Candidate> drugs_of(std::span<const Ensemble> lines) {
  const std::vector<data::Treatment>& treatments = lines.front().data.treatments;
  std::vector<Candidate> drugs;
  for (std::size_t t = 0; t < treatments.size(); ++t) {
    double highest = 0;
    for (const Ensemble& line : lines) highest = std::max(highest, line.data.highest_dose(t));
    if (treatments[t].is_inhibitor() && highest > 0) drugs.push_back({treatments[t], highest});
  }
  return drugs;
}

}  // namespace

DrugRanking rank_drugs(std::span<const Ensemble> lines, const std::vector<Readout>& readouts) {
  DrugRanking ranking{drugs_of(lines)};
  if (ranking.candidates.empty())
    ranking.candidates = usual_screen(lines.front(), readouts).candidates;
  for (const Ensemble& line : lines) {
    Screen screen = usual_screen(line, readouts);
    screen.candidates = ranking.candidates;
    screen.pairs = false;
    screen.best = 1;
    const bool is_blind = std::ranges::any_of(
        readouts, [&](Readout readout) { return line.frame.is_unread(readout.signal); });
    ranking.hits.push_back(is_blind || screen.candidates.empty() ? std::vector<Hit>()
                                                                 : run_screen(line, screen));
  }
  return ranking;
}

}  // namespace sigweave::seldom
