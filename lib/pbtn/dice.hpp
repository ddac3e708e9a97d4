#pragma once

#include <array>
#include <cstddef>

#include "base/random.hpp"
#include "pbtn/kernel/noise.hpp"

namespace sigweave::pbtn {

/// Random numbers in single precision, made many at a time. One at a time, they and their
/// logarithms would cost more than the likelihood of a small network.
class Dice {
 public:
  explicit Dice(Random& random) : random_(random) {}

  /// The source, for all that is not here.
  Random& random() { return random_; }

  /// On the open interval (0, 1).
  float uniform() { return uniforms_.next(random_); }
  bool chance(double probability) { return uniform() < probability; }
  std::size_t below(std::size_t count) {
    return static_cast<int>(double{uniform()} * static_cast<int>(count));
  }

  /// These two have rate 1.
  float exponential() { return exponentials_.next(random_); }
  double gamma(double shape) {
    const int terms = static_cast<int>(shape);
    if (terms != shape || terms > 16) return random_.gamma(shape);
    float sum = 0;
    for (int k = 0; k < terms; ++k) sum += exponential();
    return sum;
  }

 private:
  template <kernel::Law law>
  struct Stock {
    alignas(widest_vector_bytes) std::array<float, 256> values;
    std::size_t left = 0;

    float next(Random& random) {
      if (left == 0) [[unlikely]] {
        kernel::fill(law, random.bits(), values);
        left = values.size();
      }
      return values[--left];
    }
  };

  Stock<kernel::Law::uniform> uniforms_;
  Stock<kernel::Law::exponential> exponentials_;
  Random& random_;
};

}  // namespace sigweave::pbtn
