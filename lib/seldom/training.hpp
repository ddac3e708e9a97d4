#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "data/dataset.hpp"
#include "seldom/ensemble.hpp"
#include "seldom/train/ddn.hpp"

namespace sigweave::seldom {

/// The data, prepared once for all members. A member is a pure function of the data, the settings
/// and its index, and any number of threads may call `sample` and `train` at once.
class Training {
 public:
  /// Throws InputError when the settings do not fit the data.
  Training(data::Dataset data, Settings settings);
  ~Training();
  Training(Training&&) noexcept;

  Ddn sample(std::size_t member) const;
  /// Trains and reduces. If CVODE cannot integrate the model, the member draws another network.
  /// Inside an OpenMP parallel region, idle threads help through tasks.
  Member train(const Ddn& first) const;

  const Frame& frame() const;
  /// The ensemble of `members`, which came from `train`.
  Ensemble ensemble(std::vector<Member> members) const;

 private:
  struct Pipeline;
  std::unique_ptr<const Pipeline> pipeline_;
};

/// Members 0 to count - 1 and their blend, on this process's threads.
Ensemble train_ensemble(const Training& training, std::size_t count);

}  // namespace sigweave::seldom
