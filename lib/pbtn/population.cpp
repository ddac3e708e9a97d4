#include "pbtn/population.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <deque>
#include <numeric>

#include "pbtn/merit.hpp"

namespace sigweave::pbtn {
namespace {

/// Each has its own random numbers.
enum Purpose : std::uint64_t { mutating, pairing, crossing, migrating, tempering, purposes };
/// It happens once, and takes a stream of generation 0 that nothing else uses.
constexpr Purpose selecting = pairing;

/// How far the annealing has come, which leaves the last fifth of the warm-up at full heat.
double annealed_share(std::uint64_t generation, std::uint64_t warm_up) {
  return 5 * generation >= 4 * warm_up ? 1 : double(5 * generation) / double(4 * warm_up);
}

class LocalPost final : public Post {
 public:
  bool holds(std::size_t /*slot*/) const override { return true; }
  void send(std::size_t /*from*/, std::size_t /*to*/, Bytes message) override {
    queue_.push_back(std::move(message));
  }
  Bytes receive(std::size_t /*from*/, std::size_t /*to*/) override {
    Bytes message = std::move(queue_.front());
    queue_.pop_front();
    return message;
  }

 private:
  std::deque<Bytes> queue_;
};

}  // namespace

std::unique_ptr<Post> local_post() { return std::make_unique<LocalPost>(); }

double PopulationOptions::heat(std::size_t slot, std::uint64_t generation) const {
  const double own =
      level(slot) == 0 ? 1
                       : std::lerp(1.0, least_heat, double(level(slot)) / double(temperatures - 1));
  const double progress = annealed_share(generation, warm_up);
  return progress < 1 ? own * std::pow(first_heat, 1 - progress) : own;
}

bool PopulationOptions::selects_at(std::uint64_t generation) const {
  return first_heat < 1 && sweeps > 0 && generation == warm_up - warm_up / 8;
}

// While the readings count for little, a receptor can turn into a clock that halves the network's
// pace. That fits no better, but is hard to leave, so the annealing leans towards receptors.
MutationOptions PopulationOptions::mutation(std::size_t slot, std::uint64_t generation) const {
  constexpr double favour = 5;
  return {sweeps, heat(slot, generation), annealed_share(generation, warm_up) < 1 ? favour : 0};
}

Chain Population::Resident::save() const {
  Chain saved = chain->save();
  saved.origin = origin;
  return saved;
}

Population::Population(const Model& model, const PopulationOptions& options,
                       const MakeLikelihood& make, Post& post, std::span<const Slot> saved)
    : model_(model), options_(options), post_(post) {
  for (std::size_t slot = 0; slot < options.slots(); ++slot) {
    if (!post.holds(slot)) continue;
    assert(residents_.empty() || residents_.back().slot + 1 == slot);
    Resident& resident = residents_.emplace_back(Resident{slot, slot, make()});
    if (saved.empty()) {
      Random random = stream(slot, 0, mutating);
      resident.chain->set_heat(options.heat(slot, 0));
      resident.chain->begin(model.draw(random), random);
    } else {
      resident.origin = saved[slot].chain.origin;
      resident.chain->restore(saved[slot].chain);
      resident.crossovers = saved[slot].crossovers;
      resident.migrations = saved[slot].migrations;
    }
  }
}

Random Population::stream(std::size_t slot, std::uint64_t generation, std::uint64_t purpose) const {
  return Random(options_.seed, slot, generation * purposes + purpose);
}

void Population::evolve(std::uint64_t generation) {
  if (options_.selects_at(generation)) select();
  mutate(generation);
  cross_over(generation);
  migrate(generation);
  temper(generation);
}

void Population::mutate(std::uint64_t generation) {
#pragma omp parallel for schedule(dynamic)
  for (Resident& resident : residents_) {
    Random random = stream(resident.slot, generation, mutating);
    pbtn::mutate(model_, *resident.chain, options_.mutation(resident.slot, generation), random);
  }
}

/// Each resident in a meeting sends what `offer` returns, and `take` gets its partner's offer.
/// All processes go through the meetings in one order, so the messages need no labels.
template <class Offer, class Take>
void Population::exchange(std::span<const Meeting> meetings, Offer offer, Take take) {
  const auto resident = [&](std::size_t slot) -> Resident& {
    return residents_[slot - residents_.front().slot];
  };
  const auto each_direction = [&](auto visit) {
    for (const Meeting& meeting : meetings) {
      visit(meeting, meeting.slots[0], meeting.slots[1]);
      visit(meeting, meeting.slots[1], meeting.slots[0]);
    }
  };
  using Message = std::invoke_result_t<Offer, Resident&, const Meeting&>;
  each_direction([&](const Meeting& meeting, std::size_t from, std::size_t to) {
    if (post_.holds(from)) post_.send(from, to, to_bytes(offer(resident(from), meeting)));
  });
  each_direction([&](const Meeting& meeting, std::size_t from, std::size_t to) {
    if (post_.holds(to)) take(resident(to), meeting, from_bytes<Message>(post_.receive(from, to)));
  });
}

// Annealing can leave a chain in an explanation that has next to no mass, and no quick way out.
// Such a chain starts again from its set's best. Explanations that are anywhere near it stay, so
// that the test of convergence sees them.
void Population::select() {
  struct Candidate {
    Merit merit;
    Chain chain;
  };
  std::vector<Merit> merits(options_.slots());
  std::vector<Candidate> best(options_.slots());
#pragma omp parallel for schedule(dynamic)
  for (Resident& resident : residents_) {
    if (options_.level(resident.slot) > 0) continue;
    Random random = stream(resident.slot, 0, selecting);
    merits[resident.slot] = find_merit(model_, *resident.chain, random);
    best[resident.slot] = {merits[resident.slot], resident.save()};
  }
  // The first pass brings the best to a set's first place, and the second from there to all.
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t bit = 1; bit < options_.level_size(); bit *= 2) {
      exchange(
          pair_within_sets(bit),
          [&](Resident& resident, const Meeting&) { return best[resident.slot]; },
          [&](Resident& resident, const Meeting&, const Candidate& other) {
            if (other.merit.value > best[resident.slot].merit.value) best[resident.slot] = other;
          });
    }
  }
  for (Resident& resident : residents_) {
    const Candidate& leader = best[resident.slot];
    if (merits[resident.slot].is_far_below(leader.merit)) resident.chain->restore(leader.chain);
  }
}

/// The places at full heat whose numbers in their set differ in this bit alone.
std::vector<Population::Meeting> Population::pair_within_sets(std::size_t bit) const {
  std::vector<Meeting> meetings;
  for (std::size_t slot = 0; slot < options_.slots(); ++slot) {
    const std::size_t place = slot % options_.level_size();
    if (options_.level(slot) == 0 && (place & bit) == 0 && place + bit < options_.level_size()) {
      meetings.push_back({.slots = {slot, slot + bit}});
    }
  }
  return meetings;
}

std::vector<Population::Meeting> Population::pair_within_subpopulations(
    std::uint64_t generation) const {
  std::vector<Meeting> meetings;
  std::vector<std::size_t> slots(options_.chains);
  for (std::size_t first = 0; first < options_.slots(); first += options_.chains) {
    Random random = stream(first, generation, pairing);
    if (!random.chance(options_.crossover)) continue;
    std::iota(slots.begin(), slots.end(), first);
    random.shuffle(slots);
    for (std::size_t k = 0; k + 1 < slots.size(); k += 2) {
      meetings.push_back({.slots = {slots[k], slots[k + 1]},
                          .target = random.below(model_.layout().targets),
                          .log_uniform = std::log(random.uniform())});
    }
  }
  return meetings;
}

// Subpopulations stand in a row. Those at even or, in turn, odd places meet their next neighbour.
std::vector<Population::Meeting> Population::pair_across_subpopulations(
    std::uint64_t generation) const {
  std::vector<Meeting> meetings;
  const std::size_t count = options_.subpopulations, chains = options_.chains;
  for (std::size_t first = 0; first < options_.slots(); first += count * chains) {
    Random random = stream(first, generation, migrating);
    if (!random.chance(options_.migration)) continue;
    for (std::size_t k = count > 2 ? generation % 2 : 0; k + 1 < count; k += 2) {
      const std::size_t here = first + k * chains;
      meetings.push_back(
          {.slots = {here + random.below(chains), here + chains + random.below(chains)}});
    }
  }
  return meetings;
}

// Two chains exchange one target's row. The prior is a product over rows, so it cancels, and both
// children are kept or neither. The path likelihood sums out that target's path in each chain.
void Population::cross_over(std::uint64_t generation) {
  const std::vector<Meeting> meetings = pair_within_subpopulations(generation);
  const Layout& layout = model_.layout();
  std::vector<double> log_ratios(options_.slots());
  exchange(
      meetings,
      [&](Resident& resident, const Meeting& meeting) {
        std::vector<float> row(layout.row_size());
        std::copy_n(&resident.chain->parameters()[layout.weight(0, meeting.target)], row.size(),
                    row.begin());
        return row;
      },
      [&](Resident& resident, const Meeting& meeting, const std::vector<float>& row) {
        Random random = stream(resident.slot, generation, crossing);
        resident.chain->focus(meeting.target);
        log_ratios[resident.slot] =
            resident.chain->propose(row_changes(layout, meeting.target, row), random);
      });
  exchange(
      meetings, [&](Resident& resident, const Meeting&) { return log_ratios[resident.slot]; },
      [&](Resident& resident, const Meeting& meeting, double partner) {
        ++resident.crossovers.tried;
        if (meeting.log_uniform < log_ratios[resident.slot] + partner) {
          ++resident.crossovers.accepted;
          resident.chain->accept();
        }
        Random random = stream(resident.slot, generation, crossing);
        resident.chain->release(random);
      });
}

// Two chains change places, each with its path or its stored estimate. That leaves the joint target
// as it was, and is always accepted.
void Population::migrate(std::uint64_t generation) {
  exchange(
      pair_across_subpopulations(generation),
      [](Resident& resident, const Meeting&) { return resident.save(); },
      [](Resident& resident, const Meeting&, const Chain& migrant) {
        resident.migrations += {.tried = 1, .accepted = 1};
        resident.origin = migrant.origin;
        resident.chain->restore(migrant);
      });
}

// Even and odd temperatures take turns, so a chain keeps its direction.
std::vector<Population::Meeting> Population::pair_across_levels(std::uint64_t generation) const {
  std::vector<Meeting> meetings;
  for (std::size_t slot = 0; slot < options_.slots(); ++slot) {
    const std::size_t level = options_.level(slot);
    if (level % 2 != generation % 2 || level + 1 == options_.temperatures) continue;
    meetings.push_back({.slots = {slot, slot + options_.level_size()},
                        .log_uniform = std::log(stream(slot, generation, tempering).uniform())});
  }
  return meetings;
}

// Two chains of neighbouring temperatures change places, if the readings allow it. Places keep
// their origin here, so a ladder of temperatures counts as one chain in the test of convergence.
void Population::temper(std::uint64_t generation) {
  struct Offer {
    Chain chain;
    double gain = 0;
  };
  std::vector<double> gains(options_.slots());
  exchange(
      pair_across_levels(generation),
      [&](Resident& resident, const Meeting& meeting) {
        const auto fit_in = [&](std::size_t slot) {
          return resident.chain->fit_at(options_.heat(slot, generation));
        };
        const std::size_t other = meeting.slots[0] + meeting.slots[1] - resident.slot;
        gains[resident.slot] = fit_in(other) - fit_in(resident.slot);
        return Offer{resident.save(), gains[resident.slot]};
      },
      [&](Resident& resident, const Meeting& meeting, const Offer& offer) {
        ++resident.migrations.tried;
        if (meeting.log_uniform < gains[resident.slot] + offer.gain) {
          ++resident.migrations.accepted;
          resident.chain->restore(offer.chain);
        }
      });
}

void Population::record(std::uint64_t generation, std::vector<Record>& records) const {
  for (const Resident& resident : residents_) {
    if (options_.level(resident.slot) > 0) continue;
    records.push_back({generation, resident.origin, resident.chain->parameters()});
  }
}

std::vector<Slot> Population::save() const {
  std::vector<Slot> slots;
  slots.reserve(residents_.size());
  for (const Resident& resident : residents_) {
    slots.push_back({resident.save(), resident.crossovers, resident.migrations});
  }
  return slots;
}

}  // namespace sigweave::pbtn
