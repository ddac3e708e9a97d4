#include "workflows/pbtn_inputs.hpp"

#include "workflows/pbtn_messages.hpp"

namespace sigweave::workflows {

PbtnInputs read_pbtn_inputs(Log& log, const DataInput& data, const std::filesystem::path& prior,
                            const pbtn::Settings& settings) {
  PbtnInputs inputs{load_data(log, data)};
  std::vector<data::Place> wild;
  if (settings.thresholds.drop_outliers) wild = pbtn::wild_readings(inputs.data);
  inputs.sound = pbtn::without(inputs.data, wild);
  inputs.thresholds = pbtn::find_thresholds(inputs.sound, settings.thresholds);
  inputs.problem = pbtn::make_problem(inputs.sound, inputs.thresholds.levels, settings.problem);
  pbtn::check(settings, inputs.problem);
  if (!prior.empty()) inputs.prior = load_prior(log, prior, inputs.problem.nodes, inputs.data);
  if (!wild.empty()) {
    log.warn(
        "taken as missing, being far outside all other readings: {}; --no-drop-outliers keeps them",
        pbtn::describe(inputs.data, wild));
  }
  log_problem(log, inputs.sound, inputs.thresholds, inputs.problem);
  return inputs;
}

}  // namespace sigweave::workflows
