#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/matrix.hpp"
#include "data/dataset.hpp"
#include "data/outliers.hpp"
#include "seldom/bags.hpp"
#include "seldom/scale.hpp"
#include "seldom/settings.hpp"
#include "seldom/smoother.hpp"

namespace sigweave::seldom {

/// How one treatment column enters the model.
struct Cue {
  /// The input that it sets, or -1.
  int input = -1;
  /// The level, of the input or the drug, at the largest dose in the data.
  double level = 1;
  double largest_dose = 1;
  /// Whether it is a drug that blocks known targets. Its input then carries whatever else it does.
  bool targeted = true;

  /// Before the cap at 1. The dose is a number, or a formula for one.
  auto level_at(const auto& dose) const { return level * dose / largest_dose; }
  bool operator==(const Cue&) const = default;
};

/// What gives a member's numbers their meaning. All members of a run share it.
/// A model's drug index is the treatment's index in the data.
struct Frame {
  /// The measured signals, in the data's order, then the hidden states.
  std::vector<std::string> states;
  /// Stimuli and the inhibitors whose targets are learned, then the `side_inputs`.
  std::vector<std::string> inputs;
  /// One a treatment.
  std::vector<Cue> cues;
  /// One a signal.
  std::vector<Scale> scales;
  /// Each signal's standard deviation of one reading, in model units.
  std::vector<double> noise;
  /// Training experiments x signals, in model units; NaN where each member learns its own.
  Matrix initial;
  double pre_incubation = 0;
  /// The rule that gave `scales`; never `automatic`.
  ScaleChoice scale = ScaleChoice::linear;
  /// How many inputs are those of targeted drugs. Their edges are no part of the network.
  std::size_t side_inputs = 0;
  /// The readings that were discounted, and each sample's loading error, if any.
  std::vector<data::Place> outliers = {};
  std::vector<double> loadings = {};
  std::vector<Bag> bags = {};
  /// Of the data without their outliers. Empty in the paper protocol.
  Smoothness smoothness = {};
  /// In a panel, each line's own frame, which has its outliers, loading errors and smoothness. The
  /// scales here are then those of a line of average level.
  std::vector<Frame> lines = {};

  std::size_t signals() const { return scales.size(); }
  /// A drug that the run never saw has its dose taken as it stands.
  Cue cue(std::size_t treatment) const { return treatment < cues.size() ? cues[treatment] : Cue{}; }
  /// Whether it is a signal with no reading at all, which no inferred edge leaves.
  bool is_unread(std::size_t source) const {
    return source < signals() && std::isnan(scales[source].origin);
  }
  std::size_t sources() const { return states.size() + inputs.size(); }
  std::size_t network_sources() const { return sources() - side_inputs; }
  const std::string& source_name(std::size_t source) const {
    return source < states.size() ? states[source] : inputs[source - states.size()];
  }
  /// A state comes before an input of the same name.
  std::optional<std::size_t> source_of(std::string_view name) const;
  bool operator==(const Frame&) const = default;
};

/// The readings that count: without the outliers, or a baseline borrowed from untreated cells for
/// those under a drug. A panel's lines are moved to the average level.
data::Dataset sound_readings(data::Dataset data, const Frame& frame);
/// The same less the loading errors: what members are fitted to.
data::Dataset cleaned(const data::Dataset& measured, const Frame& frame);

/// The quick part of a frame: only its scales and outliers.
Frame read_out(const data::Dataset& data, const Settings& settings);

/// Throws InputError when the settings do not fit the data.
Frame make_frame(const data::Dataset& data, const Settings& settings);

}  // namespace sigweave::seldom
