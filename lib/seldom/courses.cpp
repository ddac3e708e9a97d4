#include "seldom/courses.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.hpp"
#include "base/statistics.hpp"

namespace sigweave::seldom {
namespace {

ode::Phase phase_of(const Frame& frame, const Dosing& dosing) {
  ode::Phase phase{dosing.time, std::vector<double>(frame.inputs.size()),
                   std::vector<double>(dosing.doses.size())};
  for (std::size_t t = 0; t < dosing.doses.size(); ++t) {
    const Cue cue = frame.cue(t);
    double& level =
        cue.input >= 0 ? phase.inputs[static_cast<std::size_t>(cue.input)] : phase.doses[t];
    level = std::min(level + cue.level_at(dosing.doses[t]), 1.0);
  }
  return phase;
}

/// The mean start of the training experiments whose inhibitors, and then whose stimuli, are
/// nearest. Experiments that lack a drug come before those that add one.
std::vector<double> likely_start(const data::Dataset& data, const Frame& frame,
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

}  // namespace

std::vector<ode::Course> courses_of(const data::Dataset& data, const Frame& frame,
                                    const Plan& plan) {
  std::vector<ode::Course> courses;
  std::map<std::vector<double>, std::vector<double>> starts;  // by the training treatments' doses
  for (const Trial& trial : plan.trials) {
    const auto doses = trial.schedule.front().doses.begin();
    const auto [start, is_new] = starts.try_emplace({doses, doses + std::ssize(data.treatments)});
    if (is_new) start->second = likely_start(data, frame, start->first);
    ode::Course course{start->second, {}, trial.times};
    for (std::size_t s = 0; s < trial.initial.size(); ++s) {
      if (is_missing(trial.initial[s])) {
        if (frame.pre_incubation == 0 || frame.is_unread(s)) continue;
        throw InputError(
            "after a pre-incubation, --use-initial needs every signal at time zero, but '{}' has "
            "no value",
            frame.states[s]);
      }
      course.initial[s] = std::clamp(frame.scales[s].to_model(trial.initial[s]), 0.0, 1.0);
    }
    // Values measured at time zero have had their pre-incubation.
    if (frame.pre_incubation > 0 && trial.schedule.front().time == 0 && trial.initial.empty()) {
      Dosing before{-frame.pre_incubation, trial.schedule.front().doses};
      for (std::size_t t = 0; t < before.doses.size(); ++t) {
        if (plan.treatments[t].is_stimulus()) before.doses[t] = 0;
      }
      course.phases.push_back(phase_of(frame, before));
    }
    for (const Dosing& dosing : trial.schedule) course.phases.push_back(phase_of(frame, dosing));
    courses.push_back(std::move(course));
  }
  return courses;
}

std::vector<ode::Effect> effects_of(const Frame& frame, std::size_t index,
                                    const data::Treatment& treatment,
                                    const std::vector<ode::Effect>& forms) {
  if (frame.cue(index).input >= 0) return {};
  std::vector<ode::Effect> effects;
  for (const std::string& name : treatment.targets) {
    const auto target = frame.source_of(name);
    if (!target || !treatment.is_inhibitor()) continue;
    for (const ode::Effect& form : forms) {
      // An input has no production or rate: a drug can only block what it does.
      const bool input = *target >= frame.states.size();
      effects.push_back(
          {index, *target, input ? ode::InhibitorForm::activity : form.form, form.strength});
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
