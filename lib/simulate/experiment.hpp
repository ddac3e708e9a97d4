#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "data/dataset.hpp"
#include "data/network.hpp"
#include "ode/cvode.hpp"
#include "ode/model.hpp"

/// A simulator takes a design, which is a data set whose samples have times but no values, and
/// returns it with exact readings.
namespace sigweave::simulate {

/// Training data, the answers to predict, and the network behind both.
struct Study {
  data::Dataset training;
  data::Dataset test;
  /// `test` without its noise.
  data::Dataset exact_test;
  data::Network truth;
  /// In a panel, each line's. `truth` then has the edges of any.
  std::vector<data::Network> line_truths = {};
};

struct Inhibition {
  ode::InhibitorForm form = ode::InhibitorForm::production;
  /// The share that a dose of 1 blocks.
  double strength = 0.95;
};

/// A reading is (x exp(log_normal z1) + additive z2) exp(loading z3), for standard normal z.
struct Noise {
  double log_normal = 0;
  double additive = 0;
  /// A sample's signals share z3.
  double loading = 0;
  /// The share of training readings that are 5 to 100 times too high or too low.
  double outliers = 0;
};

/// Gives the exact `training` replicates and noise, and makes `test` from `exact_test` likewise.
void measure(Study& study, const Noise& noise, std::size_t replicates, Random& random);

/// The network among `measured`: an edge for each path whose inner nodes are all unmeasured.
data::Network compress(const data::Network& network, std::span<const std::string> measured);

// The rest serves the simulators.

double log_uniform(Random& random, double low, double high);

/// The share of its target that an inhibitor leaves working.
double unblocked(double strength, double dose);

/// The share of each of `nodes` that an experiment's inhibitors leave working.
std::vector<double> uninhibited(const data::Dataset& design, const data::Experiment& experiment,
                                std::span<const std::string> nodes, double strength);

/// Where `name` stands in `names`; an InputError that calls it `role` when it does not.
std::size_t locate(std::span<const std::string> names, const std::string& name, const char* role);

/// Integrates from the solver's state at time 0, and gives each sample the states in `measured`.
void sample_states(ode::Cvode& solver, data::Experiment& experiment,
                   std::span<const std::size_t> measured);

}  // namespace sigweave::simulate
