#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "base/matrix.hpp"
#include "data/dataset.hpp"
#include "data/design.hpp"

namespace sigweave::data {

/// Leaves each experiment one sample a time: the mean of the readings that are present.
Dataset with_replicates_averaged(Dataset dataset);

/// Gives each sample, experiment after experiment, the next row of `values`.
Dataset with_values(Dataset dataset, const Matrix& values);

/// An experiment for each distinct treatment of the design, in order of first appearance.
Dataset dataset_of(const Design& design);

/// Time-zero samples, by their doses.
using Baselines = std::map<std::vector<double>, std::vector<Sample>>;

/// The first that exists: the doses' own, that with the same inhibitors and no stimulus, or the
/// untreated or only one. The end if none does.
std::pair<TimeZero, Baselines::const_iterator> find_baseline(const Baselines& baselines,
                                                             std::vector<double> doses,
                                                             std::span<const Treatment> treatments);

/// The distinct doses of the experiments, with every treatment but the stimuli at zero.
std::vector<std::vector<double>> stimulus_combinations(const Dataset& dataset);

void remove_treatment(Dataset& dataset, std::size_t treatment);
/// Drops the treatments that no experiment applies.
Dataset without_unused_treatments(Dataset dataset);

}  // namespace sigweave::data
