#pragma once

#include <vector>

#include "seldom/screen.hpp"

namespace sigweave::seldom {

/// What a screen tries when no candidate is named.
struct Offer {
  bool drugs = true;
  bool new_inhibitors = true;
  /// Of the data's drugs. Without any, each has the highest that was tried.
  std::vector<double> doses;
};

/// Whether one of the screen's conditions already has that training treatment.
bool is_in_background(const Screen& screen, std::size_t treatment);

/// A training treatment at the offer's doses.
std::vector<Candidate> at_doses(const data::Dataset& data, std::size_t treatment,
                                const Offer& offer);

/// The data's drugs that no condition has. Then a new inhibitor of each protein and hidden state,
/// under its name, unless it is a readout's or one of those drugs has just that target.
std::vector<Candidate> usual_candidates(const Ensemble& ensemble, const Screen& screen,
                                        const Offer& offer = {});

/// The usual candidates, under each of the data's combinations of stimuli, at its times after 0.
Screen usual_screen(const Ensemble& ensemble, std::vector<Readout> readouts,
                    const Offer& offer = {});

}  // namespace sigweave::seldom
