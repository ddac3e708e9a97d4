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
constexpr std::size_t replayed_batches = 16;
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
  /// The root's own part of the conclusion, with the closing of the file.
  double ending = 0;
  std::vector<Stage> stages;
};

double seconds(clockid_t clock, const auto& action) {
  timespec start{}, end{};
  clock_gettime(clock, &start);
  action();
  clock_gettime(clock, &end);
  return static_cast<double>(end.tv_sec - start.tv_sec) +
         1e-9 * static_cast<double>(end.tv_nsec - start.tv_nsec);
}

/// When the last member is written, by the queue's rules: the master serves one rank at a time, a
/// rank holds a job in reserve until near the end, and a batch is written when it is whole.
/// Members' times are drawn from the measured ones. The master's own rank trains none.
double simulate_queue(const Costs& costs, std::size_t ranks) {
  using Return = std::tuple<double, std::size_t, std::size_t>;
  std::priority_queue<Return, std::vector<Return>, std::greater<>> returns;
  const std::size_t jobs = ranks * members_a_rank, workers = ranks - 1;
  std::vector<double> busy_until(workers);
  std::vector<int> held(workers);
  std::vector<bool> is_in(jobs);
  std::size_t handed = 0, unbroken = 0, written = 0;
  double now = 0;
  Random random(1);
  const auto offer = [&](std::size_t rank) {
    if (handed == jobs || held[rank] >= (jobs - handed > ranks ? 2 : 1)) return;
    ++held[rank];
    now += costs.service - costs.journal;
    busy_until[rank] =
        std::max(now, busy_until[rank]) + costs.members[random.below(costs.members.size())];
    returns.emplace(busy_until[rank], rank, handed++);
  };
  for (std::size_t turn = 0; turn < 2 * workers; ++turn) offer(turn % workers);
  while (!returns.empty()) {
    const auto [time, rank, job] = returns.top();
    returns.pop();
    now = std::max(now, time);
    --held[rank];
    offer(rank);
    now += costs.journal;
    is_in[job] = true;
    while (unbroken < jobs && is_in[unbroken]) ++unbroken;
    if (unbroken < written + costs.batch) continue;
    written += costs.batch;
    now += costs.write * costs.batch;
  }
  return now + costs.write * (jobs - written);
}

double ending_on(const Costs& costs, std::size_t ranks) {
  double ending = costs.ending;
  for (const auto [tasks, each] : costs.stages) ending += each * std::ceil(1.0 * tasks / ranks);
  return ending;
}

void report(const Costs& costs, std::size_t member_bytes) {
  const double member = mean(costs.members);
  fmt::print("a member: {:.3g} CPU s (sd {:.2g}, {:.3g} to {:.3g}), {} kB\n", member,
             std::sqrt(variance(costs.members)), std::ranges::min(costs.members),
             std::ranges::max(costs.members), member_bytes / 1000);
  fmt::print("master, a member: service {:.3g} ms, of which journal {:.3g} ms; write {:.3g} ms\n",
             1e3 * costs.service, 1e3 * costs.journal, 1e3 * costs.write);
  fmt::print(
      "once: start-up {:.3g} s; ending {:.3g} s on the master, and {} shared stages whose "
      "tasks take {:.3g} s in a row\n",
      costs.start_up, costs.ending, costs.stages.size(),
      ending_on(costs, seldom::summary_members) - costs.ending);
  fmt::print("projection for {} members a rank:\n", members_a_rank);
  for (const std::size_t ranks : {64, 1024, 4096}) {
    const double queue = simulate_queue(costs, ranks), ending = ending_on(costs, ranks);
    const double total = costs.start_up + queue + ending;
    const double work = members_a_rank * member;
    fmt::print(
        "{:6} ranks: queue {:.1f} s, ending {:.1f} s, efficiency {:.0f}% ({:.0f}% with {} s more "
        "to launch)\n",
        ranks, queue, ending, 100 * work / total, 100 * work / (total + launch_allowance),
        launch_allowance);
  }
}

/// Times the conclusion, with the few distinct trajectories standing in for all.
workflows::Conclusion time_conclusion(const seldom::Ensemble& outline,
                                      const store::MemberPool& pool, Costs& costs) {
  const std::size_t members = seldom::summary_size(outline.data);
  const auto repeated = [&](std::size_t count, const std::function<Matrix(std::size_t)>& item) {
    // Bags are few, and each is its own work.
    const std::size_t distinct = count == members ? trained_members : count;
    std::vector<Bytes> runs;
    const double spent = seconds(master_clock, [&] {
      while (runs.size() < distinct) runs.push_back(to_bytes(item(runs.size())));
    });
    costs.ending -= spent;
    if (distinct > 0) costs.stages.push_back({count, spent / distinct});
    std::vector<Matrix> all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = from_bytes<Matrix>(runs[i % distinct]);
    return all;
  };
  workflows::Conclusion conclusion;
  costs.ending += seconds(master_clock, [&] {
    seldom::Ensemble ensemble = outline;
    ensemble.members = pool.first(members);
    conclusion = workflows::conclude(std::move(ensemble), repeated);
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
            for (seldom::Member& line : member.lines) line.bag = member.bag;
            return to_bytes(member);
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
  costs.ending += seconds(master_clock, [&] { run.save(silence, ensemble.frame, conclusion, {}); });
  remove(out.path);
  report(costs, members.front().size());
}

}  // namespace

int main(int argc, char** argv) {
  return static_cast<int>(cluster::run_on_all_ranks(
      [&](const cluster::Communicator& world) { measure(world, {argv + 1, argv + argc}); },
      [](cluster::Status, std::string_view message) { fmt::print(stderr, "{}\n", message); }));
}
