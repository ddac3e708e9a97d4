#pragma once

#include <span>
#include <string>
#include <string_view>

#include "data/network.hpp"

// Figures and edges as a reader sees them.
namespace sigweave::report {

std::string percent(double share);
/// A probability, which is never rounded up to certainty or down to none.
std::string chance(double probability);
/// To three digits.
std::string number(double value);
/// "1.2 (0.8 to 1.5)", with two digits of the largest.
std::string with_interval(double value, double lower, double upper);

const char* verb_of(const data::Edge& edge);
/// "A activates B".
std::string phrase_of(const data::Edge& edge);
/// The first few of these, and how many more there are.
std::string phrases_of(std::span<const data::Edge> edges, std::size_t most = 5);

/// "a", "a and b", "a, b and c".
std::string with_and(std::span<const std::string> parts);

/// One argument of a POSIX shell, whatever it holds.
std::string shell_word(std::string_view text);

}  // namespace sigweave::report
