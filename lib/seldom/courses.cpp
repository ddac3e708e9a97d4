#include "seldom/courses.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/panel.hpp"
#include "seldom/starts.hpp"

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

}  // namespace

bool gives(const Plan& plan, std::size_t treatment) {
  return std::ranges::any_of(plan.trials, [&](const Trial& trial) {
    return std::ranges::any_of(trial.schedule,
                               [&](const Dosing& dosing) { return dosing.doses[treatment] > 0; });
  });
}

std::vector<std::size_t> raising_drugs(const Frame& frame, const Plan& plan) {
  std::vector<std::size_t> drugs;
  for (std::size_t t = frame.cues.size(); t < plan.treatments.size(); ++t) {
    if (!plan.treatments[t].inhibiting_sites.empty()) drugs.push_back(t);
  }
  return drugs;
}

std::vector<ode::Course> courses_of(const data::Dataset& data, const Frame& frame,
                                    const Plan& plan) {
  std::vector<ode::Course> courses;
  Starts start_of(data, frame);
  const std::vector<std::size_t> raising = raising_drugs(frame, plan);
  for (const Trial& trial : plan.trials) {
    ode::Course course{start_of(trial.schedule.front().doses), {}, trial.times};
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
    for (ode::Phase& phase : course.phases) {
      for (const std::size_t t : raising) phase.inputs.push_back(phase.doses[t]);
      if (!phase.onsets.empty()) phase.onsets.resize(phase.inputs.size());
    }
    // Values given at time zero have had their pre-incubation.
    if (!trial.initial.empty() && incubates) course.phases.erase(course.phases.begin());
    courses.push_back(std::move(course));
  }
  return courses;
}

std::vector<ode::Course> training_courses(const data::Dataset& data, const Frame& frame) {
  if (!data.is_panel()) return courses_of(data, frame, plan_of(data));
  std::vector<ode::Course> courses;
  for (std::size_t l = 0; const data::Dataset& line : data::split_lines(data))
    std::ranges::move(training_courses(line, frame.lines[l++]), back_inserter(courses));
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
  if (effects.empty() && treatment.inhibiting_sites.empty()) {
    throw InputError(
        "'{0}' was not in the training data and inhibits no node of the model; name its targets "
        "with --target {0}=SIGNAL",
        treatment.name);
  }
  return effects;
}

}  // namespace sigweave::seldom
