#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "smooth/process.hpp"

namespace sigweave::seldom {

enum class Protocol { fast, paper };

/// A parameter's bounds.
struct Range {
  double lower = 0;
  double upper = 0;
};

/// A prior on a parameter's coordinate: the logit of its place in its range.
struct Normal {
  double centre = 0;
  double sd = 1;
};

/// The method as a value: every choice that was tuned rather than derived. The values here are the
/// preset `fast`. Costs and prices are in chi-squared.
struct Recipe {
  /// Whose steps are taken: the trainer, the AIC, and the scale and drug form left to the method.
  Protocol steps = Protocol::fast;

  struct Readouts {
    /// The shares of the model's 0 to 1 that lie under and over a signal's range.
    double room_below = 0.07;
    double room_above = 0.1;
    /// In model units: the least noise of a reading.
    double least_noise = 0.005;
    /// No model is trusted beyond this share of a signal's range.
    double misfit = 0.03;
    /// Time-zero readings must differ this many times as much as noise to be believed. With 0 they
    /// are taken as they stand.
    double start_doubt = 2;
    /// In standard deviations of the noise; 0 keeps every reading.
    double outlier_cutoff = 5;
    bool background = true;
    bool loading = true;
  } readouts;

  struct Treatments {
    bool dose_curves = true;
    /// Whether a drug may raise its targets, and have edges beside them.
    bool side_effects = true;
    bool fading = true;
    /// Where no experiment is untreated, one that stays at its start counts as this many readings a
    /// time. 0 also leaves the start of data without a time zero to each member.
    double rest = 1;
    /// With one time after the treatment, tau lies between these shares of it.
    Range steady_tau{0.05, 0.5};
  } treatments;

  struct Sampling {
    /// Members are offered most signals, not all, so that they differ.
    double offered_share = 0.93;
    /// This keeps a member's cost proportional to the signals. Inputs have draws of their own, or
    /// the many correlated signals would crowd them out.
    std::size_t most_candidates = 64;
    /// With 0 they share the signals' draws.
    std::size_t input_candidates = 24;
    /// A prior edge is 1 + this times as likely to be drawn.
    double prior_factor = 10;
    /// Of a node's mean information: a source that matters only with another gets its turn too.
    double information_floor = 0.2;
    /// Whether phenotypes regulate nothing, nor sites of one protein each other without the prior.
    bool heeds_sites = true;
    /// 0 takes minet's many, with which two signals share much by chance.
    std::size_t bins = 4;
    /// Each member weighs the experiments by gamma variates of this shape.
    double bootstrap_shape = 2;
    /// Each member leaves out a fold of the experiments, but every `drug_turn`-th leaves out a
    /// drug.
    std::size_t folds = 6;
    std::size_t drug_turn = 5;
  } sampling;

  struct Prices {
    double edge = 3;
    /// An input, being free of noise, easily stands in for the proteins that carry its signal. So
    /// it costs more, but never much of what a small data set can pay.
    double input = 20;
    /// That is this much a reading, times the number of sampling times,
    /// since only timing tells a direct edge from a path.
    double input_a_reading = 0.08;
    /// The share of that surcharge beside a model's own trajectories, which have no noise either.
    double input_again = 0.4;
    double fading = 2;
    /// Twice the log of the odds that the sampler gives a prior edge.
    double prior_discount = 5;
    /// What opening a positive loop of up to `longest_loop` nodes may cost.
    double loop = 15;
    std::size_t longest_loop = 4;
  } prices;

  /// A Hill curve starts out gentle (n near 2, k near 0.7). A drug is expected to block its
  /// target's activity, and may or may not lower the target itself. One that raises its target
  /// may be an activator, so its effect on the activity is as open.
  struct Priors {
    Range n_range{1, 6};
    Range k_range{0.02, 2};
    Normal tau{0, 1.5};
    Normal n{-0.4, 1.1};
    Normal k{1.3, 1.1};
    Normal initial{0, 3};
    Normal activity{3, 3};
    Normal strength{0, 3};
    /// For a dose curve, whose half-dose may lie this far outside the doses tried.
    double dose_reach = 10;
    Range slope_range{0.4, 4};
    Normal half_dose{0, 1};
    Normal slope{-0.3, 0.7};
    Normal fade{0, 1.5};
    /// For the mean of a node's logits, a main effect, an interaction of two, or of more.
    std::array<double, 4> weight_sd{2, 1.6, 0.5, 0.3};
    /// The main effect of an edge that the prior is sure of, with the prior's sign.
    Normal known_effect{1.5, 0.5};
    /// A given gate's on level; its off level mirrors it.
    Normal gate{3, 2};
  } priors;

  /// Budgets count evaluations.
  struct Search {
    /// Many ligands may meet at one node. So beyond its `in_degree` regulators it may take further
    /// inputs, if a linear fit promises a profit of `clear_profit`.
    std::size_t in_degree = 4;
    std::size_t extra_inputs = 2;
    double clear_profit = 10;
    /// A linear fit picks this many of the candidates, or of stand-ins for an edge in a loop. They
    /// race, and after each round the better half goes on.
    std::size_t shortlist = 6;
    std::size_t stand_ins = 2;
    std::array<std::size_t, 3> rounds{5, 6, 11};
    /// The first round only weeds out, for which a part of a large design will do.
    std::size_t weeding_experiments = 96;
    /// A gate of inputs may pay only when it is whole. So a node whose loss is this many times the
    /// noise's grows to `patient_degree` regulators on any edge that fits, before it is pruned.
    double unexplained = 3;
    std::size_t patient_degree = 3;
    std::size_t refit = 13;
    /// A model that was just assembled from its nodes descends roughly, and is then polished.
    std::size_t rough = 50;
    double rough_step = 0.08;
    std::size_t joint = 25;
    /// After the reduction.
    std::size_t polish = 40;
    /// After the grid was refined.
    std::size_t repolish = 25;
    /// A fit stops when five steps gained less.
    double negligible = 0.2;
    /// The loss's usual curvature in a coordinate, for each unit of the readings' weight: for a
    /// node's mean weight, for an edge's k, and for any other. See `Preconditioner`.
    double weight_curvature = 0.0017;
    double k_curvature = 0.0025;
    double other_curvature = 0.0004;
    /// The share of a source's mean H that is trusted to hold for a fitted curve.
    double centring = 0.6;
    /// For a given network. Each round halves the starts and doubles their budget.
    std::size_t starts = 8;
    std::size_t start = 20;
    std::size_t finish = 300;
  } search;

  /// Steps from one sampling time to the next.
  struct Grid {
    /// For a node whose regulators follow the data, which are straight between samples, or a model.
    std::size_t data_driven = 2;
    std::size_t model_driven = 3;
    std::size_t first = 3;
    /// In a given network, signals pass through chains of hidden nodes, one node a step.
    std::size_t first_given = 12;
    /// Its starts race on at most so many steps in all, and on twice as many in each further round.
    std::size_t first_race = 60;
    /// An interval's steps are doubled at most so often.
    std::size_t refinements = 2;
    /// The worst signal's error against a far finer grid, in standard deviations of a reading about
    /// the model.
    double error_to_start = 0.9;
    double error_to_finish = 0.4;
    /// A model for which CVODE needs more steps from one time to the next is replaced.
    std::size_t solver_steps = 100000;
  } grid;

  /// A line's parameters depart from the common ones by Student's t, with these degrees of freedom
  /// and this share of the prior's width: most stay close, and one that the data move is let go.
  struct Panel {
    double freedom = 3;
    double departure = 0.2;
    std::size_t evaluations = 30;
    /// In each line, for a node whose regulators are being chosen.
    std::size_t node_evaluations = 10;
  } panel;

  struct Network {
    /// The probability, or in the paper protocol the score, from which an edge is called.
    double threshold = 0.5;
    /// Most pairs are in no member. These shares of weaker hints rank them: the reverse edge, a
    /// path through one other signal, and the squared correlation with the source a sample earlier.
    double reverse_hint = 0.1;
    double path_hint = 0.15;
    double correlation_hint = 0.08;
    /// What a prior's surest edges add to their scores, if the data bear the prior out.
    double prior_hint = 0.4;
  } network;

  smooth::Hyperprior smoothing;

  struct Prediction {
    /// Where the `Blend`'s weights start, and stay without members to show better.
    double innovation = 0.5;
    double pull = 0.05;
    double effect = 0.5;
    double borrowed = 0.5;
    /// As the members' agreement on the edges rises through this range, the weights move on to
    /// those of a mechanism that is right. Real cell lines lie under it, and clean simulations over
    /// it.
    Range agreement{0.53, 0.66};
    double trusted_pull = 0.6;
    /// The starts count as this many pairs of members whose bag's terms are as large as its errors.
    double firmness = 20;
    /// A new drug borrows in full once its simulated effect is this share of a tried drug's.
    double telling_effect = 0.12;
    /// A tried drug's share in that rises as exp(this times their likeness).
    double likeness = 0.7;
    /// A new drug's variance, as a share of the tried drugs' squared effects.
    double novelty = 1.1;
    /// The share of the way to its lowest level that a blocked kinase's substrate falls, until the
    /// tried drugs show better; and the share of that for a substrate's substrate.
    double substrate_fall = 0.6;
    double second_step = 0.35;
  } prediction;
};

Recipe preset(Protocol protocol);

/// Every field's name, such as "prices.edge", with its value.
std::vector<std::pair<std::string, std::string>> describe(const Recipe& recipe);

/// Throws InputError for an unknown name, or a value outside the field's limits.
void set_field(Recipe& recipe, std::string_view name, std::string_view value);

}  // namespace sigweave::seldom
