#include "ode/simulate.hpp"

#include <algorithm>
#include <cmath>
#include <set>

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

/// Adams is given up for BDF when it needs more steps than this from one time to the next.
constexpr long adams_step_limit = 2000;

/// Beyond this many of the shortest lifetimes, BDF is the quicker from the start.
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

  bool is_stiff() const {
    const double duration = stops_.empty() ? 0 : *stops_.rbegin() - *stops_.begin();
    return std::ranges::any_of(
        model_.nodes, [&](const Node& node) { return duration > stiff_duration * node.tau; });
  }

  bool integrate(const CvodeOptions& options) {
    Cvode cvode({batch_->decay().size(),
                 [this](const double* state, double* slope) { batch_->derivative(state, slope); },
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

 private:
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

}  // namespace

std::optional<Matrix> simulate(const Model& model, std::span<const Course> courses,
                               const SolverOptions& options) {
  std::size_t rows = 0;
  for (const Course& course : courses) rows += course.times.size();
  Matrix states(rows, model.nodes.size());
  const std::vector<BlockRange> blocks = split(courses, block_size(model.nodes.size()));
  std::vector<char> solved(blocks.size());
  const double tolerance = options.tolerance;
  in_tasks(blocks.size(), [&](std::size_t b) {
    Block block(model, courses.subspan(blocks[b].first_course, blocks[b].courses),
                states.flat().subspan(blocks[b].first_row * states.columns()));
    solved[b] =
        static_cast<char>((!block.is_stiff() && block.integrate({Method::adams, tolerance,
                                                                 tolerance, adams_step_limit})) ||
                          block.integrate({Method::bdf_krylov, tolerance, tolerance}));
  });
  if (std::count(solved.begin(), solved.end(), 0) > 0) return std::nullopt;
  return states;
}

}  // namespace sigweave::ode
