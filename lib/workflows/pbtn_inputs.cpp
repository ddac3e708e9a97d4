#include "workflows/pbtn_inputs.hpp"

#include "workflows/pbtn_messages.hpp"

namespace sigweave::workflows {

PbtnInputs pbtn_inputs_of(const data::Dataset& data, const pbtn::Settings& settings) {
  PbtnInputs inputs{data};
  if (settings.thresholds.drop_outliers) inputs.wild = pbtn::wild_readings(data);
  inputs.sound = pbtn::without(data, inputs.wild);
  inputs.thresholds = pbtn::find_thresholds(inputs.sound, settings.thresholds);
  inputs.problem = pbtn::make_problem(inputs.sound, inputs.thresholds.levels, settings.problem);
  pbtn::check(settings, inputs.problem);
  return inputs;
}

PbtnInputs read_pbtn_inputs(Log& log, const DataInput& data, const std::filesystem::path& prior,
                            const pbtn::Settings& settings) {
  PbtnInputs inputs = pbtn_inputs_of(load_data(log, data), settings);
  if (!prior.empty())
    inputs.prior = load_prior(log, data::PriorFile(prior), inputs.problem.nodes, inputs.data);
  if (!inputs.wild.empty()) {
    log.warn(
        "taken as missing, being far outside all other readings: {}; --no-drop-outliers keeps them",
        pbtn::describe(inputs.data, inputs.wild));
  }
  log_problem(log, inputs.sound, inputs.thresholds, inputs.problem);
  return inputs;
}

}  // namespace sigweave::workflows
