#include "pbtn/replay.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "pbtn/metropolis.hpp"

namespace sigweave::pbtn {
namespace {

/// Whether both give the same first layer.
bool starts_alike(const Layout& layout, const Parameters& a, const Parameters& b) {
  for (std::size_t target = 0; target < layout.targets; ++target) {
    if (a[layout.start(target)] != b[layout.start(target)]) return false;
  }
  return a[layout.misreading()] == b[layout.misreading()];
}

/// Copies a layer, in the lanes where `applies(pick, place)`.
template <class Compare>
void copy_where(std::span<const float> picks, Compare applies, float place, const float* from,
                std::span<float> to) {
  for (std::size_t row = 0; row < to.size(); row += picks.size()) {
#pragma omp simd
    for (std::size_t lane = 0; lane < picks.size(); ++lane) {
      const float copied = from[row + lane], kept = to[row + lane];
      to[row + lane] = applies(picks[lane], place) ? copied : kept;
    }
  }
}

}  // namespace

Replay::Replay(const Lanes& lanes, LaneTable& path)
    : lanes_(lanes),
      path_(path),
      noise_(lanes.by_target()),
      weights_(times(), 1, lanes.count()),
      trial_path_(lanes.states()),
      trial_weights_(weights_),
      trial_noise_(noise_),
      spare_noise_(noise_),
      place_weights_(0, 1, lanes.count()),
      before_place_(trial_path_),
      after_place_(trial_path_),
      picks_(lanes.count()),
      picked_places_(picks_) {}

/// The layers after the time before, up to this one.
kernel::Stretch Replay::stretch_to(std::size_t time, const Parameters& parameters, LaneTable& path,
                                   LaneTable& noise) const {
  const Layout& layout = lanes_.layout();
  const std::size_t first = time == 0 ? 0 : layout.layer_at(time - 1, parameters) + 1;
  return {time == 0 ? nullptr : path(first - 1, 0), path(first, 0), noise(first, 0),
          std::span(readings_).first(layout.layer_at(time, parameters) + 1).subspan(first)};
}

void Replay::simulate(const Parameters& parameters, Random& random) {
  lanes_.plan(parameters, readings_);
  reserve(noise_, readings_.size());
  reserve(trial_path_, readings_.size());
  for (std::size_t t = 0; t < readings_.size(); ++t) {
    kernel::fill(kernel::noise_law(readings_[t]), random.bits(), rows_of(noise_, t));
  }
  run(parameters, noise_, {0, times()});
  std::swap(path_, trial_path_);
}

/// Draws the noise behind the path, unless that is known.
void Replay::explain(const Parameters& parameters, Random& random) {
  if (std::exchange(explained_, true)) return;
  lanes_.plan(parameters, readings_);
  reserve(noise_, readings_.size());
  kernel::fill(kernel::Law::uniform, random.bits(), rows_of(noise_, 0, readings_.size()));
  const kernel::Dynamics dynamics = lanes_.dynamics(parameters, heat_);
  for (std::size_t time = 0; time < times(); ++time) {
    kernel::explain(dynamics, stretch_to(time, parameters, path_, noise_), weights_(time, 0));
  }
}

/// Sets those times of the trial path, and their log weights.
void Replay::run(const Parameters& parameters, LaneTable& noise, Times span) {
  lanes_.plan(parameters, readings_);
  const kernel::Dynamics dynamics = lanes_.dynamics(parameters, heat_);
  for (std::size_t time = span.first; time < span.end; ++time) {
    kernel::advance(dynamics, stretch_to(time, parameters, trial_path_, noise),
                    trial_weights_(time, 0));
  }
}

/// The trial's log weight at those times, less the path's.
double Replay::gain(Times span) {
  const std::span trial = rows_of(trial_weights_, span.first, span.end - span.first);
  return std::transform_reduce(trial.begin(), trial.end(), weights_(span.first, 0), 0.0F,
                               std::plus(), std::minus());
}

/// Simulates from that time on, and adds the gains to the ratio of the times before. Most proposals
/// that fail do so at an early reading, so each time has a test of its own (delayed acceptance).
double Replay::finish(const Parameters& trial, LaneTable& noise, std::size_t time, double log_ratio,
                      Random& random) {
  double tested = 0;
  for (; time < times(); ++time) {
    const double early = beyond_doubt(log_ratio);
    if (early < tested && !random.chance(std::exp(early - tested))) return impossible;
    tested = early;
    run(trial, noise, {time, time + 1});
    log_ratio += gain({time, time + 1});
  }
  return log_ratio - tested;
}

double Replay::propose(const Parameters& parameters, const Parameters& trial, Random& random) {
  const Layout& layout = lanes_.layout();
  explain(parameters, random);
  reserve(trial_path_, layout.layers(trial));
  if (starts_alike(layout, parameters, trial)) {
    std::ranges::copy(rows_of(path_, 0), trial_path_(0, 0));
    std::ranges::copy(rows_of(weights_, 0), trial_weights_(0, 0));
  } else {
    run(trial, noise_, {0, 1});
  }
  const std::span now = layout.all_steps(parameters), wanted = layout.all_steps(trial);
  const std::size_t interval = std::ranges::mismatch(now, wanted).in1 - now.begin();
  steps_differ_ = interval < layout.intervals;
  if (!steps_differ_) return finish(trial, noise_, 1, gain({0, 1}), random);
  reserve(trial_noise_, std::max(layout.layers(parameters), layout.layers(trial)));
  std::ranges::copy(rows_of(noise_, 0, layout.layers(parameters)), trial_noise_(0, 0));
  return layout.layers(parameters) == layout.layers(trial)
             ? move_reading(parameters, trial, interval, random)
             : change_steps(parameters, trial, interval, random);
}

// The layers that lead up to each reading keep their noise, so a series whose network forgets is
// read in the same state as before.
double Replay::propose_steps(const Parameters& parameters, const Parameters& trial,
                             std::size_t interval, Random& random) {
  const Layout& layout = lanes_.layout();
  explain(parameters, random);
  steps_differ_ = true;
  const std::size_t layers = layout.layers(parameters), wanted = layout.layers(trial);
  const std::size_t first = layout.layer_at(interval, parameters) + 1;
  const std::size_t kept = std::min(layers, wanted) - first;
  reserve(trial_path_, wanted);
  reserve(trial_noise_, wanted);
  std::ranges::copy(rows_of(path_, 0, first), trial_path_(0, 0));
  std::ranges::copy(rows_of(weights_, 0, interval + 1), trial_weights_(0, 0));
  std::ranges::copy(rows_of(noise_, 0, first), trial_noise_(0, 0));
  std::ranges::copy(rows_of(noise_, layers - kept, kept), trial_noise_(wanted - kept, 0));
  kernel::fill(kernel::Law::logistic, random.bits(),
               rows_of(trial_noise_, first, wanted - kept - first));
  return finish(trial, trial_noise_, interval + 1, 0, random);
}

void Replay::accept() {
  if (steps_differ_) std::swap(noise_, trial_noise_);
  std::swap(path_, trial_path_);
  std::swap(weights_, trial_weights_);
}

/// Every layer keeps its noise, in the form that `noise_law` gives it.
double Replay::move_reading(const Parameters& parameters, const Parameters& trial,
                            std::size_t interval, Random& random) {
  const Layout& layout = lanes_.layout();
  assert(layout.layer_at(interval + 2, parameters) == layout.layer_at(interval + 2, trial));
  for (float& noise : rows_of(trial_noise_, layout.layer_at(interval + 1, parameters))) {
    noise = std::log(noise);
  }
  for (float& noise : rows_of(trial_noise_, layout.layer_at(interval + 1, trial))) {
    noise = std::exp(noise);
  }
  return finish(trial, trial_noise_, 1, gain({0, 1}), random);
}

// One more step in every series at once would nearly always spoil some series' readings. So each
// series tries fresh layers at every place, and takes one in proportion to the weight of the
// interval's last reading; to lose a step it likewise tries without each layer. These moves are
// each other's reverse, and a series' ratio is the mean of the weights on the way there over their
// mean on the way back (multiple-try Metropolis). The way there is under the proposed weights, and
// the way back under the present ones.
double Replay::change_steps(const Parameters& parameters, const Parameters& trial,
                            std::size_t interval, Random& random) {
  constexpr std::size_t least_tries = 4;
  const Layout& layout = lanes_.layout();
  const std::size_t start = layout.layer_at(interval, parameters), end = interval + 1;
  const auto wanted = static_cast<std::size_t>(trial[layout.steps(interval)]);
  auto steps = static_cast<std::size_t>(parameters[layout.steps(interval)]);
  std::size_t layers = layout.layers(parameters);
  const bool inserts = steps < wanted;
  assert(layout.layers(trial) + steps == layers + wanted && "only one interval may change");

  run(trial, trial_noise_, {1, end});
  double log_ratio = gain({0, end});
  for (; steps != wanted; inserts ? (++steps, ++layers) : (--steps, --layers)) {
    const std::size_t count = inserts ? steps : steps - 1;
    const Places places{start + 1, count, (least_tries + count - 1) / count};
    reserve(spare_noise_, count * places.offers);
    kernel::fill(kernel::Law::logistic, random.bits(),
                 rows_of(spare_noise_, 0, count * places.offers));
    log_ratio +=
        try_places(lanes_.dynamics(trial, heat_), trial_path_(start, 0), lanes_.readings(end),
                   inserts ? Edit::insertion : Edit::removal, places, random);
    inserts ? insert_picked(places, layers) : remove_picked(places, layers);
    log_ratio -=
        try_places(lanes_.dynamics(parameters, heat_), path_(start, 0), lanes_.readings(end),
                   inserts ? Edit::removal : Edit::insertion, places, random);
  }
  // Most proposals have failed by now, and the later times need not be simulated.
  const double early = beyond_doubt(log_ratio);
  if (!random.chance(std::exp(early))) return impossible;
  run(trial, trial_noise_, {end, end + 1});
  return log_ratio - early + finish(trial, trial_noise_, end + 1, 0, random);
}

/// Picks each lane's place, and returns the log of the product of their mean weights. The layers
/// before the places are simulated once for them all.
double Replay::try_places(const kernel::Dynamics& dynamics, const float* previous,
                          const float* readings, Edit edit, Places places, Random& random) {
  const bool inserts = edit == Edit::insertion;
  interval_readings_.assign(places.count, nullptr);
  interval_readings_.back() = readings;
  const std::span<const float* const> seen(interval_readings_);
  reserve(before_place_, places.count);
  reserve(after_place_, places.count + 1);
  kernel::advance(dynamics, {previous, before_place_(0, 0), trial_noise_(places.first, 0),
                             seen.first(places.count - 1)});
  const std::size_t offers = inserts ? places.offers : 1, tries = places.count * offers;
  reserve(place_weights_, tries);
  for (std::size_t k = 0; k < tries; ++k) {
    const std::size_t place = k % places.count;
    const float* before = place == 0 ? previous : before_place_(place - 1, 0);
    if (inserts) {
      const float* const unseen = nullptr;
      kernel::advance(dynamics, {before, after_place_(0, 0), spare_noise_(k, 0), {&unseen, 1}});
      before = after_place_(0, 0);
    }
    kernel::advance(
        dynamics,
        {before, after_place_(1, 0), trial_noise_(places.first + place + (inserts ? 0 : 1), 0),
         seen.subspan(place)},
        place_weights_(k, 0));
  }
  kernel::fill(kernel::Law::uniform, random.bits(), picks_);
  return kernel::pick(place_weights_, tries, picks_.data()) -
         static_cast<double>(lanes_.count()) * std::log(offers);
}

void Replay::insert_picked(Places places, std::size_t layers) {
  std::copy_backward(trial_noise_(places.first, 0), trial_noise_(layers, 0),
                     trial_noise_(layers + 1, 0));
  std::ranges::transform(picks_, picked_places_.begin(), [&](float pick) {
    return static_cast<int>(pick) % static_cast<int>(places.count);
  });
  for (std::size_t place = 0, t = places.first; place < places.count; ++place, ++t) {
    const std::span layer = rows_of(trial_noise_, t);
    copy_where(picked_places_, std::greater(), place, trial_noise_(t + 1, 0), layer);
    for (std::size_t k = place; k < places.count * places.offers; k += places.count) {
      copy_where(picks_, std::equal_to(), k, spare_noise_(k, 0), layer);
    }
  }
}

/// The removed layer becomes the first offer at its place, which the way back would insert.
void Replay::remove_picked(Places places, std::size_t layers) {
  for (std::size_t place = 0, t = places.first; place < places.count; ++place, ++t) {
    copy_where(picks_, std::equal_to(), place, trial_noise_(t, 0), rows_of(spare_noise_, place));
    copy_where(picks_, std::less_equal(), place, trial_noise_(t + 1, 0), rows_of(trial_noise_, t));
  }
  const std::size_t end = places.first + places.count;
  std::copy(trial_noise_(end, 0), trial_noise_(layers, 0), trial_noise_(end - 1, 0));
}

}  // namespace sigweave::pbtn
