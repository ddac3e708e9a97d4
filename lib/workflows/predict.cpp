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

/// Gives each line its request, and returns the rows of them all.
data::Design read_requests(Log& log, const PredictOptions& options, const data::Dataset& training,
                           std::span<LinePrediction> lines) {
  const DesignInput& input = options.design;
  const seldom::Frame& frame = lines.front().ensemble.frame;
  if (options.schedule.empty()) {
    data::Design design = load_design(log, input, training, frame.states);
    if (lines.size() == 1)
      return (lines[0].request = request_for(std::move(design), options.use_initial)).design;
    for (std::size_t l = 0; data::Design& part : data::split_lines(design)) {
      const bool use_initial = options.use_initial && !part.rows.empty();
      lines[l++].request = request_for(std::move(part), use_initial);
    }
    return design;
  }
  data::TreatmentFacts facts = input.facts;
  facts.known_nodes = frame.states;
  if (options.use_initial) throw InputError("--use-initial needs a design file");
  const data::Schedules schedules = data::read_schedules(options.schedule, training, facts);
  for (const std::string& note : schedules.notes) log.info("{}", note);
  std::vector<double> times = input.times.empty() ? training.times() : input.times;
  std::ranges::sort(times);
  const PredictionRequest request = request_for(schedules, times, training, frame.pre_incubation);
  for (LinePrediction& line : lines) line.request = request;
  return data::in_each_line(request.design, training.lines);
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

Prediction prepare(Log& log, const PredictOptions& options) {
  const store::Result result = open_run(log, options.run);
  Prediction prediction;
  for (seldom::Ensemble& line : store::read_lines(result, options.cell_line)) {
    if (options.member) line.members = {line.member(*options.member)};
    prediction.lines.push_back({std::move(line)});
  }
  const data::Dataset training =
      training_data(result, prediction.lines.front().ensemble, options.cell_line);
  prediction.design = read_requests(log, options, training, prediction.lines);
  seldom::Plan all{prediction.design.treatments};
  for (const LinePrediction& line : prediction.lines) {
    const seldom::Plan& plan = line.request.plan;
    flag_unusual_starts(log, plan, line.ensemble.frame);
    all.trials.append_range(plan.trials);
  }
  flag_extrapolation(log, all, training);
  return prediction;
}

void predict(const Context& context, const PredictOptions& options, LinePrediction& line) {
  const auto estimate =
      options.raw || options.member ? seldom::Estimate::raw : seldom::Estimate::best;
  const seldom::Plan& plan = line.request.plan;
  const bool has_effects = !options.effects.empty();
  if (has_effects) line.controls = with_controls(plan);
  const seldom::Forecaster forecaster(line.ensemble, has_effects ? line.controls.plan : plan,
                                      estimate, mapper_over(context.world));
  line.forecast = forecaster.readings(plan.rows());
  if (line.forecast.failures > 0) {
    context.log.warn(
        "CVODE could not follow {} of {} to the end; each is left out from where it failed",
        line.forecast.failures, data::counted(line.ensemble.members.size(), "member"));
  }
  if (has_effects) line.changes = forecaster.changes(line.controls.rows);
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
  Prediction prediction = context.world.share([&] { return prepare(context.log, options); });
  for (LinePrediction& line : prediction.lines) {
    if (!line.request.plan.trials.empty()) predict(context, options, line);
  }
  if (!context.world.is_root()) return;
  options.out.write(format_estimates(prediction, data::separator_for(options.out.path)));
  if (!options.bands.empty()) {
    Output{options.bands, options.out.overwrite}.write(
        format_bands(prediction, data::separator_for(options.bands)));
  }
  if (!options.effects.empty()) {
    Output{options.effects, options.out.overwrite}.write(
        format_effects(prediction, data::separator_for(options.effects)));
  }
}

}  // namespace sigweave::workflows
