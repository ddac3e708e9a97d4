#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "seldom/frame.hpp"

namespace sigweave::seldom {

/// Where a trial starts: like the training experiments whose inhibitors, and then whose stimuli,
/// are nearest. Between the doses that were tried, it is linear on the simplex of their neighbours.
class Starts {
 public:
  /// Both must outlive this.
  Starts(const data::Dataset& data, const Frame& frame);

  /// A value a signal, in model units. Doses past the training treatments' are passed over.
  std::vector<double> operator()(std::span<const double> doses);

 private:
  /// By treatment, without the zeros.
  using Given = std::map<std::size_t, double>;

  const std::vector<double>& nearest(const Given& asked);

  const data::Dataset& data_;
  const Frame& frame_;
  std::vector<std::vector<double>> tried_;
  std::vector<Given> experiments_;
  std::map<Given, std::vector<double>> known_;
};

}  // namespace sigweave::seldom
