#pragma once

#include "ode/model.hpp"
#include "seldom/ensemble.hpp"
#include "seldom/plan.hpp"

// A drug that a member never saw acts as the member's own drugs do: in each of their forms, at
// their median strength. With none to go by, it blocks its target's activity, as kinase inhibitors
// do.

namespace sigweave::seldom {

/// The least dose at which a new drug, whose full dose is 1, may act: the least of the drugs' dose
/// series, as it stands if it is under 1, and else as a share of its largest. It is 1 without any
/// such series.
double least_new_dose(const data::Dataset& data);

/// A member's model, with effects for the plan's untried inhibitors. Where the data have dose
/// series, such a drug's half-dose is unknown, and the members spread theirs over the doses tried.
/// Inhibiting sites double the weights of nodes, so they count only for drugs that a trial gives,
/// or for all in a plan without trials. Throws InputError for a drug that inhibits nothing in the
/// model.
ode::Model with_new_drugs(const Ensemble& ensemble, const Member& member, const Plan& plan);

/// Gives the effects of a drug that was left out of the training their strengths. -1 is no drug.
void treat_as_new(ode::Model& model, int drug);

}  // namespace sigweave::seldom
