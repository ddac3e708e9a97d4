#pragma once

#include <cstddef>
#include <span>

#include "seldom/advice/regimens.hpp"

namespace sigweave::seldom {

enum class Pass { sketch, confirm };

/// All regimens x readouts, in model units: what the `wanted` ones change in one member, averaged
/// over conditions and times. `wanted` is from `Regimens::with_singles`. A new inhibitor with no
/// path to a readout is not simulated.
Matrix member_changes(const Ensemble& ensemble, const Member& member, const Regimens& regimens,
                      std::span<const std::size_t> wanted, Pass pass);

}  // namespace sigweave::seldom
