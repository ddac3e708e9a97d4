#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/column.hpp"

// What a heading says by itself, without a look at its cells.
namespace sigweave::data {

/// Whatever the letter case and punctuation of `text`.
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words);

/// "tr" for "TR:EGF"; empty unless it is one of MIDAS's four.
std::string prefix_of(std::string_view heading);

/// Gives MIDAS headings back the colons that R or MATLAB made dots or underscores.
std::vector<std::string> unmangled(std::span<const std::string> headings);
/// Whether one name may be the other after such mangling.
bool equal_if_mangled(std::string_view a, std::string_view b);

/// A heading with one of the prefixes. None if its tag is unknown.
std::optional<Column> midas_column(std::string_view heading);

/// A plain heading that always means the same, such as "Time (min)" or "cell line".
std::optional<Column> certain_column(std::string_view heading);
/// One that means a role if its cells fit, such as "Hours", "Drug 2" or "EGF conc".
std::optional<Column> likely_column(std::string_view heading);
/// The column of doses that a plain heading such as "EGF (ng/ml)" or "PLX:Inhibitors" would be.
Column dose_column(std::string_view heading);

/// Whether it marks the header of a table of samples.
bool is_sample_heading(std::string_view cell);
/// What R and pandas call a first column of row names.
bool heads_row_names(std::string_view heading);
bool heads_units(std::string_view heading);

/// What tells like columns apart: "drug2" for both "Drug 2" and "drug2_conc (uM)".
std::string subject_of(std::string_view heading);

}  // namespace sigweave::data
