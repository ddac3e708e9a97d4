#include "cluster/queue.hpp"

#include <omp.h>

#include <chrono>
#include <numeric>
#include <utility>

#include "cluster/crew.hpp"
#include "cluster/signals.hpp"

namespace sigweave::cluster {
namespace {

using namespace std::chrono_literals;

/// How long a rank with nothing to do sleeps before it looks for messages again.
constexpr auto poll_interval = 1ms;

struct Letter {
  enum class Kind {
    job,      ///< a payload for a worker, or its result
    errand,   ///< the same for the errand
    no_more,  ///< to a worker: every job has been handed out
    stop,     ///< from a worker that got a signal
    end       ///< to a worker, and its last letter back
  };
  Kind kind = Kind::job;
  Job job;
};

/// The team is this rank and those above it.
int first_of_team(const Communicator& world) {
  return world.size() - Errand::ranks_among(world.size());
}

class Master {
 public:
  Master(const Communicator& world, const Queue& queue, Crew& crew, std::vector<int> threads)
      : world_(world),
        queue_(queue),
        crew_(crew),
        threads_(std::move(threads)),
        all_threads_(std::reduce(threads_.begin(), threads_.end())),
        held_(threads_.size()),
        first_of_team_(first_of_team(world)),
        errand_(queue.errand ? Stage::not_ready : Stage::over) {}

  bool run() {
    fill_ranks_from(0);
    while ((collected_ < queue_.jobs || errand_ == Stage::under_way) && !stopping()) {
      const std::optional<Message> message = world_.poll();
      if (message) read(*message);
      const auto patience = message ? 0ms : world_.size() > 1 ? poll_interval : 50ms;
      for (const Job& job : crew_.take_finished(patience)) accept(0, job);
    }
    ending_ = true;
    tell_workers(Letter::Kind::end);
    for (int rank = 1; rank < world_.size(); ++rank) {
      while (read(rank, world_.receive<Letter>(rank))) continue;
    }
    return collected_ == queue_.jobs;
  }

 private:
  /// Of the errand. The team first returns the jobs that it holds.
  enum class Stage { not_ready, emptying, under_way, over };

  bool stopping() const { return ending_ || (queue_.stoppable && stop_requested()); }

  /// Round after round, so that few jobs spread evenly over the ranks.
  void fill_ranks_from(int first) {
    for (bool handed = true; handed;) {
      handed = false;
      for (int rank = first; rank < world_.size(); ++rank) handed |= offer_job(rank);
    }
  }

  /// A thread holds a job in reserve, so that it never waits for the master, except near the end,
  /// when a job in reserve could have started sooner elsewhere.
  bool offer_job(int rank) {
    if (rank >= first_of_team_ && (errand_ == Stage::emptying || errand_ == Stage::under_way))
      return false;
    const int depth = queue_.jobs - handed_ > all_threads_ ? 2 : 1;
    if (handed_ == queue_.jobs || held_[rank] >= depth * threads_[rank] || stopping()) return false;
    Job job{handed_, queue_.prepare(handed_)};
    if (rank == 0) {
      crew_.add(std::move(job));
    } else {
      world_.send(rank, Letter{Letter::Kind::job, std::move(job)});
    }
    ++held_[rank];
    if (++handed_ == queue_.jobs) {
      crew_.close();
      tell_workers(Letter::Kind::no_more);
    }
    return true;
  }

  void accept(int rank, const Job& job) {
    --held_[rank];
    offer_job(rank);
    queue_.collect(job.index, job.bytes);
    ++collected_;
    if (errand_ != Stage::over && !stopping()) advance_errand(queue_.errand.value());
  }

  void advance_errand(const Errand& errand) {
    const auto team_sum = [&](const std::vector<int>& counts) {
      return std::reduce(counts.begin() + first_of_team_, counts.end());
    };
    if (errand_ == Stage::not_ready && errand.is_ready()) {
      const bool pays = errand.pays(queue_.jobs - handed_, team_sum(threads_), all_threads_);
      errand_ = pays ? Stage::emptying : Stage::over;
    }
    if (errand_ != Stage::emptying || team_sum(held_) > 0) return;
    errand_ = Stage::under_way;
    world_.send(first_of_team_, Letter{Letter::Kind::errand, {.bytes = errand.prepare()}});
    for (int rank = first_of_team_ + 1; rank < world_.size(); ++rank)
      world_.send(rank, Letter{Letter::Kind::errand});
  }

  void end_errand(const Bytes& result) {
    errand_ = Stage::over;
    fill_ranks_from(first_of_team_);
    queue_.errand.value().collect(result);
  }

  void read(const Message& message) { read(message.from, from_bytes<Letter>(message.bytes)); }

  /// Returns whether more letters may follow from that worker.
  bool read(int rank, const Letter& letter) {
    if (letter.kind == Letter::Kind::job) accept(rank, letter.job);
    if (letter.kind == Letter::Kind::errand) end_errand(letter.job.bytes);
    if (letter.kind == Letter::Kind::stop) ending_ = true;
    return letter.kind != Letter::Kind::end;
  }

  void tell_workers(Letter::Kind kind) const {
    for (int rank = 1; rank < world_.size(); ++rank) world_.send(rank, Letter{kind});
  }

  const Communicator& world_;
  const Queue& queue_;
  Crew& crew_;
  std::vector<int> threads_;
  std::size_t all_threads_;
  /// The jobs that each rank has been given and has not returned.
  std::vector<int> held_;
  int first_of_team_;
  Stage errand_;
  std::size_t handed_ = 0;
  std::size_t collected_ = 0;
  bool ending_ = false;
};

void serve_master(const Communicator& world, const Communicator& team, const Queue& queue,
                  Crew& crew) {
  for (bool asked_to_stop = false;;) {
    const std::optional<Message> message = world.poll();
    for (Job& job : crew.take_finished(message ? 0ms : poll_interval)) {
      world.send(0, Letter{Letter::Kind::job, std::move(job)});
    }
    if (queue.stoppable && stop_requested() && !std::exchange(asked_to_stop, true)) {
      world.send(0, Letter{Letter::Kind::stop});
    }
    if (!message) continue;
    auto letter = from_bytes<Letter>(message->bytes);
    if (letter.kind == Letter::Kind::job) crew.add(std::move(letter.job));
    if (letter.kind == Letter::Kind::errand) {
      letter.job.bytes = queue.errand.value().work(team, letter.job.bytes);
      if (team.is_root()) world.send(0, letter);
    }
    if (letter.kind == Letter::Kind::no_more) crew.close();
    if (letter.kind == Letter::Kind::end) return world.send(0, letter);
  }
}

}  // namespace

bool run_queue(const Communicator& world, const Queue& queue) {
  const int threads = omp_get_max_threads();
  Crew crew(threads, queue.work, queue.stoppable);
  std::vector<int> all_threads = world.gather(threads);
  const bool has_team = queue.errand && first_of_team(world) < world.size();
  const Communicator team =
      has_team ? world.split(world.rank() >= first_of_team(world) ? 1 : 0) : Communicator();
  if (!world.is_root()) serve_master(world, team, queue, crew);
  return world.share([&] { return Master(world, queue, crew, std::move(all_threads)).run(); });
}

}  // namespace sigweave::cluster
