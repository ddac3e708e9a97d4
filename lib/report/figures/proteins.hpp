#pragma once

#include <map>
#include <string>
#include <vector>

#include "data/dataset.hpp"

namespace sigweave::report {

/// The protein of each signal that shares its protein with another.
std::map<std::string, std::string> shared_proteins(const data::Dataset& data);

/// The same order of signals, but each protein's sites follow the first of them.
std::vector<std::size_t> by_protein(const std::vector<std::size_t>& order,
                                    const data::Dataset& data);
/// The same for names, which need not be signals.
std::vector<std::string> by_protein(std::vector<std::string> names, const data::Dataset& data);

}  // namespace sigweave::report
