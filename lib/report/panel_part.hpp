#pragma once

#include <span>
#include <vector>

#include "evaluate/differences.hpp"
#include "report/method_part.hpp"
#include "report/run_facts.hpp"
#include "report/sections/validation.hpp"
#include "seldom/screen.hpp"

namespace sigweave::report {

struct PanelEvidence {
  /// With their blends.
  std::span<const seldom::Ensemble> lines;
  /// From `edge_profiles`, and the false discovery rate at which they are said to differ.
  std::vector<evaluate::Profile> edges;
  double rate = 0;
  /// By which drugs are ranked.
  std::vector<seldom::Readout> readouts;
  std::vector<HeldOut> validation = {};
};

/// For all lines of a panel, whose common network is `run`'s.
MethodPart panel_part(const seldom::Ensemble& panel, const RunFacts& run,
                      const PanelEvidence& evidence);

}  // namespace sigweave::report
