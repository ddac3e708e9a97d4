#include "workflows/predict.hpp"

#include <algorithm>

#include "data/table.hpp"
#include "data/text.hpp"
#include "store/seldom.hpp"
#include "workflows/open_run.hpp"
#include "workflows/pbtn_results.hpp"
#include "workflows/prediction_request.hpp"
#include "workflows/prediction_tables.hpp"
#include "workflows/seldom_inputs.hpp"

namespace sigweave::workflows {
namespace {

void check(const PredictOptions& options) {
  if (!options.schedule.empty() &&
      !(options.design.path.empty() && options.design.conditions.empty())) {
    throw InputError("--schedule takes the place of a design file or --condition");
  }
  options.out.check_with(options.bands);
  options.out.check_with(options.effects);
  if (!options.bands.empty())
    Output{options.bands, options.out.overwrite}.check_with(options.effects);
}

PredictionRequest read_request(Log& log, const PredictOptions& options,
                               const seldom::Ensemble& ensemble) {
  const DesignInput& design = options.design;
  if (options.schedule.empty()) {
    return request_for(load_design(log, design, ensemble.data, ensemble.frame.states),
                       options.use_initial);
  }
  data::TreatmentFacts facts = design.facts;
  facts.known_nodes = ensemble.frame.states;
  if (options.use_initial) throw InputError("--use-initial needs a design file");
  const data::Schedules schedules = data::read_schedules(options.schedule, ensemble.data, facts);
  for (const std::string& note : schedules.notes) log.info("{}", note);
  std::vector<double> times = design.times.empty() ? ensemble.data.times() : design.times;
  std::ranges::sort(times);
  return request_for(schedules, times, ensemble.data, ensemble.frame.pre_incubation);
}

void flag_unusual_starts(Log& log, const seldom::Plan& plan, const seldom::Frame& frame) {
  for (std::size_t s = 0; s < frame.signals(); ++s) {
    const auto is_outside = [&](const seldom::Trial& trial) {
      return !trial.initial.empty() &&
             std::abs(frame.scales[s].to_model(trial.initial[s]) - 0.5) > 0.5;
    };
    if (const auto trial = std::ranges::find_if(plan.trials, is_outside);
        trial != plan.trials.end()) {
      log.warn("{} starts at {}, outside the {:.4g} to {:.4g} that the model was trained on",
               frame.states[s], trial->initial[s], frame.scales[s].to_data(0),
               frame.scales[s].to_data(1));
    }
  }
}

}  // namespace

void run_predict(const Context& context, const PredictOptions& options) {
  const bool is_pbtn = context.world.share([&] {
    check(options);
    return store::open_result(options.run).header.identity.method == "pbtn";
  });
  if (is_pbtn) {
    if (!context.world.is_root()) return;
    return predict_from_posterior(context.log, open_run(context.log, options.run), options);
  }
  const auto [ensemble, request] = context.world.share([&] {
    seldom::Ensemble read = store::read_ensemble(open_run(context.log, options.run));
    if (options.member) read.members = {read.member(*options.member)};
    PredictionRequest asked = read_request(context.log, options, read);
    flag_extrapolation(context.log, asked.plan, read.data);
    flag_unusual_starts(context.log, asked.plan, read.frame);
    return std::pair(std::move(read), std::move(asked));
  });
  const auto estimate =
      options.raw || options.member ? seldom::Estimate::raw : seldom::Estimate::best;
  const seldom::Forecast forecast =
      seldom::forecast(ensemble, request.plan, estimate, mapper_over(context.world));
  const seldom::Controlled controls =
      options.effects.empty() ? seldom::Controlled() : with_controls(request.plan);
  const seldom::Forecast changes =
      options.effects.empty()
          ? seldom::Forecast()
          : forecast_changes(ensemble, controls, estimate, mapper_over(context.world));
  if (!context.world.is_root()) return;
  if (forecast.failures > 0) {
    context.log.warn(
        "CVODE could not follow {} of {} to the end; each is left out from where it failed",
        forecast.failures, data::counted(ensemble.members.size(), "member"));
  }
  options.out.write(data::format_prediction(request.design,
                                            request.by_design_row(forecast.estimate),
                                            data::separator_for(options.out.path)));
  if (!options.bands.empty()) {
    Output{options.bands, options.out.overwrite}.write(
        format_bands(ensemble, request, forecast, data::separator_for(options.bands)));
  }
  if (!options.effects.empty()) {
    Output{options.effects, options.out.overwrite}.write(
        format_effects(ensemble, request, controls, changes, data::separator_for(options.effects)));
  }
}

}  // namespace sigweave::workflows
