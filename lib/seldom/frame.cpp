#include "seldom/frame.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "data/panel.hpp"
#include "data/treatments.hpp"
#include "seldom/observations.hpp"
#include "seldom/readouts/line_scales.hpp"
#include "seldom/readouts/loading.hpp"
#include "seldom/readouts/scaling.hpp"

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
    frame.cues[t].targeted = frame.cues[t].input < 0;
  }
  for (std::size_t t = 0;
       settings.recipe.treatments.side_effects && !settings.network && t < frame.cues.size(); ++t) {
    if (!frame.cues[t].targeted || data.highest_dose(t) == 0) continue;
    add_input(frame, frame.cues[t], data.treatments[t].name);
    ++frame.side_inputs;
  }
}

/// A signal without an estimate takes the others' median, and none goes under a floor.
std::vector<double> pooled(std::vector<double> noise, const Recipe::Readouts& recipe) {
  const double typical = median(noise);
  for (double& sd : noise) sd = std::fmax(is_missing(sd) ? typical : sd, recipe.least_noise);
  return noise;
}

/// Finds the loading errors and the noise, from what a smooth surface through the data leaves.
void weigh_readings(Frame& frame, const data::Dataset& data, const Recipe& recipe) {
  const data::Dataset sound = sound_readings(data, frame);
  const Observations observed = observe(sound, frame.scales);
  std::vector<double> about_surface;
  if (recipe.steps == Protocol::fast && std::isfinite(first_time(observed))) {
    const Smoother smoother(sound, observed, observed.means);
    const Smoothness& smoothness = frame.smoothness = smoother.learn(recipe.smoothing);
    about_surface = smoother.noise(smoothness);
    if (recipe.readouts.loading)
      frame.loadings = estimate_loadings(sound, frame.scales,
                                         smoother.at(smoothness, places_of(sound, observed)).mean);
  }
  frame.noise = pooled(estimate_noise(observe(cleaned(data, frame), frame.scales), about_surface),
                       recipe.readouts);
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
  double centre = mean(values);
  // Untreated cells are at rest, so their first reading shows where all began.
  if (const auto control = control_of(data);
      is_missing(centre) && control && settings.recipe.treatments.rest > 0)
    centre = observed.means(observed.first_row[*control], signal);
  double kept = 1;
  if (doubt > 0) kept = 1 - doubt * mean(errors) / variance(values);
  if (settings.pre_incubation > 0 || !(kept > 0)) kept = 0;
  for (double& value : values) {
    value = std::clamp(is_missing(value) ? centre : std::lerp(centre, value, kept), 0.0, 1.0);
  }
  return values;
}

/// The noise, the loading errors and the starting values of one line.
void describe_readings(Frame& frame, const data::Dataset& data, const Settings& settings) {
  weigh_readings(frame, data, settings.recipe);
  const Observations observed = observe(cleaned(data, frame), frame.scales);
  frame.initial = Matrix(data.experiments.size(), frame.signals());
  for (std::size_t s = 0; s < frame.signals(); ++s) {
    const std::vector<double> values = initial_values(data, settings, observed, s, frame.noise[s]);
    for (std::size_t e = 0; e < values.size(); ++e) frame.initial(e, s) = values[e];
  }
}

/// Gives each line the panel's sources and its part of the bags, and the panel their noise and
/// starting values.
void describe_lines(Frame& panel, const data::Dataset& data, const Settings& settings) {
  const std::vector<data::Dataset> lines = data::split_lines(data);
  in_parallel(lines.size(), [&](std::size_t l) {
    Frame& line = panel.lines[l];
    std::tie(line.states, line.inputs, line.cues, line.side_inputs) =
        std::tie(panel.states, panel.inputs, panel.cues, panel.side_inputs);
    describe_readings(line, lines[l], settings);
  });
  panel.initial = Matrix(data.experiments.size(), panel.signals());
  Matrix noise(lines.size(), panel.signals());
  for (std::size_t l = 0, first = 0; l < lines.size(); first += lines[l++].experiments.size()) {
    Frame& line = panel.lines[l];
    std::ranges::copy(line.initial.flat(), panel.initial.flat().begin() + first * panel.signals());
    std::ranges::copy(line.noise, noise.row(l).begin());
    for (const Bag& bag : panel.bags) {
      const auto own = bag.left_out.begin() + first;
      line.bags.push_back({{own, own + line.initial.rows()}, bag.drug});
    }
  }
  for (std::size_t s = 0; s < panel.signals(); ++s) panel.noise.push_back(median(noise.column(s)));
}

/// A panel's data, with treat(line, its frame) for each line, at the average level.
data::Dataset levelled(data::Dataset panel, const Frame& frame, const auto& treat) {
  auto next = panel.experiments.begin();
  for (std::size_t l = 0; data::Dataset& line : data::split_lines(panel)) {
    const Frame& own = frame.lines[l++];
    for (data::Experiment& experiment : treat(std::move(line), own).experiments) {
      for (data::Sample& sample : experiment.samples) {
        for (std::size_t s = 0; s < frame.signals(); ++s)
          sample.values[s] = frame.scales[s].to_data(own.scales[s].to_model(sample.values[s]));
      }
      next++->samples = std::move(experiment.samples);
    }
  }
  return panel;
}

/// `frame` has the settings' facts. A wild reading must not decide the links, so they are chosen
/// again without any.
std::vector<Frame> read_out_lines(std::span<const data::Dataset> lines, const Frame& frame,
                                  const Recipe::Readouts& recipe) {
  std::vector<Frame> frames(lines.size(), frame);
  std::vector<data::Dataset> sound(lines.begin(), lines.end());
  for (int pass = 0; pass < 2; ++pass) {
    const std::vector<std::vector<Scale>> links = agreed_links(sound, frame.scale);
    for (std::size_t l = 0; l < lines.size(); ++l) {
      if (std::ranges::equal(frames[l].scales, links[l], {}, &Scale::log, &Scale::log)) continue;
      frames[l].scales = links[l];
      frames[l].outliers = find_outliers(lines[l], links[l], recipe.outlier_cutoff);
      sound[l] = sound_readings(lines[l], frames[l]);
    }
  }
  for (std::size_t l = 0; l < lines.size(); ++l) {
    Frame& line = frames[l];
    if (line.scale == ScaleChoice::automatic)
      line.scale =
          std::ranges::any_of(line.scales, &Scale::log) ? ScaleChoice::log : ScaleChoice::linear;
    line.scales = fit_scales(sound[l], line.scales, line.scale, recipe);
  }
  return frames;
}

}  // namespace

std::optional<std::size_t> Frame::source_of(std::string_view name) const {
  if (const auto state = index_of(states, name)) return state;
  if (const auto input = index_of(inputs, name)) return states.size() + *input;
  return std::nullopt;
}

data::Dataset sound_readings(data::Dataset data, const Frame& frame) {
  if (data.is_panel()) return levelled(std::move(data), frame, sound_readings);
  for (const auto [experiment, sample, signal] : frame.outliers)
    data.experiments[experiment].samples[sample].values[signal] = missing;
  for (data::Experiment& experiment : data.experiments) {
    if (frame.pre_incubation == 0 || experiment.time_zero != data::TimeZero::common ||
        !is_inhibited(data, experiment))
      continue;
    for (data::Sample& sample : experiment.samples) {
      if (sample.time == 0) std::ranges::fill(sample.values, missing);
    }
  }
  return data;
}

data::Dataset cleaned(const data::Dataset& measured, const Frame& frame) {
  if (measured.is_panel()) return levelled(measured, frame, cleaned);
  data::Dataset data = sound_readings(measured, frame);
  if (frame.loadings.empty()) return data;
  const std::vector<bool> loaded = loaded_signals(frame.scales);
  auto loading = frame.loadings.begin();
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples) {
      for (std::size_t s = 0; s < loaded.size(); ++s) {
        const Scale& scale = frame.scales[s];
        if (loaded[s])
          sample.values[s] =
              scale.to_data(scale.to_model(sample.values[s]) - *loading / scale.span);
      }
      ++loading;
    }
  }
  return data;
}

Frame read_out(const data::Dataset& data, const Settings& settings) {
  const Recipe& recipe = settings.recipe;
  const bool open = settings.scale == ScaleChoice::automatic;
  Frame frame{
      .pre_incubation = settings.pre_incubation,
      .scale = open && recipe.steps == Protocol::paper ? ScaleChoice::maximum : settings.scale};
  std::vector<data::Dataset> lines = data::split_lines(data);
  frame.lines = read_out_lines(lines, frame, recipe.readouts);
  if (!data.is_panel()) return std::move(frame.lines.front());

  std::vector<std::vector<Scale>> scales;
  for (std::size_t l = 0; l < lines.size(); ++l) {
    lines[l] = sound_readings(std::move(lines[l]), frame.lines[l]);
    scales.push_back(frame.lines[l].scales);
  }
  frame.scale = frame.lines.front().scale;
  frame.scales = align_scales(lines, scales, recipe.readouts);
  for (std::size_t l = 0; l < lines.size(); ++l) frame.lines[l].scales = std::move(scales[l]);
  return frame;
}

Frame make_frame(const data::Dataset& data, const Settings& settings) {
  Frame frame = read_out(data, settings);
  name_sources(frame, data, settings);
  std::vector<bool> targeted;
  targeted.reserve(frame.cues.size());
  for (const Cue& cue : frame.cues) targeted.push_back(cue.targeted);
  frame.bags = make_bags(data, targeted, settings);
  (data.is_panel() ? describe_lines : describe_readings)(frame, data, settings);
  return frame;
}

}  // namespace sigweave::seldom
