#pragma once

#include <cstddef>
#include <vector>

#include "seldom/ensemble.hpp"
#include "store/result.hpp"

// The group /seldom of a result file. docs/result-file.md gives the layout.

namespace sigweave::store {

/// The settings under their options' names, resolved.
std::vector<NamedValue> describe(const seldom::Settings& settings, const seldom::Frame& frame);

void write_frame(const Group& group, const seldom::Frame& frame);
void write_blend(const Group& group, const seldom::Blend& blend);

/// The ensemble without its members. Throws InputError for a result of another method.
seldom::Ensemble read_outline(const Result& result);
/// The same with its members, of which there must be one at least.
seldom::Ensemble read_ensemble(const Result& result);

/// The edges of the run's given network, or else of its prior, if it had one.
data::Network read_known_edges(const Identity& identity);

/// The ensemble with only the index and error of each member, for a reader that needs few models.
seldom::Ensemble read_roster(const Result& result);
/// Completes the roster's members at `count` positions from `first` on.
void read_models(const Result& result, seldom::Ensemble& roster, std::size_t first,
                 std::size_t count);

}  // namespace sigweave::store
