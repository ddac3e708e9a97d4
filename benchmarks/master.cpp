// Measures what the master of a SELDOM run spends on each member, and projects a large job from it.
//   mpirun -np 2 build/bin/bench_master DATA [DRUG=A,B]...
// A few members are trained and timed. The worker then replays them as fast as the master can
// sample, send, receive and journal, and the master writes the result.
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

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "cluster/queue.hpp"
#include "cluster/session.hpp"
#include "data/midas.hpp"
#include "seldom/fit.hpp"
#include "seldom/predict/out_of_bag.hpp"
#include "seldom/training.hpp"
#include "workflows/ensemble_run.hpp"

using namespace sigweave;

namespace {

constexpr std::size_t trained_members = 16;
constexpr std::size_t replayed_members = 4096;
constexpr std::size_t members_a_rank = 20;
/// A second projection adds this for a large launch, which one machine cannot measure.
constexpr double launch_allowance = 10;

const auto launched = std::chrono::steady_clock::now();

const clockid_t master_clock =
    std::getenv("CPU_TIME") != nullptr ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;

/// In seconds.
struct Costs {
  double start_up = 0;
  std::vector<double> members;
  /// For one member; the journal is part of the service.
  double service = 0, journal = 0, write = 0;
  /// For the training error: the root's own part, and the trajectories, which the ranks share.
  double summary = 0, trajectory = 0;
};

double seconds(clockid_t clock, const auto& action) {
  timespec start{}, end{};
  clock_gettime(clock, &start);
  action();
  clock_gettime(clock, &end);
  return static_cast<double>(end.tv_sec - start.tv_sec) +
         1e-9 * static_cast<double>(end.tv_nsec - start.tv_nsec);
}

/// When the last member is in, by the queue's rules: the master serves one rank at a time, and a
/// rank holds a job in reserve until near the end. Members' times are drawn from the measured ones.
double simulate_queue(const Costs& costs, std::size_t ranks) {
  using Return = std::pair<double, std::size_t>;
  std::priority_queue<Return, std::vector<Return>, std::greater<>> returns;
  std::vector<double> busy_until(ranks);
  std::vector<int> held(ranks);
  std::size_t left = ranks * members_a_rank;
  double now = 0;
  Random random(1);
  const auto offer = [&](std::size_t rank) {
    if (left == 0 || held[rank] >= (left > ranks ? 2 : 1)) return;
    --left;
    ++held[rank];
    now += costs.service;
    busy_until[rank] =
        std::max(now, busy_until[rank]) + costs.members[random.below(costs.members.size())];
    returns.emplace(busy_until[rank], rank);
  };
  for (std::size_t turn = 0; turn < 2 * ranks; ++turn) offer(turn % ranks);
  while (!returns.empty()) {
    const auto [time, rank] = returns.top();
    returns.pop();
    now = std::max(now, time);
    --held[rank];
    offer(rank);
  }
  return now;
}

void report(const Costs& costs, std::size_t member_bytes) {
  const double member = mean(costs.members);
  fmt::print("a member: {:.3g} CPU s (sd {:.2g}, {:.3g} to {:.3g}), {} kB\n", member,
             std::sqrt(variance(costs.members)), std::ranges::min(costs.members),
             std::ranges::max(costs.members), member_bytes / 1000);
  fmt::print(
      "master, a member: service {:.3g} ms, of which journal {:.3g} ms ({:.2g}% of a member); "
      "final write {:.3g} ms\n",
      1e3 * costs.service, 1e3 * costs.journal, 100 * costs.journal / member, 1e3 * costs.write);
  fmt::print("master, once: start-up {:.3g} s, conclusion {:.3g} s and shared tasks of {:.3g} s\n",
             costs.start_up, costs.summary, costs.trajectory);
  fmt::print("projection for {} members a rank:\n", members_a_rank);
  for (const std::size_t ranks : {64, 1024, 4096}) {
    const double queue = simulate_queue(costs, ranks);
    const std::size_t rounds = (seldom::summary_members + ranks - 1) / ranks;
    const double ending =
        costs.summary + costs.trajectory * rounds + costs.write * ranks * members_a_rank;
    const double total = costs.start_up + queue + ending;
    const double work = members_a_rank * member;
    fmt::print(
        "{:6} ranks: queue {:.1f} s, ending {:.1f} s, efficiency {:.0f}% ({:.0f}% with {} s more "
        "to launch)\n",
        ranks, queue, ending, 100 * work / total, 100 * work / (total + launch_allowance),
        launch_allowance);
  }
}

/// Times the blend and the fits with the few distinct trajectories standing in for all.
void time_summary(seldom::Ensemble ensemble, const store::MemberPool& pool, Costs& costs) {
  double shared_out = 0;
  const auto repeated = [&](std::size_t count, const std::function<Matrix(std::size_t)>& item) {
    std::vector<Bytes> runs;
    const auto simulate = [&](std::size_t distinct) {
      while (runs.size() < distinct) runs.push_back(to_bytes(item(runs.size())));
    };
    // Folds are few, and each is its own work.
    const bool are_members = count == ensemble.members.size();
    const std::size_t distinct = are_members ? trained_members : count;
    const double spent = seconds(master_clock, [&] { simulate(distinct); });
    shared_out += spent;
    if (distinct > 0) costs.trajectory += spent / distinct;
    std::vector<Matrix> all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = from_bytes<Matrix>(runs[i % runs.size()]);
    return all;
  };
  const double whole = seconds(master_clock, [&] {
    ensemble.members = pool.first(seldom::summary_members);
    ensemble.blend = learn_blend(ensemble, repeated);
    measure_fits(ensemble, repeated);
  });
  costs.summary = whole - shared_out;
}

/// Runs the real queue and journal, with `members` standing in for training.
void replay(const cluster::Communicator& world, const seldom::Training& training,
            const std::vector<Bytes>& members, store::MemberPool* pool, Costs& costs) {
  omp_set_num_threads(world.is_root() ? 1 : 16);  // enough jobs under way to keep the master busy
  const cluster::Queue queue{
      .jobs = replayed_members,
      .prepare = [&](std::size_t job) { return to_bytes(training.sample(job)); },
      .work =
          [&](std::size_t job, const Bytes&) {
            if (world.is_root()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
            return members[job % members.size()];
          },
      .collect =
          [&](std::size_t job, const Bytes& member) {
            costs.journal +=
                seconds(master_clock, [&] { pool->add(job, member); }) / replayed_members;
          }};
  costs.service = seconds(master_clock, [&] { run_queue(world, queue); }) / replayed_members;
}

void measure(const cluster::Communicator& world, const std::vector<std::string>& arguments) {
  if (arguments.empty() || world.size() != 2)
    throw std::runtime_error("usage: mpirun -np 2 bench_master DATA [DRUG=A,B]...");
  data::ReadOptions reading;
  for (const std::string& target : std::span(arguments).subspan(1))
    reading.facts.targets.push_back(data::parse_target(target));
  Costs costs{
      .start_up =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - launched).count()};
  std::optional<seldom::Training> prepared;
  costs.start_up += seconds(master_clock, [&] {
    prepared.emplace(data::read_midas(arguments[0], reading).dataset, seldom::Settings());
  });
  const seldom::Training& training = prepared.value();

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

  const seldom::Ensemble ensemble = training.ensemble({});
  const Output out{"bench_master.h5"};
  workflows::EnsembleRun run(out, false, {"seldom", ensemble.data});
  replay(world, training, members, &run.members(), costs);
  time_summary(ensemble, run.members(), costs);
  workflows::Log silence;
  costs.write =
      seconds(master_clock, [&] { run.save(silence, ensemble.frame, {}, {}); }) / replayed_members;
  remove(out.path);
  report(costs, members.front().size());
}

}  // namespace

int main(int argc, char** argv) {
  return static_cast<int>(cluster::run_on_all_ranks(
      [&](const cluster::Communicator& world) {
        measure(world, {argv + 1, argv + argc});
      },
      [](cluster::Status, std::string_view message) { fmt::print(stderr, "{}\n", message); }));
}
