#include "seldom/trajectories.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "seldom/courses.hpp"

namespace sigweave::seldom {
namespace {

/// With no drug to go by, a new one blocks its target's activity, as kinase inhibitors do.
std::vector<ode::Effect> typical_forms(const ode::Model& model) {
  std::map<ode::InhibitorForm, std::vector<double>> strengths;
  for (const ode::Effect& effect : model.effects) strengths[effect.form].push_back(effect.strength);
  if (strengths.empty()) return {{.form = ode::InhibitorForm::activity, .strength = 0.9}};
  std::vector<ode::Effect> forms;
  forms.reserve(strengths.size());
  for (const auto& [form, values] : strengths)
    forms.push_back({.form = form, .strength = median(values)});
  return forms;
}

Matrix simulate_courses(const Frame& frame, const Member& member, const Plan& plan,
                        const std::vector<ode::Course>& courses, const ode::SolverOptions& solver) {
  Matrix signals(plan.rows(), frame.signals(), missing);
  if (const auto states =
          ode::simulate(with_new_drugs(frame, member.model, plan), courses, solver)) {
    for (std::size_t row = 0; row < signals.rows(); ++row) {
      std::ranges::copy(states->row(row).first(frame.signals()), signals.row(row).begin());
    }
  }
  return signals;
}

/// Such a drug would silently do nothing.
void refuse_unread_targets(const Frame& frame, const Plan& plan) {
  for (const data::Treatment& drug : std::span(plan.treatments).subspan(frame.cues.size())) {
    for (const std::string& target : drug.targets) {
      if (const auto source = frame.source_of(target); source && frame.is_unread(*source)) {
        throw InputError(
            "'{}' cannot be predicted: its target '{}' has no value in the training data",
            drug.name, target);
      }
    }
  }
}

}  // namespace

std::vector<Matrix> map_on_threads(std::size_t count,
                                   const std::function<Matrix(std::size_t)>& item) {
  return on_threads(count, item);
}

ode::Model with_new_drugs(const Frame& frame, ode::Model model, const Plan& plan) {
  const std::vector<ode::Effect> forms = typical_forms(model);
  for (std::size_t t = 0; t < plan.treatments.size(); ++t) {
    if (std::ranges::count(model.effects, t, &ode::Effect::drug) > 0) continue;
    std::ranges::copy(effects_of(frame, t, plan.treatments[t], forms),
                      back_inserter(model.effects));
  }
  return model;
}

Matrix simulate(const Ensemble& ensemble, const Member& member, const Plan& plan) {
  return simulate_courses(ensemble.frame, member, plan,
                          courses_of(ensemble.data, ensemble.frame, plan), {});
}

Trajectories::Trajectories(const Ensemble& ensemble, const Plan& plan, std::size_t members,
                           const ode::SolverOptions& solver, const Mapper& map) {
  if (!ensemble.constrained) refuse_unread_targets(ensemble.frame, plan);
  const std::vector<ode::Course> courses = courses_of(ensemble.data, ensemble.frame, plan);
  runs_ = map(std::min(members, ensemble.members.size()), [&](std::size_t m) {
    return simulate_courses(ensemble.frame, ensemble.members[m], plan, courses, solver);
  });
  if (runs_.empty()) return;
  std::erase_if(runs_, [](const Matrix& run) { return run.rows() > 0 && is_missing(run(0, 0)); });
  if (runs_.empty()) throw std::runtime_error("CVODE could not integrate any member");
}

std::vector<double> Trajectories::at(std::size_t row, std::size_t signal) const {
  std::vector<double> values(runs_.size());
  for (std::size_t m = 0; m < runs_.size(); ++m) values[m] = runs_[m](row, signal);
  return values;
}

Matrix Trajectories::summary(double (*statistic)(std::vector<double>)) const {
  Matrix result = empty() ? Matrix() : runs_.front();
#pragma omp parallel for
  for (std::size_t row = 0; row < result.rows(); ++row) {
    for (std::size_t s = 0; s < result.columns(); ++s) result(row, s) = statistic(at(row, s));
  }
  return result;
}

}  // namespace sigweave::seldom
