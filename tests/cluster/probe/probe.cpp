// Exercises lib/cluster under a launcher; each scenario prints what the root saw.

#include <fmt/format.h>
#include <omp.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <thread>

#include "base/error.hpp"
#include "cluster/placement.hpp"
#include "cluster/queue.hpp"
#include "cluster/session.hpp"
#include "cluster/signals.hpp"

using namespace sigweave;
using namespace std::chrono_literals;
using cluster::Communicator;

namespace {

void print_on_root(const Communicator& world, const std::string& text) {
  if (world.is_root()) fmt::print("{}\n", text);
}

void groups(const Communicator& world) {
  const Communicator group = world.split(world.rank() % 2);
  group.send((group.rank() + 1) % group.size(), std::vector(100000, world.rank()));
  const auto heard =
      group.receive<std::vector<int>>((group.rank() + group.size() - 1) % group.size());
  print_on_root(world, fmt::format("{}", fmt::join(world.gather(heard.back()), " ")));
  print_on_root(world,
                fmt::format("{}", fmt::join(world.gather(group.broadcast(world.rank())), " ")));
}

void map(const Communicator& world) {
  const auto results = cluster::map(world, 200, [&](std::size_t job) {
    std::this_thread::sleep_for(1ms);
    return std::tuple(job * job, world.rank(), omp_get_thread_num());
  });
  std::set<std::pair<int, int>> threads;
  std::size_t in_place = 0;
  for (std::size_t job = 0; job < results.size(); ++job) {
    const auto [square, rank, thread] = results[job];
    in_place += square == job * job ? 1 : 0;
    threads.emplace(rank, thread);
  }
  const auto none = cluster::map(world, 0, [](std::size_t) { return 0; });
  print_on_root(world, fmt::format("{} in place from {} threads, then {}", in_place, threads.size(),
                                   none.size()));
}

void tasks(const Communicator& world) {
  const auto helpers = cluster::map(world, 1, [](std::size_t) {
    std::vector<int> threads(100);
#pragma omp taskloop grainsize(1) shared(threads)
    // NOLINTNEXTLINE(modernize-loop-convert): clang warns of a range in a taskloop
    for (std::size_t i = 0; i < threads.size(); ++i) {
      std::this_thread::sleep_for(2ms);
      threads[i] = omp_get_thread_num();
    }
    return std::set(threads.begin(), threads.end()).size();
  });
  fmt::print("{} threads in one job\n", helpers.at(0));
}

/// Eight ranks have a team of two. It can start after the first job, and with `stops` it sends
/// itself a signal.
void errand(const Communicator& world, std::size_t cost, bool stops) {
  constexpr std::size_t jobs = 600;
  omp_set_num_threads(8);
  std::size_t done = 0;
  std::string heard = "no errand";
  const cluster::Errand task{
      .cost = cost,
      .is_ready = [&] { return done > 0; },
      .prepare = [] { return to_bytes(10); },
      .work =
          [&](const Communicator& team, const Bytes& payload) {
            if (stops) std::raise(SIGUSR1);
            const int factor = team.share([&] { return from_bytes<int>(payload); });
            return to_bytes(team.gather(factor * world.rank()));
          },
      .collect =
          [&](const Bytes& result) {
            heard = fmt::format("{}", fmt::join(from_bytes<std::vector<int>>(result), " "));
          }};
  const auto work = [=](std::size_t job, const Bytes&) {
    std::this_thread::sleep_for(stops && job + 1 == jobs ? 1h : 2ms);
    return Bytes();
  };
  const bool finished = run_queue(world, {.jobs = jobs,
                                          .work = work,
                                          .collect = [&](std::size_t, const Bytes&) { ++done; },
                                          .stoppable = true,
                                          .errand = task});
  print_on_root(world, finished ? fmt::format("{}, {} jobs", heard, done) : heard + ", stopped");
}

void errands(const Communicator& world) {
  errand(world, 1, false);
  errand(world, 1000, false);
  errand(world, 1, true);
}

/// Every job would take an hour, but the last rank's first does `event` instead.
void interrupt_long_jobs(const Communicator& world, void (*event)()) {
  const bool is_last = world.rank() == world.size() - 1;
  const auto work = [=](std::size_t, const Bytes&) {
    if (is_last) event();
    std::this_thread::sleep_for(1h);
    return Bytes();
  };
  if (!run_queue(world, {.jobs = 100, .work = work, .stoppable = true})) throw Stopped("stopped");
}

void fail_while_others_compute(const Communicator& world) {
  if (world.is_root()) throw InputError("the root refuses");
  std::this_thread::sleep_for(1h);
}

const std::map<std::string, cluster::Program> scenarios{
    {"groups", groups},
    {"map", map},
    {"tasks", tasks},
    {"errands", errands},
    {"refuse", [](auto&) { throw InputError("every rank refuses"); }},
    {"busy", fail_while_others_compute},
    {"throw",
     [](auto& world) { interrupt_long_jobs(world, [] { throw std::runtime_error("bang"); }); }},
    {"signal", [](auto& world) { interrupt_long_jobs(world, [] { std::raise(SIGUSR1); }); }},
    {"kill", [](auto& world) { interrupt_long_jobs(world, [] { std::raise(SIGKILL); }); }}};

}  // namespace

int main(int, char** argv) {
  cluster::catch_stop_signals();
  const cluster::Status status = cluster::run_on_all_ranks(
      [&](const Communicator& world) {
        cluster::place_threads(world, 2);
        scenarios.at(argv[1])(world);
      },
      [](cluster::Status, std::string_view message) { fmt::print(stderr, "{}\n", message); });
  std::fflush(stdout);
  std::quick_exit(static_cast<int>(status));
}
