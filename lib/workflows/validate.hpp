#pragma once

#include <cstddef>
#include <optional>

#include "base/output.hpp"
#include "evaluate/folds.hpp"
#include "evaluate/prediction_score.hpp"
#include "workflows/context.hpp"
#include "workflows/seldom_inputs.hpp"

namespace sigweave::workflows {

struct ValidateOptions {
  SeldomInputs inputs;
  Output out;
  /// Of each round's ensemble.
  std::size_t members = 30;
  /// Unset, inhibitors are left out if any can be, and otherwise experiments.
  std::optional<evaluate::LeaveOut> leave_out;
  /// The most rounds, for combinations or doses.
  std::optional<std::size_t> folds;
  /// Unset, errors are in log2 when the data are modelled on a log scale.
  std::optional<evaluate::Units> units;
};

/// The parts to leave out, which it logs with `refit_size`: "30 members". A model can predict a new
/// inhibitor of `nodes`.
std::vector<evaluate::Fold> choose_folds(Log& log, const data::Dataset& data,
                                         std::span<const std::string> nodes,
                                         const ValidateOptions& options,
                                         std::string_view refit_size);

/// Cross-validates SELDOM, and writes a row for each part left out and each signal. The rows named
/// "all" pool the others.
void run_validate(const Context& context, const ValidateOptions& options);

}  // namespace sigweave::workflows
