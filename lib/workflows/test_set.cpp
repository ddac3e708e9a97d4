#include "workflows/test_set.hpp"

#include "base/error.hpp"
#include "data/panel.hpp"
#include "data/reshape.hpp"
#include "evaluate/comparison.hpp"
#include "seldom/panel.hpp"

namespace sigweave::workflows {
namespace {

/// What `predict` gives for the test set's treatments and times. Its values are not used.
evaluate::Prediction predict_test_set(const seldom::Ensemble& ensemble, const data::Dataset& test) {
  const seldom::Forecast forecast = seldom::forecast(ensemble, seldom::plan_of(test));
  const data::Dataset shape = data::with_replicates_averaged(test);
  const seldom::Band& widest = forecast.bands.back();
  return {data::with_values(shape, forecast.estimate), data::with_values(shape, widest.lower),
          data::with_values(shape, widest.upper)};
}

}  // namespace

data::Dataset load_test_set(Log& log, const std::filesystem::path& path,
                            const data::TreatmentFacts& facts, const seldom::Ensemble& ensemble) {
  return load_test_set(log, path, facts, seldom::known_conditions(ensemble), ensemble.frame.states);
}

data::Dataset load_test_set(Log& log, const std::filesystem::path& path,
                            const data::TreatmentFacts& facts, const data::Dataset& training,
                            std::span<const std::string> states) {
  const data::Design design = load_design(log, {.path = path, .facts = facts}, training, states);
  if (design.rows.empty() || design.rows.front().values.empty()) {
    throw InputError("{} has no column for any of the run's signals", path.string());
  }
  return data::dataset_of(design);
}

std::vector<evaluate::Comparison> compare_lines(std::span<const seldom::Ensemble> lines,
                                                const data::Dataset& test, evaluate::Units units) {
  std::vector<data::Dataset> training;
  for (const seldom::Ensemble& line : lines)
    training.push_back(units == evaluate::Units::log2 ? evaluate::in_log2(line.data) : line.data);
  const data::Dataset effects = evaluate::mean_effects(training);
  std::vector<evaluate::Comparison> comparisons;
  for (std::size_t l = 0; const data::Dataset& part : data::split_lines(test)) {
    const seldom::Ensemble& line = lines[l++];
    if (part.experiments.empty()) continue;
    comparisons.push_back(compare(predict_test_set(line, part), part, line.data, units, effects));
  }
  return comparisons;
}

}  // namespace sigweave::workflows
