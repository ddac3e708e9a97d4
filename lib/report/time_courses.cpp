#include "report/time_courses.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/treatments.hpp"
#include "report/charts.hpp"

namespace sigweave::report {
namespace {

Axis time_axis_of(const seldom::Plan& plan) {
  std::set<double> distinct{0};
  for (const seldom::Trial& trial : plan.trials)
    distinct.insert(trial.times.begin(), trial.times.end());
  const Numbers times(distinct.begin(), distinct.end());
  Axis axis{.high = times.back() > 0 ? times.back() : 1, .label = "time"};
  if (times.size() > 3 && median(times) < 0.3 * axis.high) {
    axis.warp = Axis::Warp::root;
    axis.label = "time (root scale)";
    axis.ticks = times;
  }
  return axis;
}

/// Adds times between those given, evenly along the axis, until there are about `wanted`.
Numbers refined(Numbers times, const Axis& axis, double wanted) {
  if (times.front() > 0) times.insert(times.begin(), 0);
  if (static_cast<double>(times.size()) >= wanted) return times;
  Numbers fine{0};
  for (std::size_t i = 1; i < times.size(); ++i) {
    const double from = axis.share(times[i - 1]);
    const double to = axis.share(times[i]);
    const int pieces = static_cast<int>(std::lround((to - from) * wanted));
    for (int p = 1; p < pieces; ++p)
      fine.push_back(axis.value_at(std::lerp(from, to, 1.0 * p / pieces)));
    fine.push_back(times[i]);
  }
  return fine;
}

/// A trial's doses of stimuli, and of all else, each from the last treatment to the first.
std::pair<Numbers, Numbers> split_doses(const seldom::Plan& plan, std::size_t trial) {
  std::pair<Numbers, Numbers> parts;
  const Numbers& doses = plan.trials[trial].schedule.front().doses;
  for (std::size_t t = doses.size(); t-- > 0;) {
    const bool stimulus = plan.treatments[t].is_stimulus();
    (stimulus ? parts.first : parts.second).push_back(doses[t]);
  }
  return parts;
}

/// The first `count` trials by their stimuli, and then by their other treatments, the fewest first.
std::vector<std::size_t> panel_order(const seldom::Plan& plan, std::size_t count) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t t) { return split_doses(plan, t); });
  return order;
}

/// A row for each set of stimuli where that fills the page, and else as many as the titles allow.
std::size_t column_count(const seldom::Plan& plan, std::span<const std::string> titles) {
  const double longest = text_width(std::ranges::max(titles, {}, text_width));
  const std::size_t most = std::clamp(static_cast<int>(page_width / (longest + 10)), 4, 6);
  std::set<Numbers> stimuli;
  for (std::size_t t = 0; t < titles.size(); ++t) stimuli.insert(split_doses(plan, t).first);
  const std::size_t each = titles.size() / stimuli.size();
  return each >= 4 && each <= most && titles.size() % stimuli.size() == 0 ? each : most;
}

const Style& band_style(std::size_t band) {
  const auto tinted = [](double strength) {
    return Style::area(colour::tint(colour::blue, strength));
  };
  static const std::array styles{tinted(0.55), tinted(0.33), tinted(0.14)};
  return styles[band];
}

}  // namespace

TimeCourses::TimeCourses(const seldom::Ensemble& ensemble, seldom::Plan plan, Controls controls,
                         const data::Dataset* measured)
    : ensemble_(ensemble),
      measured_(measured),
      plan_(std::move(plan)),
      trials_(plan_.trials.size()),
      time_axis_(time_axis_of(plan_)),
      controls_(trials_) {
  // The points that all curves together may have, which bounds the report's time and size.
  constexpr double points = 50'000;
  const double wanted =
      std::min(28.0, points / static_cast<double>(trials_ * ensemble.frame.signals()));
  for (seldom::Trial& trial : plan_.trials) trial.times = refined(trial.times, time_axis_, wanted);
  for (const seldom::Trial& trial : std::span(plan_.trials).first(std::min(trials_, most_panels))) {
    titles_.push_back(
        data::condition_name(plan_.treatments, trial.schedule.front().doses, ensemble.data));
  }
  order_ = panel_order(plan_, titles_.size());
  columns_ = column_count(plan_, titles_);
  std::iota(controls_.begin(), controls_.end(), 0);
  if (controls == Controls::drawn) add_controls();
  first_row_.push_back(0);
  for (const seldom::Trial& trial : plan_.trials)
    first_row_.push_back(first_row_.back() + trial.times.size());
  forecast_ = seldom::forecast(ensemble, plan_, seldom::Estimate::best, seldom::map_on_threads,
                               seldom::rough);
}

void TimeCourses::add_controls() {
  for (std::size_t t = 0; t < titles_.size(); ++t) {
    seldom::Trial control = plan_.trials[t];
    Numbers& doses = control.schedule.front().doses;
    for (std::size_t d = 0; d < doses.size(); ++d) {
      if (plan_.treatments[d].is_inhibitor()) doses[d] = 0;
    }
    if (doses == plan_.trials[t].schedule.front().doses) continue;
    controls_[t] = plan_.trials.size();
    plan_.trials.push_back(std::move(control));
  }
}

Numbers TimeCourses::inhibitor_effects() const {
  Numbers effects;
  for (const seldom::Scale& scale : ensemble_.frame.scales) {
    double largest = 0;
    for (std::size_t t = 0; t < trials_; ++t) {
      const Numbers with = curve(forecast_.estimate, t, effects.size());
      const Numbers without = curve(forecast_.estimate, controls_[t], effects.size());
      for (std::size_t i = 0; i < with.size(); ++i) {
        largest =
            std::fmax(largest, std::abs(scale.to_model(with[i]) - scale.to_model(without[i])));
      }
    }
    effects.push_back(largest);
  }
  return effects;
}

Numbers TimeCourses::curve(const Matrix& values, std::size_t trial, std::size_t signal) const {
  Numbers ys(first_row_[trial + 1] - first_row_[trial]);
  for (std::size_t i = 0; i < ys.size(); ++i) ys[i] = values(first_row_[trial] + i, signal);
  return ys;
}

Numbers TimeCourses::readings(std::size_t trial, std::size_t signal) const {
  Numbers ys;
  if (measured_ == nullptr) return ys;
  for (const data::Sample& sample : measured_->experiments[trial].samples)
    ys.push_back(sample.values[signal]);
  return ys;
}

Axis TimeCourses::value_axis(std::size_t signal) const {
  // Beside measurements, a few stray members must not flatten every panel.
  const seldom::Band& band = forecast_.bands[measured_ == nullptr ? 2 : 1];
  Numbers extent = forecast_.estimate.column(signal);
  for (std::size_t t = 0; t < titles_.size(); ++t) {
    for (const Numbers& ys :
         {readings(t, signal), curve(band.lower, t, signal), curve(band.upper, t, signal)}) {
      extent.insert(extent.end(), ys.begin(), ys.end());
    }
  }
  return Axis::around(extent, {},
                      ensemble_.frame.scales[signal].log ? Axis::Warp::log : Axis::Warp::linear);
}

std::string TimeCourses::svg(std::size_t signal) const {
  PanelGrid grid(titles_.size(), columns_, titles_.size() > 12 ? 84 : 110, 26);
  const Axis y = value_axis(signal);
  const Style middle = Style::line(colour::blue);
  const Style control = Style::dashed(colour::vermilion);
  const Style dots = Style::dots(colour::ink, 3.5);
  for (const std::size_t t : order_) {
    Panel panel = grid.next(titles_[t], time_axis_, y);
    const Numbers& times = plan_.trials[t].times;
    for (std::size_t b = forecast_.bands.size(); b-- > 0;) {
      const seldom::Band& band = forecast_.bands[b];
      panel.band(band_style(b), times, curve(band.lower, t, signal), curve(band.upper, t, signal));
    }
    panel.line(middle, times, curve(forecast_.estimate, t, signal));
    if (controls_[t] != t)
      panel.line(control, times, curve(forecast_.estimate, controls_[t], signal));
    if (measured_ == nullptr) continue;
    Numbers sampled;
    for (const data::Sample& sample : measured_->experiments[t].samples)
      sampled.push_back(sample.time);
    panel.points(dots, sampled, readings(t, signal));
  }
  std::vector<std::pair<Style, std::string>> keys{
      {middle, "model"}, {band_style(0), "20%"}, {band_style(1), "60%"}, {band_style(2), "95%"}};
  if (measured_ != nullptr) keys.emplace_back(dots, "measured");
  if (plan_.trials.size() > trials_) keys.emplace_back(control, "without inhibitors");
  const std::string name = shortened(ensemble_.frame.states[signal], 40);
  grid.figure().text(66, 10, name, {.size = 14});
  grid.figure().legend(96 + 1.3 * text_width(name), 10, keys);
  return grid.figure().svg();
}

}  // namespace sigweave::report
