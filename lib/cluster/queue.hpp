#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "cluster/communicator.hpp"

namespace sigweave::cluster {

/// Work that needs only the first jobs' results. In a large and long queue the last ranks do it as
/// a team between two of their jobs, so that not all ranks wait for it at the end. Otherwise it is
/// left undone. A stop waits for it.
struct Errand {
  /// A smaller team would delay a stop for long.
  static constexpr std::size_t fewest_threads = 16;
  /// The size of the team.
  static int ranks_among(int ranks) { return std::min(ranks / 4, 32); }

  /// Its CPU time, counted in jobs, at a generous guess.
  std::size_t cost = 0;
  /// Asked on the root after each result.
  std::function<bool()> is_ready;
  /// As for a job, but `work` runs on the main thread of each rank of the team. The payload and the
  /// result are those of the team's root.
  std::function<Bytes()> prepare;
  std::function<Bytes(const Communicator& team, const Bytes& payload)> work;
  std::function<void(const Bytes& result)> collect;

  /// Whether the team would be done before the others.
  bool pays(std::size_t jobs_left, std::size_t team_threads, std::size_t all_threads) const {
    return team_threads >= fewest_threads && jobs_left * team_threads >= cost * all_threads;
  }
};

/// Jobs that the root hands out, in order, as the threads of all ranks come free; its own too.
struct Queue {
  /// Only the root's count matters.
  std::size_t jobs = 0;
  /// Makes a job's payload, on the root's main thread.
  std::function<Bytes(std::size_t job)> prepare = [](std::size_t) { return Bytes(); };
  /// Runs on any thread of any rank, inside an OpenMP parallel region: when no job is left, the
  /// rank's idle threads run the tasks that this spawns.
  std::function<Bytes(std::size_t job, const Bytes& payload)> work;
  /// Takes each result as it arrives, on the root's main thread.
  std::function<void(std::size_t job, const Bytes& result)> collect;
  /// Whether a stop signal on any rank ends the queue. Running jobs are then abandoned, as they are
  /// after a failure, and may outlive the call: `work` must own everything that it uses.
  bool stoppable = false;
  /// On every rank or on none.
  std::optional<Errand> errand = {};
};

/// Every rank must call it. Returns false if a signal stopped it early.
bool run_queue(const Communicator& world, const Queue& queue);

/// `work(0)` to `work(count - 1)`, spread over ranks and threads. Every rank must call it; the root
/// gets the results in order, the others none. `on_progress(done)` runs on the root's main thread.
template <class Work>
auto map(const Communicator& world, std::size_t count, const Work& work,
         const std::function<void(std::size_t done)>& on_progress = {}) {
  using Result = std::invoke_result_t<const Work&, std::size_t>;
  std::vector<Result> results(world.is_root() ? count : 0);
  std::size_t done = 0;
  if (on_progress && world.is_root()) on_progress(done);
  run_queue(world, {.jobs = count,
                    .work = [&](std::size_t job, const Bytes&) { return to_bytes(work(job)); },
                    .collect =
                        [&](std::size_t job, const Bytes& result) {
                          results[job] = from_bytes<Result>(result);
                          if (on_progress) on_progress(++done);
                        }});
  return results;
}

}  // namespace sigweave::cluster
