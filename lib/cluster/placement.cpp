#include "cluster/placement.hpp"

#include <fmt/core.h>
#include <omp.h>
#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <vector>

#include "base/process.hpp"

namespace sigweave::cluster {
namespace {

/// What one rank has and asks for.
struct Seat {
  std::string host;
  /// Sorted.
  std::vector<int> cpus;
  std::optional<int> threads;
};

std::vector<int> usable_cpus() {
  std::set<int> cpus;
  cpu_set_t mask;
  CPU_ZERO(&mask);
  sched_getaffinity(0, sizeof mask, &mask);
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask)) cpus.insert(cpu);
  }
  // With OMP_PLACES or OMP_PROC_BIND, the mask has already shrunk to the first place.
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> ids(static_cast<std::size_t>(omp_get_place_num_procs(place)));
    omp_get_place_proc_ids(place, ids.data());
    cpus.insert(ids.begin(), ids.end());
  }
  return {cpus.begin(), cpus.end()};
}

/// Such as "0-3,8".
std::string as_ranges(const std::vector<int>& cpus) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < cpus.size(); first = ++last) {
    while (last + 1 < cpus.size() && cpus[last + 1] == cpus[last] + 1) ++last;
    text += fmt::format("{}{}", first > 0 ? "," : "", cpus[first]);
    if (last > first) text += fmt::format("-{}", cpus[last]);
  }
  return text;
}

std::string describe_binding(const std::vector<Seat>& seats) {
  constexpr std::size_t shown = 4;
  std::string text;
  for (std::size_t rank = 0; rank < std::min(seats.size(), shown); ++rank) {
    text +=
        fmt::format("{}rank {} on CPU {}", rank > 0 ? ", " : "", rank, as_ranges(seats[rank].cpus));
  }
  return seats.size() > shown ? text + ", ..." : text;
}

/// The placement and each rank's threads. A CPU open to n ranks counts 1/n for each.
std::pair<Placement, std::vector<int>> plan(const std::vector<Seat>& seats) {
  std::map<std::string, std::map<int, int>> users;
  for (const Seat& seat : seats) {
    for (const int cpu : seat.cpus) ++users[seat.host][cpu];
  }
  Placement placement{.ranks = static_cast<int>(seats.size()),
                      .hosts = static_cast<int>(users.size()),
                      .threads = 0,
                      .cpus = 0,
                      .binding = describe_binding(seats)};
  for (const auto& [host, cpus] : users) placement.cpus += static_cast<int>(cpus.size());
  std::vector<int> threads;
  for (const Seat& seat : seats) {
    double share = 1e-6;  // so that three thirds make one
    for (const int cpu : seat.cpus) share += 1.0 / users[seat.host][cpu];
    threads.push_back(seat.threads.value_or(std::max(1, static_cast<int>(share))));
    placement.threads += threads.back();
    placement.crowded |= threads.back() > share;
  }
  return {placement, threads};
}

}  // namespace

Placement place_threads(const Communicator& world, std::optional<int> threads) {
  if (!threads && std::getenv("OMP_NUM_THREADS") != nullptr) threads = omp_get_max_threads();
  const std::vector<Seat> seats = world.gather(Seat{host_name(), usable_cpus(), threads});
  const auto [placement, counts] = world.share([&] { return plan(seats); });
  omp_set_num_threads(counts[static_cast<std::size_t>(world.rank())]);
  return placement;
}

}  // namespace sigweave::cluster
