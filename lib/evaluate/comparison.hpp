#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "base/statistics.hpp"
#include "data/dataset.hpp"

/// Lines predictions up with measurements. Each table has a row for every sample of `measured`,
/// experiment after experiment, and a column for each of its signals; NaN stands for no value.
/// Treatments and signals are matched by name, and an absent treatment has dose 0.
namespace sigweave::evaluate {

/// A baseline that serves several experiments stands in the first, and is NaN in the others.
Matrix readings(const data::Dataset& measured);

/// What `predicted` holds for the same treatments and time; the mean, where it has several.
Matrix matching(const data::Dataset& predicted, const data::Dataset& measured);

/// The plain mean: the mean training reading at that time under the same stimuli, whatever the
/// inhibitors. New stimuli take every experiment, and a new time is interpolated.
Matrix plain_mean(const data::Dataset& training, const data::Dataset& measured);

/// The same, over only the training experiments without an inhibitor: "the drug does nothing".
Matrix control(const data::Dataset& training, const data::Dataset& measured);

/// "Effects add up": a ridge regression on the treatments' log doses, time by time, in the units of
/// `training`. A new time is interpolated. A treatment that it never applies does nothing, unless
/// the `mean_effects` of a panel hold that experiment: they are then added to the control.
Matrix additive(const data::Dataset& training, const data::Dataset& measured,
                const data::Dataset& effects = {});

/// Each condition's readings less its line's `control`, averaged over the lines; none for one line.
data::Dataset mean_effects(std::span<const data::Dataset> lines);

/// The half-width, for each signal, of a constant band that holds the share `level` of the errors
/// of the plain mean, when each training experiment in turn is predicted from the others.
std::vector<double> plain_mean_margins(const data::Dataset& training, const data::Dataset& measured,
                                       double level = 0.95);

/// Values that are not positive become `otherwise`.
data::Dataset in_log2(data::Dataset data, double otherwise = missing);

}  // namespace sigweave::evaluate
