#pragma once

#include <utility>

#include "pbtn/likelihood.hpp"

namespace sigweave::pbtn {

/// A likelihood that is computed afresh for each proposal. A chain keeps the value found when its
/// state was accepted, so an unbiased estimate serves too (Andrieu and Roberts 2009).
class MarginalLikelihood : public Likelihood {
 public:
  void begin(Parameters parameters, Random& random) final {
    chain_.fit = evaluate(parameters, random);
    chain_.parameters = std::move(parameters);
  }
  void restore(const Chain& chain) final { chain_ = chain; }
  Chain save() const final { return chain_; }
  const Parameters& parameters() const final { return chain_.parameters; }
  void set_heat(double heat) final { heat_ = heat; }
  double fit_at(double heat) const final { return heat * chain_.fit; }

  double propose(std::span<const Change> changes, Random& random) final {
    trial_.parameters = chain_.parameters;
    make_changes(changes, trial_.parameters);
    trial_.fit = evaluate(trial_.parameters, random);
    return heat_ * (trial_.fit - chain_.fit);
  }
  void accept() final { std::swap(chain_, trial_); }

 private:
  virtual double evaluate(const Parameters& parameters, Random& random) = 0;

  Chain chain_, trial_;
  double heat_ = 1;
};

}  // namespace sigweave::pbtn
