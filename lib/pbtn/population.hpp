#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/bytes.hpp"
#include "pbtn/likelihood.hpp"
#include "pbtn/mutation.hpp"

namespace sigweave::pbtn {

struct PopulationOptions {
  /// Sets of subpopulations that never meet, so that comparing them is a fair test of convergence.
  std::size_t sets = 2;
  /// In each set.
  std::size_t subpopulations = 2;
  /// In each subpopulation.
  std::size_t chains = 2;

  /// Every subpopulation has a copy at each temperature. Their heats fall evenly from 1 to
  /// `least_heat`, and neighbours exchange chains (parallel tempering).
  std::size_t temperatures = 1;
  double least_heat = 0.25;

  /// Sweeps over all parameters in a generation. With 0, a generation mutates one parameter.
  std::size_t sweeps = 5;
  /// The chance in each generation that a subpopulation's chains cross over, and that a set's
  /// subpopulations exchange migrants.
  double crossover = 0.3;
  double migration = 0.1;

  /// Generations that are never kept. During them the heat rises from `first_heat` to 1.
  std::uint64_t warm_up = 100;
  double first_heat = 0.06;

  std::uint64_t seed = 1;

  /// A slot is a chain's place. They are numbered by set, temperature and subpopulation.
  std::size_t slots() const { return sets * temperatures * level_size(); }
  /// One set's chains at one temperature, and a slot's temperature, which is 0 for full heat.
  std::size_t level_size() const { return subpopulations * chains; }
  std::size_t level(std::size_t slot) const { return slot / level_size() % temperatures; }
  /// The chains at full heat, which alone give samples.
  std::size_t sampled() const { return sets * level_size(); }
  double heat(std::size_t slot, std::uint64_t generation) const;
  /// Whether this is the generation, late in an annealed warm-up, that replaces hopeless chains.
  bool selects_at(std::uint64_t generation) const;
  MutationOptions mutation(std::size_t slot, std::uint64_t generation) const;
};

/// Carries messages between slots, which may be in other processes. Those from one process to
/// another arrive in the order sent.
class Post {
 public:
  virtual ~Post() = default;
  /// Whether this process runs the chain in that slot.
  virtual bool holds(std::size_t slot) const = 0;
  virtual void send(std::size_t from, std::size_t to, Bytes message) = 0;
  virtual Bytes receive(std::size_t from, std::size_t to) = 0;
};

/// For one process that holds every slot.
std::unique_ptr<Post> local_post();

/// How many chains took part in an exchange, and how many of them kept its result.
struct Tally {
  std::uint64_t tried = 0;
  std::uint64_t accepted = 0;

  void operator+=(Tally other) { tried += other.tried, accepted += other.accepted; }
};

/// A slot's whole state.
struct Slot {
  Chain chain;
  Tally crossovers, migrations;
};

/// One chain's parameters after one generation.
struct Record {
  std::uint64_t generation = 0;
  std::uint64_t origin = 0;
  Parameters parameters;
};

using MakeLikelihood = std::function<std::unique_ptr<Likelihood>()>;

/// Distributed evolutionary Monte Carlo (Hu and Tsui 2010): this process's share of the chains.
/// Every random number is keyed by slot and generation, so how they are shared changes nothing.
class Population {
 public:
  /// Continues from `saved`, which has every slot. If that is empty, draws from the prior.
  Population(const Model& model, const PopulationOptions& options, const MakeLikelihood& make,
             Post& post, std::span<const Slot> saved = {});

  /// Mutation, crossover and migrations. Generations count from 1. Every process must call it.
  void evolve(std::uint64_t generation);

  /// Appends the parameters of the chains at full heat.
  void record(std::uint64_t generation, std::vector<Record>& records) const;
  std::vector<Slot> save() const;

 private:
  struct Resident {
    std::size_t slot = 0;
    std::uint64_t origin = 0;
    std::unique_ptr<Likelihood> chain;
    Tally crossovers, migrations;

    Chain save() const;
  };
  /// Two slots that meet, with the random numbers that both need.
  struct Meeting {
    std::array<std::size_t, 2> slots;
    /// For a crossover.
    std::size_t target = 0;
    /// For a test of acceptance.
    double log_uniform = 0;
  };

  Random stream(std::size_t slot, std::uint64_t generation, std::uint64_t purpose) const;
  void mutate(std::uint64_t generation);
  void select();
  std::vector<Meeting> pair_within_sets(std::size_t bit) const;
  std::vector<Meeting> pair_within_subpopulations(std::uint64_t generation) const;
  std::vector<Meeting> pair_across_subpopulations(std::uint64_t generation) const;
  void cross_over(std::uint64_t generation);
  std::vector<Meeting> pair_across_levels(std::uint64_t generation) const;
  void temper(std::uint64_t generation);
  void migrate(std::uint64_t generation);

  template <class Offer, class Take>
  void exchange(std::span<const Meeting> meetings, Offer offer, Take take);

  const Model& model_;
  PopulationOptions options_;
  Post& post_;
  /// This process's slots, which are consecutive.
  std::vector<Resident> residents_;
};

}  // namespace sigweave::pbtn
