#include "information/static_methods.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "base/statistics.hpp"

namespace sigweave::information {
namespace {

void raise_pair(Matrix& scores, std::size_t i, std::size_t j, double score) {
  if (i != j) scores(i, j) = scores(j, i) = std::max(scores(i, j), score);
}

// A set of variables, with every variable's summed information about them.
class Selection {
 public:
  explicit Selection(const Matrix& information)
      : information_(information), outside_(information.rows()), redundancy_(information.rows()) {
    std::iota(outside_.begin(), outside_.end(), 0);
  }

  std::size_t size() const { return inside_.size(); }
  std::span<const std::size_t> inside() const { return inside_; }
  double redundancy(std::size_t v) const { return redundancy_[v]; }

  void add(std::size_t v) { move(v, outside_, inside_, 1); }
  void remove(std::size_t v) { move(v, inside_, outside_, -1); }

  // Neither may be asked of an empty side.
  std::size_t best_outside(const auto& merit) const { return highest(outside_, merit); }
  std::size_t worst_inside(const auto& merit) const {
    return highest(inside_, [&](std::size_t v) { return -merit(v); });
  }

 private:
  // Sorted, so that a tie goes to the first variable.
  using Side = std::vector<std::size_t>;

  void move(std::size_t v, Side& from, Side& to, double direction) {
    from.erase(std::ranges::lower_bound(from, v));
    to.insert(std::ranges::lower_bound(to, v), v);
    const std::span<const double> row = information_.row(v);
    for (std::size_t i = 0; i < row.size(); ++i) redundancy_[i] += direction * row[i];
  }

  static std::size_t highest(const Side& side, const auto& value_of) {
    std::size_t found = side.front();
    double record = -HUGE_VAL;
    for (const std::size_t v : side) {
      if (const double value = value_of(v); value > record) [[unlikely]] {
        found = v;
        record = value;
      }
    }
    return found;
  }

  const Matrix& information_;
  Side inside_;
  Side outside_;
  std::vector<double> redundancy_;
};

}  // namespace

Matrix clr(const Matrix& information) {
  const std::size_t n = information.rows();
  Matrix z(n, n);
  for (std::size_t i = 0; i < n; ++i) {
    std::vector<double> others = information.column(i);
    others[i] = missing;
    const double centre = mean(others);
    const double spread = std::sqrt(variance(others));
    for (std::size_t j = 0; j < n; ++j) {
      if (spread > 0 && others[j] > centre) z(i, j) = (others[j] - centre) / spread;
    }
  }
  Matrix scores(n, n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < i; ++j) raise_pair(scores, i, j, std::hypot(z(i, j), z(j, i)));
  }
  return scores;
}

Matrix aracne(const Matrix& information, double tolerance) {
  const std::size_t n = information.rows();
  Matrix scores = information;
  std::vector<double> detour(n);  // the strongest two-step path from i to each variable
  for (std::size_t i = 0; i < n; ++i) {
    std::ranges::fill(detour, 0);
    for (std::size_t k = 0; k < n; ++k) {
      const double first = information(i, k);
      for (std::size_t j = 0; j < n; ++j) {
        detour[j] = std::max(detour[j], std::min(first, information(k, j)));
      }
    }
    for (std::size_t j = 0; j < n; ++j) {
      if (information(i, j) < (1 - tolerance) * detour[j]) scores(i, j) = 0;
    }
  }
  return scores;
}

Matrix mrnet(const Matrix& information) {
  const std::size_t n = information.rows();
  Matrix scores(n, n);
  for (std::size_t target = 0; target < n; ++target) {
    Selection chosen(information);
    const auto merit = [&](std::size_t v) {
      if (v == target) return -HUGE_VAL;
      return information(target, v) - chosen.redundancy(v) / std::max<double>(chosen.size(), 1);
    };
    while (chosen.size() + 1 < n) {
      const std::size_t next = chosen.best_outside(merit);
      if (merit(next) < 0) break;
      raise_pair(scores, target, next, merit(next));
      chosen.add(next);
    }
  }
  return scores;
}

Matrix mrnetb(const Matrix& information) {
  const std::size_t n = information.rows();
  Selection everything(information);
  for (std::size_t v = 0; v < n; ++v) everything.add(v);

  Matrix scores(n, n);
  for (std::size_t target = 0; target < n; ++target) {
    Selection kept = everything;
    // As in minet, the target starts in the set, and its share of the redundancy is always
    // deducted.
    const auto merit = [&](std::size_t v) {
      return information(target, v) - (kept.redundancy(v) - information(target, v)) / kept.size();
    };
    while (kept.size() > 1) {
      const std::size_t worst = kept.worst_inside(merit);
      if (merit(worst) >= 0) break;
      kept.remove(worst);
    }
    // Swap the worst inside for the best outside, until the next swap would undo the last.
    for (std::size_t swaps = 0; swaps < n && kept.size() < n; ++swaps) {
      const std::size_t out = kept.worst_inside(merit);
      const std::size_t in = kept.best_outside(merit);
      kept.remove(out);
      kept.add(in);
      if (kept.worst_inside(merit) == in && kept.best_outside(merit) == out) break;
    }
    for (const std::size_t v : kept.inside()) raise_pair(scores, target, v, merit(v));
  }
  return scores;
}

}  // namespace sigweave::information
