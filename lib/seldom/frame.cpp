#include "seldom/frame.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/treatments.hpp"
#include "seldom/observations.hpp"
#include "seldom/scaling.hpp"

namespace sigweave::seldom {
namespace {

using data::index_of;

/// A series of m columns is one input at levels 1/m, 2/m, ..., 1.
void add_dose_series(Frame& frame, const data::Dataset& data, const DoseSeries& series) {
  if (index_of(frame.inputs, series.input)) {
    throw InputError("--dose names the input '{}' twice", series.input);
  }
  const std::vector<std::string> names = data::names_of(data.treatments);
  for (std::size_t step = 0; step < series.columns.size(); ++step) {
    const auto column = index_of(names, series.columns[step]);
    if (!column || !data.treatments[*column].is_stimulus()) {
      throw InputError("--dose {}: '{}' is not a stimulus in the data", series.input,
                       series.columns[step]);
    }
    Cue& cue = frame.cues[*column];
    if (cue.input >= 0)
      throw InputError("--dose names the column '{}' twice", series.columns[step]);
    cue.input = static_cast<int>(frame.inputs.size());
    cue.level = static_cast<double>(step + 1) / static_cast<double>(series.columns.size());
  }
  frame.inputs.push_back(series.input);
}

void add_input(Frame& frame, Cue& cue, const std::string& name) {
  if (index_of(frame.inputs, name))
    throw InputError("--dose reuses the treatment's name '{}'", name);
  cue.input = static_cast<int>(frame.inputs.size());
  frame.inputs.push_back(name);
}

void name_sources(Frame& frame, const data::Dataset& data, const Settings& settings) {
  frame.states = data.signals;
  frame.cues.resize(data.treatments.size());
  for (const DoseSeries& series : settings.dose_series) add_dose_series(frame, data, series);
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    if (data.treatments[t].is_inhibitor() || frame.cues[t].input >= 0) continue;
    add_input(frame, frame.cues[t], data.treatments[t].name);
  }
  if (settings.network) {
    const std::vector<std::string> treatments = data::names_of(data.treatments);
    for (const std::string& node : settings.network->nodes) {
      if (!frame.source_of(node) && !index_of(treatments, node)) frame.states.push_back(node);
    }
  }
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    const data::Treatment& treatment = data.treatments[t];
    const auto modelled = [&](const std::string& name) {
      const auto source = frame.source_of(name);
      return source && (settings.network || !frame.is_unread(*source));
    };
    if (frame.cues[t].input < 0 && std::ranges::none_of(treatment.targets, modelled)) {
      add_input(frame, frame.cues[t], treatment.name);
    }
    const double largest = data.highest_dose(t);
    frame.cues[t].largest_dose = largest > 0 ? largest : 1;
  }
}

/// A signal without an estimate takes the others' median, and none goes under a floor.
std::vector<double> pooled_noise(const Observations& observed, const Recipe::Readouts& recipe) {
  std::vector<double> noise = estimate_noise(observed);
  const double typical = median(noise);
  for (double& sd : noise) {
    if (is_missing(sd)) sd = is_missing(typical) ? recipe.unknown_noise : typical;
    sd = std::max(sd, recipe.least_noise);
  }
  return noise;
}

bool is_inhibited(const data::Dataset& data, const data::Experiment& experiment) {
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    if (data.treatments[t].is_inhibitor() && experiment.doses[t] > 0) return true;
  }
  return false;
}

/// One signal's starting values. The paper starts from the readings. The default shrinks them
/// towards their mean by as much as noise explains their spread.
std::vector<double> initial_values(const data::Dataset& data, const Settings& settings,
                                   const Observations& observed, std::size_t signal, double noise) {
  const double doubt = settings.recipe.readouts.start_doubt;
  std::vector<double> values(observed.experiments(), missing);
  std::vector<double> errors = values;
  for (std::size_t e = 0; e < values.size(); ++e) {
    const std::size_t row = observed.first_row[e];
    if (observed.times[row] != 0 || observed.counts(row, signal) == 0) continue;
    if (settings.pre_incubation > 0 && is_inhibited(data, data.experiments[e])) continue;
    values[e] = observed.means(row, signal);
    errors[e] = square(noise) / observed.counts(row, signal);
  }
  const double centre = mean(values);
  double kept = 1;
  if (doubt > 0) kept = 1 - doubt * mean(errors) / variance(values);
  if (settings.pre_incubation > 0 || !(kept > 0)) kept = 0;
  for (double& value : values) {
    value = std::clamp(is_missing(value) ? centre : std::lerp(centre, value, kept), 0.0, 1.0);
  }
  return values;
}

}  // namespace

std::optional<std::size_t> Frame::source_of(std::string_view name) const {
  if (const auto state = index_of(states, name)) return state;
  if (const auto input = index_of(inputs, name)) return states.size() + *input;
  return std::nullopt;
}

Frame make_frame(const data::Dataset& data, const Settings& settings) {
  Frame frame;
  frame.pre_incubation = settings.pre_incubation;
  frame.scale = settings.scale;
  if (frame.scale == ScaleChoice::automatic) {
    frame.scale =
        settings.recipe.steps == Protocol::paper ? ScaleChoice::maximum : choose_scale(data);
  }
  frame.scales = fit_scales(data, frame.scale, settings.recipe.readouts);
  name_sources(frame, data, settings);
  const Observations observed = observe(data, frame.scales);
  frame.noise = pooled_noise(observed, settings.recipe.readouts);
  frame.initial = Matrix(data.experiments.size(), frame.signals());
  for (std::size_t s = 0; s < frame.signals(); ++s) {
    const std::vector<double> values = initial_values(data, settings, observed, s, frame.noise[s]);
    for (std::size_t e = 0; e < values.size(); ++e) frame.initial(e, s) = values[e];
  }
  return frame;
}

}  // namespace sigweave::seldom
