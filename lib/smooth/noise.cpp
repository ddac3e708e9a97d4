#include "smooth/noise.hpp"

#include "smooth/kernel.hpp"

namespace sigweave::smooth {

void keep_noise(Weights& weights, std::span<const double> shares) {
  for (std::size_t row = 0; row < weights.terms.rows(); ++row) {
    const double share = shares[row * shares.size() / weights.terms.rows()];
    weights.terms(row, own_term) += (1 - share) * weights.terms(row, noise_term);
    weights.terms(row, noise_term) *= share;
  }
}

}  // namespace sigweave::smooth
