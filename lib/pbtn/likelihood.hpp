#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "pbtn/model.hpp"

namespace sigweave::pbtn {

inline constexpr std::size_t exact_node_limit = 10;

/// All that one Markov chain carries from one generation to the next.
struct Chain {
  /// The place where it began. It keeps this number when it migrates.
  std::uint64_t origin = 0;
  Parameters parameters;
  /// The sampled hidden states, for the likelihood that has them.
  std::vector<std::uint8_t> path;
  /// The log likelihood, for those that have no path.
  double fit = 0;

  bool operator==(const Chain&) const = default;
};

/// One chain's state, and how likely it makes the data.
class Likelihood {
 public:
  virtual ~Likelihood() = default;

  /// Begins a chain at these parameters, or as near as the likelihood allows.
  virtual void begin(Parameters parameters, Random& random) = 0;
  virtual void restore(const Chain& chain) = 0;
  /// The origin is left to the caller.
  virtual Chain save() const = 0;
  /// The reference follows the chain as it moves.
  virtual const Parameters& parameters() const = 0;

  /// Under 1 the readings count for less, and at 0 for nothing. The state after this call depends
  /// only on what `save` returns, so a restored chain goes on alike.
  virtual void set_heat(double heat) = 0;
  /// The log of the part of the present state's density that depends on the heat.
  virtual double fit_at(double heat) const = 0;

  /// Until `release`, every change is to this target's row.
  virtual void focus(std::size_t /*target*/) {}
  virtual void release(Random& /*random*/) {}

  /// The log of the likelihood ratio that a Metropolis-Hastings test of the changes needs. The
  /// misreading rate changes alone.
  virtual double propose(std::span<const Change> changes, Random& random) = 0;
  /// The same with less noise, at several times the cost, for changes to the network's timing.
  virtual double propose_retiming(std::span<const Change> changes, Random& random) {
    return propose(changes, random);
  }
  /// Keeps the last proposal.
  virtual void accept() = 0;

  /// Moves the hidden states alone, if there are any.
  virtual void renew(Random& /*random*/) {}
};

/// Samples the states at the unseen steps along with the parameters.
std::unique_ptr<Likelihood> path_likelihood(const Model& model);
/// Sums over all 2^N states of every step, for up to `exact_node_limit` nodes.
std::unique_ptr<Likelihood> exact_likelihood(const Model& model);
/// The paper's simulation, as an unbiased estimate from this many runs a series.
std::unique_ptr<Likelihood> particle_likelihood(const Model& model, std::size_t particles);

}  // namespace sigweave::pbtn
