#include "simulate/reactions.hpp"

#include <algorithm>
#include <cstddef>

namespace sigweave::simulate {
namespace {

struct Flux {
  std::vector<std::size_t> reactants;
  std::vector<std::size_t> products;
  double rate = 0;
};

std::vector<Flux> fluxes_of(const ReactionNetwork& model, std::span<const std::string> names,
                            std::span<const double> working, ode::InhibitorForm form) {
  std::vector<Flux> fluxes;
  for (const Reaction& reaction : model.reactions) {
    Flux& flux = fluxes.emplace_back(Flux{.rate = reaction.rate});
    double share = 1;
    for (const std::string& name : reaction.reactants) {
      flux.reactants.push_back(locate(names, name, "reactant"));
      if (form != ode::InhibitorForm::production) {
        share = std::min(share, working[flux.reactants.back()]);
      }
    }
    for (const std::string& name : reaction.products) {
      flux.products.push_back(locate(names, name, "product"));
      const bool made = std::ranges::count(reaction.products, name) >
                        std::ranges::count(reaction.reactants, name);
      if (made && form != ode::InhibitorForm::activity) {
        share = std::min(share, working[flux.products.back()]);
      }
    }
    flux.rate *= share;
  }
  return fluxes;
}

}  // namespace

data::Dataset run(const ReactionNetwork& model, data::Dataset design,
                  const Inhibition& inhibition) {
  std::vector<std::string> names;
  std::vector<std::size_t> measured;
  double smallest = 1;
  design.signals.clear();
  for (const Species& species : model.species) {
    if (species.measured) {
      measured.push_back(names.size());
      design.signals.push_back(species.name);
    }
    names.push_back(species.name);
    if (species.initial > 0) smallest = std::min(smallest, species.initial);
  }

  std::vector<Flux> fluxes;
  const auto derivative = [&](double /*time*/, const double* amount, double* slope) {
    std::fill_n(slope, names.size(), 0);
    for (const Flux& flux : fluxes) {
      double speed = flux.rate;
      for (const std::size_t s : flux.reactants) speed *= amount[s];
      for (const std::size_t s : flux.reactants) slope[s] -= speed;
      for (const std::size_t s : flux.products) slope[s] += speed;
    }
  };
  ode::Cvode solver({names.size(), derivative}, {.absolute_tolerance = 1e-10 * smallest});

  for (data::Experiment& experiment : design.experiments) {
    fluxes = fluxes_of(model, names, uninhibited(design, experiment, names, inhibition.strength),
                       inhibition.form);
    std::ranges::transform(model.species, solver.state().begin(), &Species::initial);
    for (std::size_t t = 0; t < design.treatments.size(); ++t) {
      if (!design.treatments[t].is_stimulus()) continue;
      solver.state()[locate(names, design.treatments[t].name, "stimulus")] *= experiment.doses[t];
    }
    sample_states(solver, experiment, measured);
  }
  return design;
}

}  // namespace sigweave::simulate
