#include "workflows/screen.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "cluster/queue.hpp"
#include "data/nearest.hpp"
#include "data/reshape.hpp"
#include "data/text.hpp"
#include "seldom/screen.hpp"
#include "store/seldom.hpp"
#include "workflows/open_run.hpp"
#include "workflows/prediction_request.hpp"
#include "workflows/score_tables.hpp"

namespace sigweave::workflows {
namespace {

// Each entry is a name, or several parted by commas.
std::set<std::size_t> find_all(const std::vector<std::string>& entries,
                               std::span<const std::string> names, const char* option) {
  std::set<std::size_t> found;
  for (const std::string& entry : entries) {
    for (const std::string& name :
         data::index_of(names, entry) ? std::vector{entry} : data::split(entry, ",")) {
      const auto index = data::index_of(names, name);
      if (!index)
        throw InputError("{}: \"{}\" is none of {}", option, name,
                         data::listed_nearest(name, names));
      found.insert(*index);
    }
  }
  return found;
}

void choose_nodes(seldom::Screen& screen, const ScreenOptions& options,
                  const seldom::Ensemble& ensemble) {
  const seldom::Frame& frame = ensemble.frame;
  std::set<std::size_t> read;
  const auto add_readouts = [&](const auto& entries, const char* option, int direction) {
    for (const std::size_t s : find_all(entries, ensemble.data.signals, option)) {
      if (!read.insert(s).second)
        throw InputError("{} is to be both lowered and raised", frame.states[s]);
      if (is_missing(frame.scales[s].origin))
        throw InputError("{} was never measured", frame.states[s]);
      screen.readouts.push_back({s, direction});
    }
  };
  add_readouts(options.lower, "--lower", -1);
  add_readouts(options.raise, "--raise", 1);
  if (read.empty()) throw InputError("name a readout with --lower SIGNAL or --raise SIGNAL");

  const std::set<std::size_t> named = find_all(options.candidates, frame.states, "--candidate");
  for (std::size_t s = 0; s < frame.states.size(); ++s) {
    if (named.empty() ? !read.contains(s) : named.contains(s)) screen.targets.push_back(s);
  }
  if (screen.targets.empty()) throw InputError("every signal is a readout; name a --candidate");
}

void choose_conditions(Log& log, seldom::Screen& screen, const DesignInput& input,
                       const seldom::Ensemble& ensemble) {
  const data::Dataset asked =
      data::dataset_of(load_design(log, input, ensemble.data, ensemble.frame.states));
  if (asked.treatments.size() > ensemble.data.treatments.size()) {
    throw InputError("--condition takes the run's own treatments, and {} is new",
                     asked.treatments.back().name);
  }
  flag_extrapolation(log, seldom::plan_of(asked), ensemble.data);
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

std::string format_hits(std::span<const seldom::Hit> hits, const seldom::Frame& frame,
                        const ScreenOptions& options) {
  data::TableWriter table(table_separator(options.out.path));
  table.row("first", "second", "delay", "effect", "effect_lower", "effect_upper", "excess",
            "excess_lower", "excess_upper", "gain");
  for (const seldom::Hit& hit :
       hits.first(std::min(hits.size(), options.top.value_or(hits.size())))) {
    for (const auto state : {hit.first, hit.second}) table.cell(state ? frame.states[*state] : "");
    table.cell(hit.delayed ? options.delay.value_or(0) : 0);
    for (const double value : {hit.effect.estimate, hit.effect.lower, hit.effect.upper,
                               hit.excess.estimate, hit.excess.lower, hit.excess.upper, hit.gain}) {
      table.cell(std::round(value * 1e4) / 1e4 + 0);  // the solver resolves no more
    }
    table.end_row();
  }
  return table.text();
}

}  // namespace

void run_screen(const Context& context, const ScreenOptions& options) {
  const auto [ensemble, screen] = context.world.share([&] {
    options.out.check();
    seldom::Ensemble read =
        store::read_ensemble(open_run(context.log, options.run), options.cell_line);
    seldom::Screen asked{.pairs = options.pairs, .delay = options.delay};
    choose_nodes(asked, options, read);
    choose_conditions(context.log, asked, options.design, read);
    return std::pair(std::move(read), std::move(asked));
  });
  context.log.info(
      "Screening {} under {}; effects are {}", data::counted(screen.targets.size(), "target"),
      data::counted(screen.conditions.size(), "condition"),
      ensemble.frame.scale == seldom::ScaleChoice::log ? "in log2" : "shares of a readout's range");
  const std::vector<seldom::Hit> hits =
      seldom::run_screen(ensemble, screen, [&](std::size_t count, const auto& item) {
        return cluster::map(context.world, count, item, [&](std::size_t done) {
          context.log.progress({"members", done, count});
        });
      });
  if (context.world.is_root()) options.out.write(format_hits(hits, ensemble.frame, options));
}

}  // namespace sigweave::workflows
