#pragma once

#include <string>
#include <vector>

#include "data/treatments.hpp"
#include "seldom/advice/candidates.hpp"

namespace sigweave::workflows {

struct CandidateInput {
  /// Each is NAME or NAME=DOSE, or several parted by commas. Without any, the offer decides.
  std::vector<std::string> names;
  seldom::Offer offer;
  /// The targets of new drugs, which join the offer.
  data::TreatmentFacts facts;
};

/// An entry that is not itself one of `known` may be several, parted by commas.
std::vector<std::string> split_names(const std::vector<std::string>& entries,
                                     std::span<const std::string> known);

/// For a screen that has its readouts and conditions. Throws InputError if there is none.
std::vector<seldom::Candidate> read_candidates(const CandidateInput& input,
                                               const seldom::Ensemble& ensemble,
                                               const seldom::Screen& screen);

}  // namespace sigweave::workflows
