#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "seldom/screen.hpp"

namespace sigweave::seldom {

/// Two singles of `Regimens`; `late` is 0 for a single itself.
struct Regimen {
  std::size_t early = 0;
  std::size_t late = 0;
};

/// What a screen tries, by number. Regimen 0 is no candidate. With n candidates, 1 to n are each
/// from the start, and n + 1 to 2 n each after the delay, if there is one. These are the singles,
/// and the pairs follow. A drug is not paired with itself, nor with a new inhibitor of its target.
class Regimens {
 public:
  /// `screen` must outlive this.
  Regimens(const data::Dataset& data, const Screen& screen);

  const Screen& screen() const { return screen_; }
  /// The data's, then the new inhibitors.
  const std::vector<data::Treatment>& treatments() const { return treatments_; }
  std::size_t size() const { return regimens_.size(); }
  /// With regimen 0.
  std::size_t singles() const { return (screen_.delay ? 2 : 1) * drugs_.size() + 1; }
  Regimen operator[](std::size_t regimen) const { return regimens_[regimen]; }

  bool is_delayed(std::size_t single) const { return single > drugs_.size(); }
  std::size_t candidate_of(std::size_t single) const { return (single - 1) % drugs_.size(); }
  std::size_t treatment_of(std::size_t single) const { return drugs_[candidate_of(single)]; }
  /// The regimen without its drugs that no experiment had.
  std::size_t tried_part(std::size_t regimen) const;
  /// The chosen regimens, their singles and regimen 0, in order.
  std::vector<std::size_t> with_singles(std::span<const std::size_t> chosen) const;

  Trial trial_of(std::size_t regimen, std::size_t condition) const;
  /// Trials of one condition stand together, as they want the same solver steps.
  Plan plan_of(std::span<const std::size_t> chosen) const;
  /// From rows x signals of that plan, to regimens x readouts: the means over conditions and times.
  Matrix readouts_of(const Matrix& values) const;

 private:
  bool may_pair(std::size_t a, std::size_t b) const;

  const Screen& screen_;
  std::vector<data::Treatment> treatments_;
  /// For each candidate, its place among the treatments, and whether some experiment had it.
  std::vector<std::size_t> drugs_;
  std::vector<bool> is_tried_;
  std::vector<Regimen> regimens_;
};

}  // namespace sigweave::seldom
