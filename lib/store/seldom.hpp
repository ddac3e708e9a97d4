#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "seldom/ensemble.hpp"
#include "store/result.hpp"

// The group /seldom of a result file. docs/result-file.md gives the layout.

namespace sigweave::store {

/// The settings under their options' names, resolved.
std::vector<NamedValue> describe(const seldom::Settings& settings, const seldom::Frame& frame);

/// The inverse of `describe`.
seldom::Settings read_settings(const Result& result);
/// Of the members that are done, rising.
std::vector<std::size_t> read_member_indices(const Result& result);

void write_frame(const Group& group, const seldom::Frame& frame);
/// One a line, or none.
void write_blends(const Group& group, std::span<const seldom::Blend> blends);

/// The ensemble without its members. Throws InputError for a result of another method.
seldom::Ensemble read_outline(const Result& result);
/// The same with its members, of which there must be one at least. It may be a panel.
seldom::Ensemble read_panel(const Result& result);
/// One cell line's, which is named as for `seldom::line_named`.
seldom::Ensemble read_ensemble(const Result& result, std::string_view cell_line = {});

/// The named line's, or without a name each line's.
std::vector<seldom::Ensemble> read_lines(const Result& result, std::string_view cell_line = {});

/// The edges of the run's given network, or else of its prior, if it had one.
data::Network read_known_edges(const Identity& identity);

/// The ensemble with only the index and error of each member, for a reader that needs few models.
seldom::Ensemble read_roster(const Result& result);
/// Completes the roster's members at `count` positions from `first` on.
void read_models(const Result& result, seldom::Ensemble& roster, std::size_t first,
                 std::size_t count);

}  // namespace sigweave::store
