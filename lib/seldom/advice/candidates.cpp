#include "seldom/advice/candidates.hpp"

#include <algorithm>
#include <utility>

#include "data/proteins.hpp"
#include "data/reshape.hpp"
#include "seldom/panel.hpp"

namespace sigweave::seldom {

bool is_in_background(const Screen& screen, std::size_t treatment) {
  return std::ranges::any_of(screen.conditions, [&](auto& doses) { return doses[treatment] > 0; });
}

std::vector<Candidate> at_doses(const data::Dataset& data, std::size_t treatment,
                                const Offer& offer) {
  const double highest = data.highest_dose(treatment);
  std::vector<Candidate> candidates;
  for (const double dose :
       offer.doses.empty() ? std::vector{highest > 0 ? highest : 1} : offer.doses)
    candidates.push_back({data.treatments[treatment], dose});
  return candidates;
}

std::vector<Candidate> usual_candidates(const Ensemble& ensemble, const Screen& screen,
                                        const Offer& offer) {
  const data::Dataset data = known_conditions(ensemble);
  std::vector<Candidate> drugs;
  for (std::size_t t = 0; offer.drugs && t < data.treatments.size(); ++t) {
    if (data.treatments[t].is_inhibitor() && data.highest_dose(t) > 0 &&
        !is_in_background(screen, t))
      std::ranges::move(at_doses(data, t, offer), back_inserter(drugs));
  }
  if (!offer.new_inhibitors) return drugs;

  std::vector<std::string> nodes;
  for (std::size_t s = 0; s < ensemble.frame.states.size(); ++s) {
    if (ensemble.constrained || !ensemble.frame.is_unread(s))
      nodes.push_back(ensemble.frame.states[s]);
  }
  std::vector<Candidate> candidates = drugs;
  for (data::Treatment& inhibitor : data::protein_inhibitors(data, nodes)) {
    const auto is_read = [&](Readout readout) {
      const std::string& signal = data.signals[readout.signal];
      return data::index_of(inhibitor.targets, signal) ||
             data::index_of(inhibitor.inhibiting_sites, signal);
    };
    const auto is_alike = [&](const Candidate& tried) {
      return same_targets(tried.drug, inhibitor);
    };
    if (std::ranges::any_of(screen.readouts, is_read) || std::ranges::any_of(drugs, is_alike))
      continue;
    inhibitor.name.pop_back();
    candidates.push_back({std::move(inhibitor)});
  }
  return candidates;
}

Screen usual_screen(const Ensemble& ensemble, std::vector<Readout> readouts, const Offer& offer) {
  Screen screen{.readouts = std::move(readouts),
                .conditions = data::stimulus_combinations(ensemble.data),
                .times = ensemble.data.times()};
  std::erase(screen.times, 0);
  screen.candidates = usual_candidates(ensemble, screen, offer);
  return screen;
}

}  // namespace sigweave::seldom
