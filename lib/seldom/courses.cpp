#include "seldom/courses.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/treatments.hpp"

namespace sigweave::seldom {
namespace {

ode::Phase phase_of(const Frame& frame, const Dosing& dosing) {
  ode::Phase phase{dosing.time, std::vector<double>(frame.inputs.size()),
                   std::vector<double>(dosing.doses.size())};
  for (std::size_t t = 0; t < dosing.doses.size(); ++t) {
    const Cue cue = frame.cue(t);
    const double level = cue.level_at(dosing.doses[t]);
    if (cue.targeted) phase.doses[t] = std::min(level, 1.0);
    if (cue.input >= 0) phase.inputs[cue.input] = std::min(phase.inputs[cue.input] + level, 1.0);
  }
  return phase;
}

/// An input ages from when it is given; a drug's, from a pre-incubation later. What is added to an
/// input is fresh, so the onset is the mean over its level.
void set_onsets(std::vector<ode::Phase>& phases, const Frame& frame, const Plan& plan) {
  std::vector<double> levels(frame.inputs.size()), onsets(levels), delays(levels);
  for (std::size_t t = 0; t < frame.cues.size(); ++t) {
    if (frame.cues[t].input >= 0 && !plan.treatments[t].is_stimulus())
      delays[frame.cues[t].input] = frame.pre_incubation;
  }
  for (ode::Phase& phase : phases) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
      if (phase.inputs[i] > levels[i])
        onsets[i] = std::lerp(phase.start + delays[i], onsets[i], levels[i] / phase.inputs[i]);
    }
    levels = phase.inputs;
    if (std::ranges::any_of(onsets, [](double onset) { return onset != 0; })) phase.onsets = onsets;
  }
}

/// The mean start of the training experiments whose inhibitors, and then whose stimuli, are
/// nearest. Experiments that lack a drug come before those that add one.
std::vector<double> nearest_start(const data::Dataset& data, const Frame& frame,
                                  const std::vector<double>& doses) {
  using Distance = std::tuple<int, double, bool>;
  std::vector<Distance> distances;
  for (const data::Experiment& experiment : data.experiments) {
    auto& [extra_drugs, drug_gap, other_stimuli] = distances.emplace_back();
    for (std::size_t t = 0; t < experiment.doses.size(); ++t) {
      const double dose = std::min(doses[t], frame.cues[t].largest_dose);
      if (data.treatments[t].is_inhibitor()) {
        extra_drugs += static_cast<int>(experiment.doses[t] > 0 && dose == 0);
        drug_gap += std::abs(experiment.doses[t] - dose) / frame.cues[t].largest_dose;
      } else if (experiment.doses[t] != dose) {
        other_stimuli = true;
      }
    }
  }
  const Distance nearest = std::ranges::min(distances);
  const auto count = static_cast<double>(std::ranges::count(distances, nearest));
  std::vector<double> start(frame.signals());
  for (std::size_t e = 0; e < distances.size(); ++e) {
    if (distances[e] != nearest) continue;
    for (std::size_t s = 0; s < start.size(); ++s) start[s] += frame.initial(e, s) / count;
  }
  return start;
}

/// Between the doses that were tried, the start is linear on the simplex of their neighbours.
std::vector<double> likely_start(const data::Dataset& data, const Frame& frame,
                                 const std::vector<std::vector<double>>& tried,
                                 std::vector<double> doses) {
  std::vector<std::tuple<double, std::size_t, double>>
      rises;  // the share, the treatment, the next dose
  for (std::size_t t = 0; t < doses.size(); ++t) {
    const auto above = std::ranges::upper_bound(tried[t], doses[t]);
    const double below = above == tried[t].begin() ? 0 : *(above - 1);
    if (above != tried[t].end() && doses[t] > below)
      rises.emplace_back((doses[t] - below) / (*above - below), t, *above);
    doses[t] = below;
  }
  std::ranges::sort(rises, std::greater());
  std::vector<double> corner = nearest_start(data, frame, doses), start = corner;
  for (const auto& [share, t, dose] : rises) {
    doses[t] = dose;
    const std::vector<double> last = std::exchange(corner, nearest_start(data, frame, doses));
    for (std::size_t s = 0; s < start.size(); ++s) start[s] += share * (corner[s] - last[s]);
  }
  return start;
}

}  // namespace

std::vector<ode::Course> courses_of(const data::Dataset& data, const Frame& frame,
                                    const Plan& plan) {
  std::vector<ode::Course> courses;
  std::map<std::vector<double>, std::vector<double>> starts;  // by the training treatments' doses
  std::vector<std::vector<double>> tried(data.treatments.size());
  for (std::size_t t = 0; t < tried.size(); ++t) tried[t] = data::applied_doses(data, t);
  for (const Trial& trial : plan.trials) {
    const auto doses = trial.schedule.front().doses.begin();
    const auto [start, is_new] = starts.try_emplace({doses, doses + std::ssize(data.treatments)});
    if (is_new) start->second = likely_start(data, frame, tried, start->first);
    ode::Course course{start->second, {}, trial.times};
    for (std::size_t s = 0; s < trial.initial.size(); ++s) {
      if (is_missing(trial.initial[s])) {
        if (frame.pre_incubation == 0 || frame.is_unread(s)) continue;
        throw InputError(
            "after a pre-incubation, --use-initial needs every signal at time zero, but '{}' has "
            "no value",
            frame.states[s]);
      }
      course.initial[s] = frame.scales[s].to_model(trial.initial[s]);
    }
    const bool incubates = frame.pre_incubation > 0 && trial.schedule.front().time == 0;
    if (incubates) {
      Dosing before{-frame.pre_incubation, trial.schedule.front().doses};
      for (std::size_t t = 0; t < before.doses.size(); ++t) {
        if (plan.treatments[t].is_stimulus()) before.doses[t] = 0;
      }
      course.phases.push_back(phase_of(frame, before));
    }
    for (const Dosing& dosing : trial.schedule) course.phases.push_back(phase_of(frame, dosing));
    set_onsets(course.phases, frame, plan);
    // Values given at time zero have had their pre-incubation.
    if (!trial.initial.empty() && incubates) course.phases.erase(course.phases.begin());
    courses.push_back(std::move(course));
  }
  return courses;
}

std::vector<ode::Effect> effects_of(const Frame& frame, std::size_t index,
                                    const data::Treatment& treatment,
                                    const std::vector<ode::Effect>& forms) {
  if (!frame.cue(index).targeted) return {};
  std::vector<ode::Effect> effects;
  for (const std::string& name : treatment.targets) {
    const auto target = frame.source_of(name);
    if (!target || !treatment.is_inhibitor()) continue;
    for (const ode::Effect& form : forms) {
      // An input has no production or rate: a drug can only block what it does.
      const bool input = *target >= frame.states.size();
      effects.push_back({index, *target, input ? ode::InhibitorForm::activity : form.form,
                         form.strength, form.curve});
    }
  }
  if (effects.empty()) {
    throw InputError(
        "'{0}' was not in the training data and inhibits no node of the model; name its targets "
        "with --target {0}=SIGNAL",
        treatment.name);
  }
  return effects;
}

}  // namespace sigweave::seldom
