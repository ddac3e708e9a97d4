#include "workflows/ensemble_run.hpp"

#include <utility>

#include "data/text.hpp"
#include "seldom/predict/out_of_bag.hpp"
#include "store/seldom.hpp"
#include "workflows/seldom_inputs.hpp"

namespace sigweave::workflows {
namespace {

void log_check(Log& log, std::string_view what, const seldom::SelfCheck& check, const char* unit) {
  if (check.readings == 0)
    return log.info("left-out {}: not checked, for want of members or of {} to spare", what, what);
  const double best = check.best_baseline_rmse();
  log.info(
      "left-out {}: {} the best simple baseline, {}; RMSE{} {:.3g} against {:.3g} (the mechanism "
      "alone: {:.3g})",
      what, check.rmse < best ? "beats" : "does NOT beat", check.best_baseline(), unit, check.rmse,
      best, check.mechanism_rmse);
}

}  // namespace

void log_checks(Log& log, const seldom::Blend& blend, const seldom::Frame& frame) {
  const char* unit = frame.scale == seldom::ScaleChoice::log ? " in log2" : "";
  log_check(log, "experiments", blend.on_experiments, unit);
  log_check(log, "drugs", blend.on_drugs, unit);
}

void EnsembleRun::save(Log& log, const seldom::Frame& frame,
                       const std::optional<Conclusion>& conclusion,
                       std::vector<store::NamedValue> versions) {
  run_.save(!conclusion, std::move(versions), [&](const store::Group& root) {
    const store::Group group = root.create("seldom");
    store::write_frame(group, frame);
    members_.write(group);
    if (!conclusion) return;
    group.set("training_rmse", conclusion->fits.mechanism.rmse);
    if (conclusion->blend) store::write_blend(group, *conclusion->blend);
  });
  if (!conclusion) return;
  const auto& [blend, fits] = *conclusion;
  log.info("wrote {}: {}, training RMSE {:.4g}{}", run_.path().string(),
           data::counted(members_.size(), "member"), fits.prediction.rmse,
           blend ? fmt::format(" (the mechanism alone: {:.4g})", fits.mechanism.rmse) : "");
  if (blend) log_checks(log, *blend, frame);
}

Conclusion conclude(const cluster::Communicator& world, seldom::Ensemble outline,
                    const store::MemberPool* pool) {
  outline.members = world.share([&] { return pool->first(seldom::summary_members); });
  if (outline.recipe.steps == seldom::Protocol::fast)
    outline.blend = learn_blend(outline, mapper_over(world));
  return {outline.blend, measure_fits(outline, mapper_over(world))};
}

}  // namespace sigweave::workflows
