#pragma once

#include <span>

#include "seldom/train/node_fit.hpp"

namespace sigweave::seldom {

/// Fitted alone, a node is often explained about as well by its substrate as by its kinase, which
/// closes a positive loop that nothing drives. This replaces the cheapest edge of each short
/// positive loop, unless the data insist on it. Negative feedback is left alone.
void open_positive_loops(const NodeFitter& fitter, std::span<NodeFit> fits);

}  // namespace sigweave::seldom
