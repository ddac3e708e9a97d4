#include "ode/simulate.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cmath>
#include <set>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "ode/batch.hpp"
#include "ode/cvode.hpp"
#include "ode/lanes.hpp"

namespace sigweave::ode {
namespace {

/// How many experiments share a solver. More of them spread CVODE's own work, until its vectors
/// outgrow the first cache; but all must take the steps of the hardest.
std::size_t block_size(std::size_t nodes) {
  constexpr std::size_t states = 1536;
  return lane_multiple<double> *
         std::clamp<std::size_t>(states / lane_multiple<double> / nodes, 1, 4);
}

/// The diagonal is given up for Krylov when it needs more steps than this from one time to the
/// next.
constexpr long diagonal_step_limit = 2000;

/// Beyond this many of the shortest lifetimes, Krylov is the quicker from the start.
constexpr double stiff_duration = 1000;

/// Courses that start together, integrated as one system.
class Block {
 public:
  Block(const Model& model, std::span<const Course> courses, std::span<double> rows)
      : model_(model), courses_(courses), rows_(rows), batch_(make_batch(model, courses.size())) {
    for (const Course& course : courses) {
      for (const Phase& phase : course.phases) switches_.insert(phase.start);
      stops_.insert(course.times.begin(), course.times.end());
    }
    if (stops_.empty()) return;
    stops_.insert(switches_.begin(), switches_.upper_bound(*stops_.rbegin()));
  }

  /// After a failure, the rows that it reached are written.
  bool integrate(const SolverOptions& options) {
    const auto [tolerance, most_steps] = options;
    return (!is_stiff() && integrate_by({Method::bdf_diagonal, tolerance, tolerance,
                                         std::min(diagonal_step_limit, most_steps)})) ||
           integrate_by({Method::bdf_krylov, tolerance, tolerance, most_steps});
  }

 private:
  bool is_stiff() const {
    const double duration = stops_.empty() ? 0 : *stops_.rbegin() - *stops_.begin();
    return std::ranges::any_of(
        model_.nodes, [&](const Node& node) { return duration > stiff_duration * node.tau; });
  }

  bool integrate_by(const CvodeOptions& options) {
    Cvode cvode({batch_->decay().size(),
                 [this](double time, const double* state, double* slope) {
                   batch_->derivative(time, state, slope);
                 },
                 batch_->decay()},
                options);
    set_initial(cvode.state());
    std::vector<std::size_t> written(courses_.size());
    for (const double time : stops_) {
      if (time > *stops_.begin() && !cvode.advance(time)) return false;
      record(time, cvode.state(), written);
      if (!switches_.contains(time)) continue;
      std::vector<const Phase*> phases(batch_->width());
      for (std::size_t e = 0; e < phases.size(); ++e) phases[e] = &course(e).phase_at(time);
      batch_->enter(phases);
      cvode.restart(time);
    }
    return true;
  }

  /// Spare lanes repeat the last course.
  const Course& course(std::size_t lane) const {
    return courses_[std::min(lane, courses_.size() - 1)];
  }

  void set_initial(std::span<double> state) const {
    for (std::size_t e = 0; e < batch_->width(); ++e) {
      const std::vector<double>& given = course(e).initial;
      for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
        const bool own = i >= given.size() || std::isnan(given[i]);
        state[batch_->position(e, i)] = own ? model_.nodes[i].initial : given[i];
      }
    }
  }

  void record(double time, std::span<const double> state, std::vector<std::size_t>& written) {
    const std::size_t nodes = model_.nodes.size();
    const std::size_t stride = batch_->position(0, 1);
    std::size_t first_row = 0;
    for (std::size_t e = 0; e < courses_.size(); ++e) {
      const std::vector<double>& times = courses_[e].times;
      const double* lane = &state[batch_->position(e, 0)];
      for (; written[e] < times.size() && times[written[e]] == time; ++written[e]) {
        double* row = &rows_[(first_row + written[e]) * nodes];
        for (std::size_t i = 0; i < nodes; ++i) row[i] = lane[i * stride];
      }
      first_row += times.size();
    }
  }

  const Model& model_;
  std::span<const Course> courses_;
  std::span<double> rows_;
  std::unique_ptr<Batch> batch_;
  std::set<double> switches_;
  std::set<double> stops_;
};

struct BlockRange {
  std::size_t first_course = 0;
  std::size_t courses = 0;
  std::size_t first_row = 0;
};

/// The problem alone decides the blocks, so the result does not depend on the threads.
std::vector<BlockRange> split(std::span<const Course> courses, std::size_t size) {
  std::vector<BlockRange> blocks;
  std::size_t row = 0;
  for (std::size_t c = 0; c < courses.size(); row += courses[c++].times.size()) {
    if (c == 0 || blocks.back().courses == size ||
        courses[c].phases.front().start != courses[c - 1].phases.front().start) {
      blocks.push_back({c, 0, row});
    }
    ++blocks.back().courses;
  }
  return blocks;
}

/// What `Course` asks for.
[[maybe_unused]] bool is_in_order(const Course& course) {
  return !course.phases.empty() && std::ranges::is_sorted(course.phases, {}, &Phase::start) &&
         std::ranges::is_sorted(course.times) &&
         (course.times.empty() || course.times.front() >= course.phases.front().start);
}

/// Calls solve(a block's courses, its rows) for each block, as tasks.
template <class Solve>
Matrix by_blocks(const Model& model, std::span<const Course> courses, Solve solve) {
  assert(std::ranges::all_of(courses, is_in_order));
  std::size_t rows = 0;
  for (const Course& course : courses) rows += course.times.size();
  Matrix states(rows, model.nodes.size(), missing);
  const std::vector<BlockRange> blocks = split(courses, block_size(model.nodes.size()));
  in_tasks(blocks.size(), [&](std::size_t b) {
    solve(courses.subspan(blocks[b].first_course, blocks[b].courses),
          states.flat().subspan(blocks[b].first_row * states.columns()));
  });
  return states;
}

}  // namespace

std::optional<Matrix> simulate(const Model& model, std::span<const Course> courses,
                               const SolverOptions& options) {
  std::atomic<bool> solved = true;
  Matrix states =
      by_blocks(model, courses, [&](std::span<const Course> own, std::span<double> rows) {
        if (!Block(model, own, rows).integrate(options)) solved = false;
      });
  return solved ? std::optional(std::move(states)) : std::nullopt;
}

Matrix simulate_as_far_as_possible(const Model& model, std::span<const Course> courses,
                                   const SolverOptions& options) {
  return by_blocks(model, courses, [&](std::span<const Course> own, std::span<double> rows) {
    if (Block(model, own, rows).integrate(options) || own.size() == 1) return;
    for (const Course& course : own) {
      Block(model, {&course, 1}, rows).integrate(options);
      rows = rows.subspan(course.times.size() * model.nodes.size());
    }
  });
}

}  // namespace sigweave::ode
