#include "pbtn/replay.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace sigweave::pbtn {
namespace {

double sum(std::span<const float> values) { return std::reduce(values.begin(), values.end(), 0.0); }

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
      log_weights_(lanes.count()),
      trial_path_(lanes.states()),
      trial_noise_(noise_),
      spare_noise_(noise_),
      place_weights_(0, 1, lanes.count()),
      scratch_path_(trial_path_),
      picks_(lanes.count()) {}

void Replay::simulate(const Parameters& parameters, Random& random) {
  lanes_.plan(parameters, schedule_);
  reserve(noise_, schedule_.size());
  for (std::size_t t = 0; t < schedule_.size(); ++t) {
    kernel::fill(kernel::noise_law(schedule_[t]), random.bits(), rows_of(noise_, t));
  }
  run(parameters, noise_);
  std::swap(path_, trial_path_);
}

/// Draws the noise behind the path.
void Replay::explain(const Parameters& parameters, Random& random) {
  lanes_.plan(parameters, schedule_);
  reserve(noise_, schedule_.size());
  kernel::fill(kernel::Law::uniform, random.bits(), rows_of(noise_, 0, schedule_.size()));
  kernel::explain(lanes_.dynamics(parameters, heat_),
                  {.states = path_(0, 0), .noise = noise_(0, 0), .readings = schedule_},
                  log_weights_.data());
  log_weight_ = sum(log_weights_);
}

/// Sets the trial path and its log weight.
void Replay::run(const Parameters& parameters, LaneTable& noise) {
  lanes_.plan(parameters, schedule_);
  reserve(trial_path_, schedule_.size());
  kernel::advance(lanes_.dynamics(parameters, heat_),
                  {.states = trial_path_(0, 0), .noise = noise(0, 0), .readings = schedule_},
                  log_weights_.data());
  trial_log_weight_ = sum(log_weights_);
}

double Replay::propose(const Parameters& parameters, const Parameters& trial, Random& random) {
  const Layout& layout = lanes_.layout();
  if (!log_weight_) explain(parameters, random);
  steps_differ_ = !std::ranges::equal(layout.all_steps(parameters), layout.all_steps(trial));
  if (!steps_differ_) {
    run(trial, noise_);
    return trial_log_weight_ - log_weight_.value_or(0);
  }
  trial_ = trial;
  reserve(trial_noise_, std::max(layout.layers(parameters), layout.layers(trial)));
  std::ranges::copy(rows_of(noise_, 0, layout.layers(parameters)), trial_noise_(0, 0));
  const std::span now = layout.all_steps(parameters), wanted = layout.all_steps(trial);
  const std::size_t interval = std::ranges::mismatch(now, wanted).in1 - now.begin();
  const Edit edit = now[interval] < wanted[interval] ? Edit::insertion : Edit::removal;
  former_ = parameters;
  trial_[layout.steps(interval)] = now[interval];
  double log_ratio = 0;
  while (trial_[layout.steps(interval)] != wanted[interval]) {
    log_ratio += change_steps(interval, edit, random);
  }
  return log_ratio;
}

void Replay::accept() {
  if (steps_differ_) {
    std::swap(noise_, trial_noise_);
    run(trial_, noise_);
  }
  std::swap(path_, trial_path_);
  log_weight_ = trial_log_weight_;
}

// One more step in every series at once would nearly always spoil some series' readings. So each
// series tries a fresh layer at every place, and takes one in proportion to its weight; to lose a
// step it likewise tries without each layer. These moves are each other's reverse, and a series'
// ratio is the sum of the weights on the way there over their sum on the way back (multiple-try
// Metropolis). The way there is under the proposed weights, and the way back under the present
// ones.
double Replay::change_steps(std::size_t interval, Edit edit, Random& random) {
  const bool inserts = edit == Edit::insertion;
  const std::span steps = lanes_.layout().all_steps(trial_);
  const Places places{static_cast<std::size_t>(1 + sum(steps.first(interval))),
                      static_cast<std::size_t>(steps[interval]) - (inserts ? 0 : 1)};
  reserve(spare_noise_, places.count);
  kernel::fill(kernel::Law::logistic, random.bits(), rows_of(spare_noise_, 0, places.count));
  const double there = try_places(trial_, edit, places, random);
  inserts ? insert_picked(places) : remove_picked(places);
  const std::size_t index = lanes_.layout().steps(interval);
  former_[index] = trial_[index] += inserts ? 1 : -1;
  return there - try_places(former_, inserts ? Edit::removal : Edit::insertion, places, random);
}

/// Picks each lane's place, and returns the log of the product of their total weights. The layers
/// before the places are simulated once for them all.
double Replay::try_places(const Parameters& parameters, Edit edit, Places places, Random& random) {
  const kernel::Dynamics dynamics = lanes_.dynamics(parameters, heat_);
  lanes_.plan(parameters, schedule_);
  reserve(trial_path_, schedule_.size());
  kernel::advance(dynamics,
                  {.states = trial_path_(0, 0),
                   .noise = trial_noise_(0, 0),
                   .readings = std::span(schedule_).first(places.first + places.count - 1)},
                  log_weights_.data());
  reserve(scratch_path_, schedule_.size() + 1);
  reserve(place_weights_, places.count);
  for (std::size_t place = 0; place < places.count; ++place) {
    const float* previous = trial_path_(places.first + place - 1, 0);
    std::size_t next = places.first + place;
    if (edit == Edit::insertion) {
      const float* const unseen = nullptr;
      kernel::advance(dynamics,
                      {previous, scratch_path_(0, 0), spare_noise_(place, 0), {&unseen, 1}});
      previous = scratch_path_(0, 0);
    } else {
      ++next;
    }
    kernel::advance(
        dynamics,
        {previous, scratch_path_(1, 0), trial_noise_(next, 0), std::span(schedule_).subspan(next)},
        place_weights_(place, 0));
  }
  kernel::fill(kernel::Law::uniform, random.bits(), picks_);
  return sum(log_weights_) + kernel::pick(place_weights_, places.count, picks_.data());
}

void Replay::insert_picked(Places places) {
  const std::size_t layers = schedule_.size();
  std::copy_backward(trial_noise_(places.first, 0), trial_noise_(layers, 0),
                     trial_noise_(layers + 1, 0));
  for (std::size_t place = 0, t = places.first; place < places.count; ++place, ++t) {
    copy_where(picks_, std::greater(), place, trial_noise_(t + 1, 0), rows_of(trial_noise_, t));
    copy_where(picks_, std::equal_to(), place, spare_noise_(place, 0), rows_of(trial_noise_, t));
  }
}

/// The removed layer becomes the spare one at its place, which the way back would insert.
void Replay::remove_picked(Places places) {
  for (std::size_t place = 0, t = places.first; place < places.count; ++place, ++t) {
    copy_where(picks_, std::equal_to(), place, trial_noise_(t, 0), rows_of(spare_noise_, place));
    copy_where(picks_, std::less_equal(), place, trial_noise_(t + 1, 0), rows_of(trial_noise_, t));
  }
  const std::size_t end = places.first + places.count;
  std::copy(trial_noise_(end, 0), trial_noise_(schedule_.size(), 0), trial_noise_(end - 1, 0));
}

}  // namespace sigweave::pbtn
