#include "workflows/screen.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "cluster/queue.hpp"
#include "data/nearest.hpp"
#include "data/reshape.hpp"
#include "data/text.hpp"
#include "seldom/advice/regimens.hpp"
#include "seldom/screen.hpp"
#include "store/seldom.hpp"
#include "workflows/open_run.hpp"
#include "workflows/prediction_request.hpp"
#include "workflows/score_tables.hpp"

namespace sigweave::workflows {
namespace {

void choose_conditions(Log& log, seldom::Screen& screen, const DesignInput& input,
                       const seldom::Ensemble& ensemble) {
  const data::Dataset known = known_conditions(ensemble);
  const data::Dataset asked =
      data::dataset_of(load_design(log, input, known, ensemble.frame.states));
  if (asked.treatments.size() > ensemble.data.treatments.size()) {
    throw InputError("--condition takes the run's own treatments, and {} is new",
                     asked.treatments.back().name);
  }
  flag_extrapolation(log, seldom::plan_of(asked), known);
  if (input.conditions.empty()) {
    screen.conditions = data::stimulus_combinations(ensemble.data);
  } else {
    for (const data::Experiment& experiment : asked.experiments)
      screen.conditions.push_back(experiment.doses);
  }
  screen.times = asked.times();
  if (input.times.empty()) std::erase(screen.times, 0);
  if (screen.times.back() == 0) throw InputError("--times needs a time after 0");
  if (screen.delay && *screen.delay >= screen.times.back()) {
    throw InputError("--delay must be before the last time, {}", screen.times.back());
  }
}

void flag_doses(Log& log, const seldom::Screen& screen, const data::Dataset& data) {
  const seldom::Screen singles{.candidates = screen.candidates,
                               .conditions = {std::vector<double>(data.treatments.size())},
                               .pairs = false};
  const seldom::Regimens regimens(data, singles);
  std::vector<std::size_t> all(regimens.size());
  std::iota(all.begin(), all.end(), 0);
  flag_extrapolation(log, regimens.plan_of(all), data);
}

std::string format_hits(std::span<const seldom::Hit> hits, const seldom::Screen& screen,
                        const data::Dataset& data, const ScreenOptions& options) {
  data::TableWriter table(table_separator(options.out.path));
  table.cells(std::vector<std::string>{"first", "second", "delay", "effect", "effect_lower",
                                       "effect_upper", "excess", "excess_lower", "excess_upper",
                                       "gain", "chance", "first_dose", "second_dose"});
  for (const seldom::Readout& readout : screen.readouts)
    table.cell("change_" + data.signals[readout.signal]);
  table.end_row();
  const auto figure = [&](double value) {
    table.cell(std::round(value * 1e4) / 1e4 + 0);  // the solver resolves no more
  };
  for (const seldom::Hit& hit :
       hits.first(std::min(hits.size(), options.top.value_or(hits.size())))) {
    for (const auto c : {hit.first, hit.second})
      table.cell(c ? screen.candidates[*c].drug.name : "");
    table.cell(hit.delayed ? options.delay.value_or(0) : 0);
    for (const double value :
         {hit.effect.estimate, hit.effect.lower, hit.effect.upper, hit.excess.estimate,
          hit.excess.lower, hit.excess.upper, hit.gain, hit.chance})
      figure(value);
    for (const auto c : {hit.first, hit.second}) table.cell(c ? screen.candidates[*c].dose : 0);
    for (const double change : hit.changes) table.cell(data::rounded(change) + 0);
    table.end_row();
  }
  return table.text();
}

}  // namespace

std::vector<seldom::Readout> read_readouts(const std::vector<std::string>& lower,
                                           const std::vector<std::string>& raise,
                                           const seldom::Ensemble& ensemble) {
  std::vector<seldom::Readout> readouts;
  const std::vector<std::string>& signals = ensemble.data.signals;
  const auto add = [&](const auto& entries, const char* option, int direction) {
    for (const std::string& name : split_names(entries, signals)) {
      const std::optional<std::size_t> s = data::index_of(signals, name);
      if (!s) {
        throw InputError("{}: \"{}\" is none of {}", option, name,
                         data::listed_nearest(name, signals));
      }
      if (ensemble.frame.is_unread(*s)) throw InputError("{} was never measured", name);
      const auto earlier = std::ranges::find(readouts, *s, &seldom::Readout::signal);
      if (earlier == readouts.end()) {
        readouts.push_back({*s, direction});
      } else if (earlier->direction != direction) {
        throw InputError("{} is to be both lowered and raised", name);
      }
    }
  };
  add(lower, "--lower", -1);
  add(raise, "--raise", 1);
  return readouts;
}

void run_screen(const Context& context, const ScreenOptions& options) {
  const auto [ensemble, screen] = context.world.share([&] {
    options.out.check();
    seldom::Ensemble read =
        store::read_ensemble(open_run(context.log, options.run), options.cell_line);
    seldom::Screen asked{.pairs = options.pairs, .delay = options.delay, .best = options.best};
    asked.readouts = read_readouts(options.lower, options.raise, read);
    if (asked.readouts.empty())
      throw InputError("name a readout with --lower SIGNAL or --raise SIGNAL");
    choose_conditions(context.log, asked, options.design, read);
    asked.candidates = read_candidates(options.candidates, read, asked);
    flag_doses(context.log, asked, known_conditions(read));
    return std::pair(std::move(read), std::move(asked));
  });
  context.log.info(
      "Screening {} under {}; effects are {}", data::counted(screen.candidates.size(), "candidate"),
      data::counted(screen.conditions.size(), "condition"),
      ensemble.frame.scale == seldom::ScaleChoice::log ? "in log2" : "shares of a readout's range");
  const std::vector<seldom::Hit> hits =
      seldom::run_screen(ensemble, screen, [&](std::size_t count, const auto& item) {
        return cluster::map(context.world, count, item, [&](std::size_t done) {
          context.log.progress({"members", done, count});
        });
      });
  if (context.world.is_root())
    options.out.write(format_hits(hits, screen, known_conditions(ensemble), options));
}

}  // namespace sigweave::workflows
