#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cluster/queue.hpp"
#include "seldom/fit.hpp"
#include "store/member_pool.hpp"
#include "workflows/log.hpp"

namespace sigweave::workflows {

/// What is learned from a run's finished members.
struct Conclusion {
  /// One a line; the paper protocol has no blend.
  std::vector<seldom::Blend> blends;
  std::vector<seldom::Fits> fits;
};

/// Says how well the run predicted what its members left out.
void log_checks(Log& log, std::span<const seldom::Blend> lines, const seldom::Frame& frame);

/// The root's side of a SELDOM run or a merge: its files, and the members in them.
class EnsembleRun {
 public:
  /// Throws InputError as store::Run does.
  EnsembleRun(const Output& out, bool resume, const store::Identity& identity)
      : run_(out, resume, identity), members_(run_) {}

  store::MemberPool& members() { return members_; }

  /// Writes the result. Without a conclusion, which takes time to reach, it is partial.
  void save(Log& log, const seldom::Frame& frame, const std::optional<Conclusion>& conclusion,
            std::vector<store::NamedValue> versions);

 private:
  store::Run run_;
  store::MemberPool members_;
};

/// From so many lines on, ranks measure the fits of whole lines, and not of one line's members.
inline constexpr std::size_t many_lines = 16;

/// For `outline` with the pool's members. Every rank must call it; the pool and
/// the answer are the root's.
Conclusion conclude(const cluster::Communicator& world, seldom::Ensemble outline,
                    const store::MemberPool* pool);

/// The same as an errand of the queue that trains the members. It sets the root's `conclusion`, if
/// it is run.
cluster::Errand concluding_errand(seldom::Ensemble outline, const store::MemberPool* pool,
                                  std::optional<Conclusion>& conclusion);

}  // namespace sigweave::workflows
