#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/dataset.hpp"
#include "data/sheet.hpp"
#include "data/treatments.hpp"

namespace sigweave::data {

using DoseRows = std::vector<std::vector<double>>;

struct MatchedTreatments {
  /// The training data's, then the new ones.
  std::vector<Treatment> treatments;
  std::vector<std::string> notes;
};

/// Places a design's or schedule's treatments among the training data's, and rewrites `doses` from
/// a dose a heading to a dose a treatment. An unknown heading that is zero throughout is dropped.
MatchedTreatments match_treatments(std::span<const TreatmentHeading> headings, DoseRows& doses,
                                   const Dataset& training, const TreatmentFacts& facts,
                                   std::string_view source);

/// For each row, its place among the training data's cell lines, if it is of one. It is an
/// InputError if none is. Without names, all rows are of the first.
std::vector<std::optional<std::size_t>> lines_of_rows(const Sheet& sheet, const Dataset& training);

}  // namespace sigweave::data
