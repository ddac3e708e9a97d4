#pragma once

#include <string>
#include <string_view>

#include "data/dataset.hpp"
#include "data/network.hpp"
#include "evaluate/ranking.hpp"
#include "report/page.hpp"
#include "report/panel.hpp"

namespace sigweave::report {

/// Draws as many of the first edges as stay readable. The default caption explains the drawing.
void add_network_picture(Section& section, std::string_view name, const data::Network& network,
                         const data::Dataset& data, std::string caption = {});

/// The edges among the nodes of the first edges.
data::Network core_of(const data::Network& network, std::size_t most_nodes);

inline constexpr std::size_t most_heat_cells = 12'000;

/// Sources by targets, with the first `most_heat_cells` edges. Colour is at half strength at
/// `threshold`.
std::string heat_map(const data::Network& network, double threshold);

/// The ROC and precision-recall curves, with the called edges marked.
std::string ranking_curves(const evaluate::Ranking& ranking, const evaluate::CurvePoint& called);

}  // namespace sigweave::report
