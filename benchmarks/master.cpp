// Measures what the master of a SELDOM run spends on each member, and projects a large job from it.
//   mpirun -np 2 build/bin/bench_master DATA [DRUG=A,B]...
// DATA may be a panel. A few members are trained and timed. The worker then replays them as fast as
// the master can sample, send, receive, journal and write.
// On a busy machine, set CPU_TIME=1 to time the master by its CPU, without its waits for the disk.

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <queue>
#include <thread>
#include <tuple>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "cluster/queue.hpp"
#include "cluster/session.hpp"
#include "data/midas.hpp"
#include "seldom/fit.hpp"
#include "seldom/panel.hpp"
#include "seldom/predict/out_of_bag.hpp"
#include "seldom/training.hpp"
#include "workflows/ensemble_run.hpp"

using namespace sigweave;

namespace {

constexpr std::size_t trained_members = 8;
constexpr std::size_t replayed_batches = 12;
constexpr std::size_t members_a_rank = 20;
/// A second projection adds this for a large launch, which one machine cannot measure.
constexpr double launch_allowance = 10;

const auto launched = std::chrono::steady_clock::now();

const clockid_t master_clock =
    std::getenv("CPU_TIME") != nullptr ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;

/// Like tasks that the ranks share, and wait for.
struct Stage {
  std::size_t tasks;
  double seconds_each;
};

/// In seconds.
struct Costs {
  double start_up = 0;
  std::vector<double> members;
  /// For one member; the journal is part of the service.
  double service = 0, journal = 0, write = 0;
  /// The members that are written together.
  std::size_t batch = 0;
  /// The members that the conclusion needs, and the time to read them back.
  std::size_t summary_members = 0;
  double reading = 0;
  /// The conclusion: its root's own part, and the shared ones.
  double concluding = 0;
  std::vector<Stage> stages;
  cluster::Errand errand;
  double closing = 0;

  double conclusion_on(std::size_t ranks) const {
    double sum = concluding;
    for (const auto [tasks, each] : stages) sum += each * std::ceil(1.0 * tasks / ranks);
    return sum;
  }
};

double seconds(clockid_t clock, const auto& action) {
  timespec start{}, end{};
  clock_gettime(clock, &start);
  action();
  clock_gettime(clock, &end);
  return static_cast<double>(end.tv_sec - start.tv_sec) +
         1e-9 * static_cast<double>(end.tv_nsec - start.tv_nsec);
}

/// A run's queue and conclusion in simulated time, by their rules: the master serves one rank at a
/// time, a rank holds a job in reserve until near the end, a batch is written when it is whole, and
/// a team concludes early if that pays. Members' times are drawn from the measured ones. The
/// master's own rank trains none.
class SimulatedRun {
 public:
  SimulatedRun(const Costs& costs, std::size_t ranks) : costs_(costs), ranks_(ranks) {}

  /// Until the file can be closed.
  double duration() {
    fill_from(0);
    while (!returns_.empty()) {
      const auto [time, rank, job] = returns_.top();
      returns_.pop();
      now_ = std::max(now_, time);
      if (job == jobs_) {
        errand_ = Errand::done;
        fill_from(first_of_team_);
      } else {
        accept(rank, job);
        advance_errand();
      }
    }
    now_ += costs_.write * (jobs_ - written_);
    return errand_ == Errand::done ? now_ : now_ + costs_.reading + costs_.conclusion_on(ranks_);
  }

 private:
  enum class Errand { not_ready, emptying, under_way, done, skipped };
  /// Its time, rank and job; `jobs_` stands for the errand.
  using Return = std::tuple<double, std::size_t, std::size_t>;

  void offer(std::size_t rank) {
    if (rank >= first_of_team_ && (errand_ == Errand::emptying || errand_ == Errand::under_way))
      return;
    if (handed_ == jobs_ || held_[rank] >= (jobs_ - handed_ > ranks_ ? 2 : 1)) return;
    ++held_[rank];
    now_ += costs_.service - costs_.journal;
    busy_until_[rank] =
        std::max(now_, busy_until_[rank]) + costs_.members[random_.below(costs_.members.size())];
    returns_.emplace(busy_until_[rank], rank, handed_++);
  }

  void fill_from(std::size_t first) {
    for (int round = 0; round < 2; ++round) {
      for (std::size_t rank = first; rank < workers_; ++rank) offer(rank);
    }
  }

  void accept(std::size_t rank, std::size_t job) {
    --held_[rank];
    offer(rank);
    now_ += costs_.journal;
    is_in_[job] = true;
    while (unbroken_ < jobs_ && is_in_[unbroken_]) ++unbroken_;
    if (unbroken_ < written_ + costs_.batch) return;
    written_ += costs_.batch;
    now_ += costs_.write * costs_.batch;
  }

  void advance_errand() {
    if (errand_ == Errand::not_ready && unbroken_ >= costs_.summary_members)
      errand_ =
          costs_.errand.pays(jobs_ - handed_, team_, ranks_) ? Errand::emptying : Errand::skipped;
    if (errand_ != Errand::emptying || std::ranges::max(std::span(held_).last(team_)) > 0) return;
    errand_ = Errand::under_way;
    now_ += costs_.reading;
    returns_.emplace(now_ + costs_.conclusion_on(team_), first_of_team_, jobs_);
  }

  const Costs& costs_;
  std::size_t ranks_, workers_ = ranks_ - 1, jobs_ = ranks_ * members_a_rank;
  std::size_t team_ = cluster::Errand::ranks_among(ranks_), first_of_team_ = workers_ - team_;
  std::priority_queue<Return, std::vector<Return>, std::greater<>> returns_;
  std::vector<double> busy_until_ = std::vector<double>(workers_);
  std::vector<int> held_ = std::vector<int>(workers_);
  std::vector<bool> is_in_ = std::vector<bool>(jobs_);
  std::size_t handed_ = 0, unbroken_ = 0, written_ = 0;
  Errand errand_ = Errand::not_ready;
  double now_ = 0;
  Random random_{1};
};

void report(const Costs& costs, std::size_t member_bytes) {
  const double member = mean(costs.members);
  fmt::print("a member: {:.3g} CPU s (sd {:.2g}, {:.3g} to {:.3g}), {} kB\n", member,
             std::sqrt(variance(costs.members)), std::ranges::min(costs.members),
             std::ranges::max(costs.members), member_bytes / 1000);
  fmt::print("master, a member: service {:.3g} ms, of which journal {:.3g} ms; write {:.3g} ms\n",
             1e3 * costs.service, 1e3 * costs.journal, 1e3 * costs.write);
  fmt::print("once: start-up {:.3g} s; reading back {:.3g} s; closing {:.3g} s\n", costs.start_up,
             costs.reading, costs.closing);
  fmt::print(
      "the conclusion: {:.3g} s on one rank, {:.3g} s on 32, of which its root alone {:.3g} s\n",
      costs.conclusion_on(1), costs.conclusion_on(32), costs.concluding);
  // The second projection shows how much room the master has for cheaper members.
  for (const double share : {1.0, 2.0 / 3}) {
    Costs scaled = costs;
    for (double& time : scaled.members) time *= share;
    const double work = members_a_rank * share * member;
    fmt::print("projection for {} members a rank, of {:.3g} s each:\n", members_a_rank,
               share * member);
    for (const std::size_t ranks : {64, 1024, 2048, 4096}) {
      const double total = costs.start_up + SimulatedRun(scaled, ranks).duration() + costs.closing;
      fmt::print("{:6} ranks: {:.1f} s, efficiency {:.0f}% ({:.0f}% with {} s more to launch)\n",
                 ranks, total, 100 * work / total, 100 * work / (total + launch_allowance),
                 launch_allowance);
    }
  }
}

/// Times the steps of workflows::conclude, with a few distinct tasks standing in for all.
workflows::Conclusion time_conclusion(const seldom::Ensemble& outline,
                                      const store::MemberPool& pool, Costs& costs) {
  const auto shared = [&](std::size_t count, std::size_t distinct, const auto& item) {
    std::vector<Bytes> runs;
    const double spent = seconds(master_clock, [&] {
      while (runs.size() < distinct) runs.push_back(to_bytes(item(runs.size())));
    });
    costs.concluding -= spent;
    if (distinct > 0) costs.stages.push_back({count, spent / distinct});
    std::vector<decltype(item(0))> all(count);
    for (std::size_t i = 0; i < count; ++i) ByteReader(runs[i % distinct]).read(all[i]);
    return all;
  };
  const seldom::Mapper map = [&](std::size_t count, const auto& item) {
    // Bags are few, and each is its own work.
    return shared(count, count == costs.summary_members ? trained_members : count, item);
  };
  Bytes first;
  costs.reading =
      seconds(master_clock, [&] { first = to_bytes(pool.first(costs.summary_members)); });
  workflows::Conclusion conclusion;
  costs.concluding += seconds(master_clock, [&] {
    seldom::Ensemble ensemble = outline;
    ByteReader(first).read(ensemble.members);
    std::vector<seldom::Ensemble> lines = split_lines(std::move(ensemble));
    conclusion.blends = learn_blends(lines, map);
    for (std::size_t l = 0; l < lines.size(); ++l) lines[l].blend = conclusion.blends[l];
    if (lines.size() >= workflows::many_lines) {
      conclusion.fits =
          shared(lines.size(), 2, [&](std::size_t l) { return measure_fits(lines[l]); });
    } else {
      for (const seldom::Ensemble& line : lines) conclusion.fits.push_back(measure_fits(line, map));
    }
  });
  return conclusion;
}

/// Runs the real queue, journal and draft, with `members` standing in for training.
void replay(const cluster::Communicator& world, const seldom::Training& training,
            const std::vector<Bytes>& members, store::MemberPool* pool, Costs& costs) {
  omp_set_num_threads(world.is_root() ? 1 : 16);  // enough jobs under way to keep the master busy
  const std::size_t jobs = replayed_batches * costs.batch;
  const cluster::Queue queue{
      .jobs = jobs,
      .prepare = [&](std::size_t job) { return to_bytes(training.sample(job)); },
      .work =
          [&](std::size_t job, const Bytes& ddn) {
            if (world.is_root()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
            auto member = from_bytes<seldom::Member>(members[job % members.size()]);
            member.index = job;
            member.bag = from_bytes<seldom::Ddn>(ddn).bag;
            return store::MemberTables::packed(member);
          },
      .collect =
          [&](std::size_t job, const Bytes& member) {
            costs.journal += seconds(master_clock, [&] { pool->add(job, member); }) / jobs;
            costs.write += seconds(master_clock, [&] { pool->write_ahead(0); }) / jobs;
          }};
  costs.service = seconds(master_clock, [&] { run_queue(world, queue); }) / jobs;
  costs.service -= costs.write;
}

void measure(const cluster::Communicator& world, const std::vector<std::string>& arguments) {
  if (arguments.empty() || world.size() != 2)
    throw std::runtime_error("usage: mpirun -np 2 bench_master DATA [DRUG=A,B]...");
  const std::vector<std::filesystem::path> paths{arguments[0]};
  data::ReadOptions reading;
  for (const std::string& target : std::span(arguments).subspan(1))
    reading.facts.targets.push_back(data::parse_target(target));
  Costs costs{
      .start_up =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - launched).count()};
  std::optional<seldom::Training> prepared;
  costs.start_up += seconds(master_clock, [&] {
    prepared.emplace(data::read_panel(paths, reading).dataset, seldom::Settings());
  });
  const seldom::Training& training = prepared.value();
  const seldom::Ensemble ensemble = training.ensemble({});
  costs.batch = store::MemberTables::batch_size(ensemble.data.lines.size());
  costs.summary_members = seldom::summary_size(ensemble.data);
  std::optional<workflows::Conclusion> unused;
  costs.errand = workflows::concluding_errand(ensemble, nullptr, unused);

  omp_set_num_threads(1);
  std::vector<Bytes> members;
  const auto timed_member = [&](std::size_t index) {
    Bytes bytes;
    const auto train = [&] { bytes = to_bytes(training.train(training.sample(index))); };
    const double time = seconds(CLOCK_THREAD_CPUTIME_ID, train);
    return std::pair(time, bytes);
  };
  for (const auto& [time, member] :
       world.broadcast(cluster::map(world, trained_members, timed_member))) {
    costs.members.push_back(time);
    members.push_back(member);
  }
  if (!world.is_root()) return replay(world, training, members, nullptr, costs);

  const Output out{"bench_master.h5"};
  workflows::EnsembleRun run(out, false, {"seldom", ensemble.data});
  replay(world, training, members, &run.members(), costs);
  const workflows::Conclusion conclusion = time_conclusion(ensemble, run.members(), costs);
  workflows::Log silence;
  costs.closing = seconds(master_clock, [&] { run.save(silence, ensemble.frame, conclusion, {}); });
  remove(out.path);
  report(costs, store::MemberTables::packed(from_bytes<seldom::Member>(members.front())).size());
}

}  // namespace

int main(int argc, char** argv) {
  return static_cast<int>(cluster::run_on_all_ranks(
      [&](const cluster::Communicator& world) { measure(world, {argv + 1, argv + argc}); },
      [](cluster::Status, std::string_view message) { fmt::print(stderr, "{}\n", message); }));
}
