#include "optimize/scatter_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "optimize/hill_climbing.hpp"

namespace sigweave::optimize {
namespace {

struct Point {
  std::vector<double> x;
  double value = rejected;
  std::size_t idle_generations = 0;
};

void sort_by_value(std::vector<Point>& points) {
  std::ranges::stable_sort(points, {}, &Point::value);
}

ScatterSearchOptions with_sizes(ScatterSearchOptions options, std::size_t variables) {
  const std::size_t quarter = options.max_evaluations / 4;
  if (options.diverse_points == 0) options.diverse_points = std::min(10 * variables, quarter);
  if (options.reference_points == 0) {
    const double root = (1 + std::sqrt(1 + 4.0 * options.diverse_points)) / 2;
    options.reference_points = 2 * static_cast<std::size_t>(std::ceil(root / 2));
  }
  options.reference_points = std::max<std::size_t>(options.reference_points, 4);
  options.diverse_points = std::max(options.diverse_points, options.reference_points);
  if (options.climb_evaluations == 0) {
    options.climb_evaluations = std::min(100 * variables, quarter);
  }
  if (options.climb_interval == 0) options.climb_evaluations = 0;
  return options;
}

class ScatterSearch {
 public:
  ScatterSearch(const Objective& objective, const Bounds& bounds, Random& random,
                const ScatterSearchOptions& options)
      : objective_(objective),
        bounds_(bounds),
        random_(random),
        options_(with_sizes(options, bounds.size())),
        limit_(options.max_evaluations -
               std::min(options_.climb_evaluations, options.max_evaluations / 4)) {}

  Minimum run() {
    choose_reference_set();
    for (std::size_t generation = 0; budget() > 0; ++generation) {
      std::vector<Point> children = combine();
      select(children);
      if (options_.climb_interval > 0 && generation % options_.climb_interval == 0) {
        climb_from(promising(std::move(children)));
      }
      renew();
    }
    limit_ = options_.max_evaluations;  // what was held back polishes the best point
    climb_from(best_.x);
    return std::move(best_);
  }

 private:
  std::size_t budget() const { return limit_ - best_.evaluations; }

  void record(const std::vector<double>& x, double value) {
    if (value >= best_.value) return;
    best_.x = x;
    best_.value = value;
    if (options_.on_improvement) options_.on_improvement(best_);
  }

  // Points past the budget stay rejected.
  void evaluate(std::vector<Point>& points) {
    const std::size_t count = std::min(points.size(), budget());
    in_tasks(count, [&](std::size_t p) { points[p].value = value_at(objective_, points[p].x); });
    for (std::size_t p = 0; p < count; ++p) {
      ++best_.evaluations;
      record(points[p].x, points[p].value);
    }
  }

  // A random point of the box from + t (to - from), with each variable's t in (near, far).
  Point between(const std::vector<double>& from, const std::vector<double>& to, double near,
                double far) {
    Point point{from};
    for (std::size_t i = 0; i < from.size(); ++i) {
      point.x[i] = std::clamp(from[i] + random_.uniform(near, far) * (to[i] - from[i]),
                              bounds_.lower[i], bounds_.upper[i]);
    }
    return point;
  }

  double distance(const std::vector<double>& a, const std::vector<double>& b) const {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (bounds_.width(i) > 0) sum += square((a[i] - b[i]) / bounds_.width(i));
    }
    return std::sqrt(sum);
  }

  // From a Latin hypercube: half the best points, half at random.
  void choose_reference_set() {
    std::vector<Point> points(options_.diverse_points, Point{bounds_.lower});
    std::vector<double> strata(points.size());
    std::iota(strata.begin(), strata.end(), 0);
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
      random_.shuffle(strata);
      for (std::size_t p = 0; p < points.size(); ++p) {
        points[p].x[i] += bounds_.width(i) * (strata[p] + random_.uniform()) / points.size();
      }
    }
    if (!options_.start.empty()) points.front() = between(options_.start, options_.start, 0, 0);
    best_.x = points.front().x;
    evaluate(points);
    sort_by_value(points);
    std::span rest = std::span(points).subspan(options_.reference_points / 2);
    random_.shuffle(rest);
    points.resize(options_.reference_points);
    reference_ = std::move(points);
    sort_by_value(reference_);
  }

  // A child for each ordered pair, around its first parent and biased towards the better of the
  // two.
  std::vector<Point> combine() {
    std::vector<Point> children;
    for (std::size_t i = 0; i < reference_.size(); ++i) {
      for (std::size_t j = 0; j < reference_.size(); ++j) {
        if (i == j) continue;
        const double gap = i < j ? j - i - 1.0 : j - (i - 1.0);
        const double bias = gap / (reference_.size() - 2);
        children.push_back(
            between(reference_[i].x, reference_[j].x, -(1 + bias) / 2, (1 - bias) / 2));
      }
    }
    evaluate(children);
    return children;
  }

  // Each parent gives way to its own best child only.
  void select(const std::vector<Point>& children) {
    const std::size_t brood = reference_.size() - 1;
    for (std::size_t i = 0; i < reference_.size(); ++i) {
      const Point& child = *std::ranges::min_element(std::span(children).subspan(i * brood, brood),
                                                     {}, &Point::value);
      ++reference_[i].idle_generations;
      if (child.value < reference_[i].value) reference_[i] = go_beyond(reference_[i], child);
    }
  }

  // Carries on in a direction that helped, doubling the reach after every two successes.
  Point go_beyond(Point parent, Point child) {
    for (int successes = 0;; ++successes) {
      std::vector<Point> next{between(child.x, parent.x, -std::exp2(successes / 2), 0)};
      evaluate(next);
      if (next.front().value >= child.value) return child;
      parent = std::exchange(child, std::move(next.front()));
    }
  }

  // The child with the best sum of two ranks: its value, and its distance from known minima.
  std::vector<double> promising(std::vector<Point> children) const {
    if (minima_.empty()) return best_.x;
    sort_by_value(children);
    std::vector<double> remoteness(children.size(), HUGE_VAL);
    for (std::size_t c = 0; c < children.size(); ++c) {
      for (const auto& minimum : minima_) {
        remoteness[c] = std::min(remoteness[c], distance(children[c].x, minimum));
      }
    }
    std::vector<std::size_t> ranks(children.size());
    for (std::size_t c = 0; c < children.size(); ++c) {
      ranks[c] = c + std::ranges::count_if(remoteness, [&](double r) { return r > remoteness[c]; });
    }
    return children[std::ranges::min_element(ranks) - ranks.begin()].x;
  }

  void climb_from(const std::vector<double>& start) {
    const std::size_t spent = best_.evaluations;
    const Observer follow = [&](const Minimum& local) {
      best_.evaluations = spent + local.evaluations;
      record(local.x, local.value);
    };
    Minimum local = climb(objective_, bounds_, start,
                          {.max_evaluations = std::min(options_.climb_evaluations, budget()),
                           .on_improvement = follow});
    best_.evaluations = spent + local.evaluations;
    Point& worst = *std::ranges::max_element(reference_, {}, &Point::value);
    if (local.value < worst.value) worst = {local.x, local.value};
    minima_.push_back(std::move(local.x));
  }

  // Random points replace those that are stuck, or that repeat a better one.
  void renew() {
    constexpr double same_point = 1e-4;
    sort_by_value(reference_);
    std::vector<Point> kept;
    std::vector<Point> fresh;
    for (Point& point : reference_) {
      const auto repeats = [&](const Point& other) {
        return distance(point.x, other.x) < same_point;
      };
      if (point.idle_generations > options_.patience || std::ranges::any_of(kept, repeats)) {
        fresh.push_back(between(bounds_.lower, bounds_.upper, 0, 1));
      } else {
        kept.push_back(std::move(point));
      }
    }
    evaluate(fresh);
    kept.append_range(fresh);
    reference_ = std::move(kept);
    sort_by_value(reference_);
  }

  const Objective& objective_;
  const Bounds& bounds_;
  Random& random_;
  ScatterSearchOptions options_;
  std::size_t limit_;
  Minimum best_;
  std::vector<Point> reference_;  // best first at the start of a generation
  std::vector<std::vector<double>> minima_;
};

}  // namespace

Minimum scatter_search(const Objective& objective, const Bounds& bounds, Random& random,
                       const ScatterSearchOptions& options) {
  return ScatterSearch(objective, bounds, random, options).run();
}

}  // namespace sigweave::optimize
