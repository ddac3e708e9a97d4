#include "optimize/lbfgs.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

namespace sigweave::optimize {
namespace {

// A table is cut into columns of `widest_batch` lanes, and lane l belongs to search l % searches.
// A search's scalars stand in each of its lanes. One search or many, the loops are then the same.
constexpr Eigen::Index lanes = widest_batch;
using Lanes = Eigen::Array<float, lanes, 1>;
using Table = Eigen::Array<float, lanes, Eigen::Dynamic>;

/// Sums and maxima over each search's coordinates.
struct Reducer {
  Eigen::Index searches;

  Lanes dot(const Table& a, const Table& b) const {
    Lanes sums = Lanes::Zero();
    for (Eigen::Index c = 0; c < a.cols(); ++c) sums += a.col(c) * b.col(c);
    return across_lanes(sums, std::plus());
  }

  Lanes largest(const Table& a) const {
    Lanes most = Lanes::Zero();
    for (Eigen::Index c = 0; c < a.cols(); ++c) most = most.max(a.col(c).abs());
    return across_lanes(most, std::ranges::max);
  }

  template <class Combine>
  Lanes across_lanes(Lanes values, Combine combine) const {
    for (Eigen::Index l = lanes - 1; l >= searches; --l)
      values[l - searches] = combine(values[l - searches], values[l]);
    spread(values);
    return values;
  }

  /// From each search's first lane to its others.
  void spread(Lanes& values) const {
    for (Eigen::Index l = searches; l < lanes; ++l) values[l] = values[l - searches];
  }
};

void add_scaled(Table& sum, const Lanes& factor, const Table& term) {
  for (Eigen::Index c = 0; c < sum.cols(); ++c) sum.col(c) += factor * term.col(c);
}

/// The last steps s and gradient changes y, which stand for the inverse Hessian.
class Curvature {
 public:
  Curvature(Reducer reducer, std::function<void(Table&)> precondition)
      : reducer_(reducer), precondition_(std::move(precondition)) {}

  bool is_known(Eigen::Index search) const { return scale_[search] > 0; }

  /// A pair without positive curvature would make the next direction climb, and gets no weight.
  void remember(const Table& s, const Table& y) {
    const Lanes sy = reducer_.dot(s, y);
    scaled_y_ = y;
    precondition_(scaled_y_);
    const Lanes yy = reducer_.dot(y, scaled_y_);
    const auto curved = (sy > 1e-10F * yy && yy > 0).eval();
    if (!curved.any()) return;
    Pair& pair = pairs_[count_++ % memory];
    pair.s = s;
    pair.y = y;
    pair.rho = curved.select(sy.inverse(), 0);
    scale_ = curved.select(sy / yy, scale_);
  }

  /// Nocedal's two-loop recursion, in place.
  void apply_inverse(Table& q) const {
    std::array<Lanes, memory> alpha;
    const int oldest = std::max(0, count_ - memory);
    for (int k = count_ - 1; k >= oldest; --k) {
      const Pair& pair = pairs_[k % memory];
      alpha[k % memory] = pair.rho * reducer_.dot(pair.s, q);
      add_scaled(q, -alpha[k % memory], pair.y);
    }
    precondition_(q);
    q.colwise() *= (scale_ > 0).select(scale_, 1).eval();
    for (int k = oldest; k < count_; ++k) {
      const Pair& pair = pairs_[k % memory];
      add_scaled(q, alpha[k % memory] - pair.rho * reducer_.dot(pair.y, q), pair.s);
    }
  }

 private:
  struct Pair {
    Table s, y;
    Lanes rho;
  };
  static constexpr int memory = 10;

  Reducer reducer_;
  std::function<void(Table&)> precondition_;
  Table scaled_y_;
  std::array<Pair, memory> pairs_;
  Lanes scale_ = Lanes::Zero();
  int count_ = 0;
};

/// One search's recent values.
class Progress {
 public:
  /// Takes the value after a step. False once the last five steps gained no more than `tolerance`.
  bool goes_on(double value, double tolerance) {
    return std::exchange(recent_[steps_++ % recent_.size()], value) - value > tolerance;
  }

 private:
  std::array<double, 5> recent_{HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
  std::size_t steps_ = 0;
};

class Searches {
 public:
  Searches(const Differentiable& objective, std::span<const float> x, const LbfgsOptions& options)
      : objective_(objective),
        options_(options),
        size_(x.size()),
        reducer_{static_cast<Eigen::Index>(options.searches)},
        curvature_(reducer_,
                   [this](Table& slopes) { options_.precondition({slopes.data(), size_}); }),
        point_(Table::Zero(lanes, (static_cast<Eigen::Index>(size_) + lanes - 1) / lanes)),
        gradient_(point_),
        step_(point_),
        change_(point_),
        values_(options.searches),
        trial_values_(options.searches) {
    std::ranges::copy(x, point_.data());
    evaluate(point_, values_, gradient_);
    for (std::size_t s = 0; s < values_.size(); ++s) moved_[s] = std::isfinite(values_[s]) ? 1 : 0;
  }

  /// Sets the next steps: a new direction after a move, and else the last step shortened. False
  /// when no search has a step left to take.
  bool aim() {
    constexpr float first_step = 0.5;  // of max_step, before any curvature is known
    constexpr float shortest_step = 1e-9;
    trial_ = -gradient_;
    if (moved_.any()) curvature_.apply_inverse(trial_);
    Lanes length = reducer_.largest(trial_);
    for (Eigen::Index s = 0; s < reducer_.searches; ++s) {
      const float reach = options_.max_step * (curvature_.is_known(s) ? 1 : first_step);
      const bool turns = moved_[s] > 0 && progress_[s].goes_on(values_[s], options_.tolerance);
      length[s] = turns ? std::min(1.F, reach / length[s]) : 0;
    }
    reducer_.spread(length);
    step_.colwise() *= shortening_;
    add_scaled(step_, length, trial_);
    return (reducer_.largest(step_) > shortest_step).any();
  }

  /// Evaluates the steps, and moves the searches whose value falls enough.
  void try_steps() {
    constexpr double sufficient_decrease = 1e-4;
    trial_ = point_ + step_;
    evaluate(trial_, trial_values_, change_);
    const Lanes slopes = reducer_.dot(gradient_, step_);
    for (Eigen::Index s = 0; s < reducer_.searches; ++s) {
      const double rise = trial_values_[s] - values_[s];
      const bool finite = std::isfinite(rise);
      const bool moves = finite && slopes[s] < 0 && rise <= sufficient_decrease * slopes[s];
      if (moves) values_[s] = trial_values_[s];
      moved_[s] = moves ? 1 : 0;
      // The minimum of the parabola through both values and the slope.
      shortening_[s] = moves || slopes[s] >= 0 ? 0
                       : finite ? std::clamp(-slopes[s] / (2 * (rise - slopes[s])), 0.1, 0.5)
                                : 0.1;
    }
    reducer_.spread(moved_);
    reducer_.spread(shortening_);
    change_ -= gradient_;
    change_.colwise() *= moved_;
    gradient_ += change_;
    add_scaled(point_, moved_, step_);
    curvature_.remember(step_, change_);
  }

  std::vector<double> finish(std::span<float> x) {
    std::copy_n(point_.data(), size_, x.begin());
    return std::move(values_);
  }

 private:
  /// A rejected point gets no gradient, so that the tables stay finite.
  void evaluate(const Table& x, std::span<double> values, Table& gradient) const {
    objective_({x.data(), size_}, values, {gradient.data(), size_});
    for (std::size_t s = 0; s < values.size(); ++s) {
      if (std::isfinite(values[s])) continue;
      for (std::size_t i = s; i < size_; i += values.size()) gradient.data()[i] = 0;
    }
  }

  const Differentiable& objective_;
  LbfgsOptions options_;
  std::size_t size_;
  Reducer reducer_;
  Curvature curvature_;
  Table point_, gradient_, step_, change_, trial_;
  std::vector<double> values_, trial_values_;
  std::array<Progress, widest_batch> progress_;
  /// 1 or 0.
  Lanes moved_ = Lanes::Zero();
  Lanes shortening_ = Lanes::Zero();
};

}  // namespace

std::vector<double> lbfgs(const Differentiable& objective, std::span<float> x,
                          const LbfgsOptions& options) {
  Searches searches(objective, x, options);
  for (std::size_t used = 1; used < options.max_evaluations && searches.aim(); ++used) {
    searches.try_steps();
  }
  return searches.finish(x);
}

}  // namespace sigweave::optimize
