#include "workflows/test_set.hpp"

#include "base/error.hpp"
#include "data/reshape.hpp"

namespace sigweave::workflows {

data::Dataset load_test_set(Log& log, const std::filesystem::path& path,
                            const data::TreatmentFacts& facts, const seldom::Ensemble& ensemble) {
  const data::Design design =
      load_design(log, {.path = path, .facts = facts}, ensemble.data, ensemble.frame.states);
  if (design.rows.empty() || design.rows.front().values.empty()) {
    throw InputError("{} has no column for any of the run's signals", path.string());
  }
  return data::dataset_of(design);
}

evaluate::Prediction predict_test_set(const seldom::Ensemble& ensemble, const data::Dataset& test,
                                      const seldom::Mapper& map) {
  const seldom::Forecast forecast =
      seldom::forecast(ensemble, seldom::plan_of(test), seldom::Estimate::best, map);
  const data::Dataset shape = data::with_replicates_averaged(test);
  const seldom::Band& widest = forecast.bands.back();
  return {data::with_values(shape, forecast.estimate), data::with_values(shape, widest.lower),
          data::with_values(shape, widest.upper)};
}

}  // namespace sigweave::workflows
