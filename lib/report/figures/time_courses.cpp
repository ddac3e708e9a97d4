#include "report/figures/time_courses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/treatments.hpp"
#include "report/draw/charts.hpp"
#include "report/wording.hpp"
#include "seldom/observations.hpp"

namespace sigweave::report {
namespace {

using Cause = seldom::Contrasts::Cause;

constexpr std::size_t most_courses = 72;
constexpr std::size_t most_end_points = 240;

/// Zero and all others.
Numbers times_of(const seldom::Plan& plan) {
  std::set<double> distinct{0};
  for (const seldom::Trial& trial : plan.trials)
    distinct.insert(trial.times.begin(), trial.times.end());
  return {distinct.begin(), distinct.end()};
}

std::optional<double> only_time_of(const seldom::Plan& plan) {
  const Numbers times = times_of(plan);
  const bool all_have_it = std::ranges::all_of(
      plan.trials, [](const seldom::Trial& trial) { return trial.times.back() > 0; });
  return times.size() == 2 && all_have_it ? std::optional(times.back()) : std::nullopt;
}

Axis time_axis_of(const seldom::Plan& plan, const Units& units) {
  const Numbers times = times_of(plan);
  Axis axis{.high = times.back() > 0 ? times.back() : 1, .label = with_unit("time", units.time)};
  if (times.size() > 2 && median(times) < 0.3 * axis.high) {
    axis.warp = Axis::Warp::root;
    axis.label += ", √ scale";
  }
  if (axis.warp == Axis::Warp::root || (times.size() > 2 && times.size() < 6)) axis.ticks = times;
  return axis;
}

/// Zero, and times between the plan's that are even along the axis.
Numbers times_between(const seldom::Plan& plan, const Axis& axis, std::size_t signals) {
  // The points that all curves together may have, which bounds the report's time and size.
  constexpr double points = 50'000;
  const double wanted = std::min(24.0, points / static_cast<double>(plan.trials.size() * signals));
  const Numbers times = times_of(plan);
  Numbers between{0};
  for (std::size_t i = 1; i < times.size() && static_cast<double>(times.size()) < wanted; ++i) {
    const double from = axis.share(times[i - 1]);
    const double to = axis.share(times[i]);
    const int pieces = static_cast<int>(std::lround((to - from) * wanted));
    for (int p = 1; p < pieces; ++p)
      between.push_back(axis.value_at(std::lerp(from, to, 1.0 * p / pieces)));
  }
  return between;
}

/// A trial's doses of stimuli, and of all else.
std::pair<Numbers, Numbers> split_doses(const seldom::Plan& plan, std::size_t trial) {
  const Numbers& doses = plan.trials[trial].schedule.front().doses;
  std::pair parts(doses, doses);
  for (std::size_t t = 0; t < doses.size(); ++t)
    (plan.treatments[t].is_stimulus() ? parts.second : parts.first)[t] = 0;
  return parts;
}

std::ptrdiff_t given(const Numbers& doses) {
  return std::ssize(doses) - std::ranges::count(doses, 0.0);
}

/// The fewest treatments first, then in the order of their columns, then by rising dose.
struct SimplerFirst {
  bool operator()(const Numbers& a, const Numbers& b) const {
    if (given(a) != given(b)) return given(a) < given(b);
    const auto absent = [](double dose) { return dose == 0; };
    if (std::ranges::equal(a, b, {}, absent, absent)) return a < b;
    return std::ranges::lexicographical_compare(a, b, {}, absent, absent);
  }
};

std::string change_of(const seldom::Response& response, const data::Scale& scale) {
  const bool rises = response.treated > response.control;
  const auto [low, high] = std::minmax(response.treated, response.control);
  return fmt::format("{} {}", rises ? "up" : "down",
                     scale.log && low > 0
                         ? fmt::format("{}-fold", number(std::round(10 * high / low) / 10))
                         : "by " + number(high - low));
}

}  // namespace

TimeCourses::TimeCourses(const seldom::Ensemble& ensemble, const seldom::Plan& plan,
                         std::optional<Measured> measured, Units units)
    : ensemble_(ensemble),
      measured_(std::move(measured)),
      units_(std::move(units)),
      only_time_(only_time_of(plan)),
      time_axis_(time_axis_of(plan, units_)),
      contrasts_(
          ensemble, plan,
          only_time_ ? Numbers() : times_between(plan, time_axis_, ensemble.frame.signals())) {
  arrange_rows();
  for (std::size_t t = 0; t < titles_.size(); ++t) {
    const auto control = std::ranges::find(
        plan.trials, contrasts_.trial(contrasts_.control_of(t)).schedule, &seldom::Trial::schedule);
    const bool is_other = control != plan.trials.end() && &*control != &plan.trials[t];
    measured_controls_.push_back(
        is_other ? std::optional<std::size_t>(control - plan.trials.begin()) : std::nullopt);
  }
}

std::string TimeCourses::name_of(const Numbers& doses) const {
  return data::condition_name(contrasts_.plan().treatments, doses, ensemble_.data);
}

void TimeCourses::arrange_rows() {
  const seldom::Plan& plan = contrasts_.plan();
  titles_.resize(std::min(plan.trials.size(), only_time_ ? most_end_points : most_courses));
  std::map<Numbers, std::multimap<Numbers, std::size_t, SimplerFirst>, SimplerFirst> by_stimuli;
  for (std::size_t t = 0; t < titles_.size(); ++t) {
    const auto [stimuli, drugs] = split_doses(plan, t);
    by_stimuli[stimuli].emplace(drugs, t);
  }
  // Rows of one trial each would waste the page, and a lone row needs no title if it has no
  // stimulus.
  const bool one_row = by_stimuli.size() == titles_.size() ||
                       (by_stimuli.size() == 1 && given(by_stimuli.begin()->first) == 0);
  for (const auto& [stimuli, trials] : by_stimuli) {
    if (rows_.empty() || !one_row)
      rows_.push_back({one_row ? "" : given(stimuli) > 0 ? name_of(stimuli) : "No stimulus"});
    for (const auto& [drugs, t] : trials) {
      rows_.back().trials.push_back(t);
      titles_[t] = given(stimuli) + given(drugs) == 0 ? "untreated"
                   : one_row          ? name_of(plan.trials[t].schedule.front().doses)
                   : given(drugs) > 0 ? name_of(drugs)
                                      : "stimulus alone";
    }
  }
}

std::string TimeCourses::note() const {
  std::string text = "A drug's control is the same condition without drugs.";
  text += seldom::control_of(ensemble_.data)
              ? " A stimulus's control is the untreated cells."
              : " A stimulus has none, as untreated cells were not followed over time.";
  const std::size_t trials = contrasts_.plan().trials.size();
  if (titles_.size() < trials)
    text += fmt::format(" The first {} of {} experiments.", titles_.size(), trials);
  return text;
}

std::string TimeCourses::responses(std::size_t signal) const {
  const data::Scale& scale = ensemble_.frame.scales[signal];
  std::string text;
  for (const Cause cause : {Cause::stimuli, Cause::drugs}) {
    const auto response = contrasts_.largest_response(signal, cause);
    if (!response) continue;
    const char* kind = cause == Cause::stimuli ? "stimuli" : "drugs";
    if (response->size < ensemble_.frame.noise[signal]) {
      text += fmt::format(" None of the {} moves it by more than its noise.", kind);
      continue;
    }
    const auto [stimuli, drugs] = split_doses(contrasts_.plan(), response->trial);
    const bool on_stimulus = cause == Cause::drugs && given(stimuli) > 0;
    text +=
        fmt::format(" Of the {}, {} moves it most: {}{}, at time {:g}.", kind,
                    name_of(cause == Cause::drugs ? drugs : stimuli), change_of(*response, scale),
                    on_stimulus ? " under " + name_of(stimuli) : "", response->time);
  }
  return text;
}

Numbers TimeCourses::response_sizes() const {
  Numbers sizes(ensemble_.frame.signals());
  for (std::size_t s = 0; s < sizes.size(); ++s) {
    const auto drugs = contrasts_.largest_response(s, Cause::drugs);
    sizes[s] = (drugs ? drugs : contrasts_.largest_response(s, Cause::stimuli))
                   .value_or(seldom::Response())
                   .size;
  }
  return sizes;
}

Readings TimeCourses::readings(std::size_t trial, std::size_t signal) const {
  return measured_ ? measured_->readings(trial, signal) : Readings();
}

Axis TimeCourses::axis_of(std::size_t signal) const {
  // Beside measurements, neither a few stray members nor an outlier may flatten every plot.
  const seldom::Forecast& forecast = contrasts_.forecast();
  const seldom::Band& band = forecast.bands.at(measured_ ? 1 : 2);
  Numbers extent = forecast.estimate.column(signal);
  for (std::size_t t = 0; t < titles_.size(); ++t) {
    for (const Numbers& ys : {readings(t, signal).ys, contrasts_.course(band.lower, t, signal),
                              contrasts_.course(band.upper, t, signal)}) {
      extent.append_range(ys);
    }
  }
  return value_axis(extent, ensemble_.frame.scales[signal], units_);
}

void TimeCourses::draw(Plot& plot, std::size_t trial, std::size_t signal) const {
  const Numbers& times = contrasts_.trial(trial).times;
  draw_forecast(plot, times, contrasts_.forecast(),
                [&](const Matrix& table) { return contrasts_.course(table, trial, signal); });
  if (const std::size_t control = contrasts_.control_of(trial); control != trial)
    plot.line(look::control, times,
              contrasts_.course(contrasts_.forecast().estimate, control, signal));
  if (const auto control = measured_controls_[trial]) {
    const Readings found = readings(*control, signal);
    plot.points(look::control_measured, found.xs, found.ys);
  }
  draw_readings(plot, readings(trial, signal));
}

void TimeCourses::add_courses(Picture& picture, std::size_t signal, const std::string& id) const {
  std::vector<Key> keys = forecast_keys();
  if (measured_) keys.push_back({look::measured, "measured"});
  keys.push_back({look::control, "control, model"});
  if (measured_) keys.push_back({look::control_measured, "control, measured"});
  if (measured_ && std::ranges::contains(measured_->outliers, signal, &data::Place::signal))
    keys.push_back(discounted_key());
  picture.legend(keys);
  std::size_t longest = 0;
  for (const Row& row : rows_) longest = std::max(longest, row.trials.size());
  const double width = longest <= 3 ? wide_tile : longest == 4 ? 0.75 * wide_tile : narrow_tile;
  SharedAxes axes(id, {width, longest <= 4 ? 120.0 : 104.0, time_axis_, axis_of(signal)}, titles_);
  for (const Row& row : rows_) {
    if (!row.title.empty()) picture.heading(row.title);
    for (const std::size_t t : row.trials)
      axes.add_plot(picture, titles_[t], [&](Plot& plot) { draw(plot, t, signal); });
  }
}

void TimeCourses::add_end_points(Picture& picture, std::size_t signal) const {
  const seldom::Forecast& forecast = contrasts_.forecast();
  const auto last = [&](const Matrix& table, std::size_t trial) {
    return contrasts_.course(table, trial, signal).back();
  };
  const auto chart_of = [&](const std::vector<std::size_t>& trials, const std::string& title) {
    RowChart chart{.series = {{"95% band", Style::line(colour::tint(colour::blue, 0.25), 7)},
                              {"control, model", Style::dots(colour::orange, 8)},
                              {"model", Style::dots(colour::blue, 7)},
                              {"measured", Style::dots(colour::ink, 4)},
                              {"discounted outlier", Style::dots(colour::purple, 5)}},
                   .title = title};
    for (const std::size_t t : trials) {
      const std::size_t row = chart.rows.size();
      chart.rows.push_back(titles_[t]);
      chart.series[0].values.push_back(last(forecast.bands[2].lower, t));
      chart.series[0].ends.push_back(last(forecast.bands[2].upper, t));
      chart.series[1].values.push_back(last(forecast.estimate, contrasts_.control_of(t)));
      chart.series[2].values.push_back(last(forecast.estimate, t));
      const Readings found = readings(t, signal);
      const auto add = [&](RowSeries& series, const Numbers& xs, const Numbers& ys) {
        for (std::size_t i = 0; i < xs.size(); ++i) {
          if (xs[i] == 0) continue;
          series.values.push_back(ys[i]);
          series.rows.push_back(row);
        }
      };
      add(chart.series[3], found.xs, found.ys);
      add(chart.series[4], found.discounted_xs, found.discounted_ys);
    }
    return chart;
  };
  std::vector<std::size_t> all(titles_.size());
  std::iota(all.begin(), all.end(), 0);
  picture.legend(chart_of(all, "").keys());
  const Axis axis = axis_of(signal);
  for (const Row& row : rows_) add_rows(picture, chart_of(row.trials, row.title), axis);
}

Picture TimeCourses::picture(std::size_t signal, const std::string& id) const {
  Picture picture;
  const std::string& name = ensemble_.frame.states[signal];
  if (only_time_) {
    picture.heading(fmt::format("{} at time {:g} {}", name, *only_time_, units_.time), 14);
    add_end_points(picture, signal);
  } else {
    picture.heading(name, 14);
    add_courses(picture, signal, id);
  }
  return picture;
}

}  // namespace sigweave::report
