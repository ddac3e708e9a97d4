#include "workflows/ensemble_run.hpp"

#include <utility>

#include "data/text.hpp"
#include "seldom/panel.hpp"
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

Conclusion conclude_from_members(const cluster::Communicator& world, seldom::Ensemble ensemble) {
  const seldom::Mapper map = mapper_over(world);
  std::vector<seldom::Ensemble> lines = split_lines(std::move(ensemble));
  Conclusion conclusion;
  if (lines.front().recipe.steps == seldom::Protocol::fast)
    conclusion.blends = world.broadcast(learn_blends(lines, map));
  for (std::size_t l = 0; l < conclusion.blends.size(); ++l) lines[l].blend = conclusion.blends[l];
  if (lines.size() >= many_lines) {
    conclusion.fits =
        cluster::map(world, lines.size(), [&](std::size_t l) { return measure_fits(lines[l]); });
  } else {
    for (const seldom::Ensemble& line : lines) conclusion.fits.push_back(measure_fits(line, map));
  }
  return conclusion;
}

}  // namespace

void log_checks(Log& log, std::span<const seldom::Blend> lines, const seldom::Frame& frame) {
  if (lines.empty()) return;
  const char* unit = frame.scale == seldom::ScaleChoice::log ? " in log2" : "";
  log_check(log, "experiments", pooled_check(lines, &seldom::Blend::on_experiments), unit);
  log_check(log, "drugs", pooled_check(lines, &seldom::Blend::on_drugs), unit);
}

void EnsembleRun::save(Log& log, const seldom::Frame& frame,
                       const std::optional<Conclusion>& conclusion,
                       std::vector<store::NamedValue> versions) {
  run_.save(!conclusion, std::move(versions), [&](const store::Group&) {
    const store::Group group = members_.write_rest();
    store::write_frame(group, frame);
    if (!conclusion) return;
    group.set("training_rmse", pooled_rmse(conclusion->fits, &seldom::Fits::mechanism));
    store::write_blends(group, conclusion->blends);
  });
  if (!conclusion) return;
  const auto& [blends, fits] = *conclusion;
  log.info("wrote {}: {}, training RMSE {:.4g}{}", run_.path().string(),
           data::counted(members_.size(), "member"), pooled_rmse(fits, &seldom::Fits::prediction),
           blends.empty() ? ""
                          : fmt::format(" (the mechanism alone: {:.4g})",
                                        pooled_rmse(fits, &seldom::Fits::mechanism)));
  log_checks(log, blends, frame);
}

Conclusion conclude(const cluster::Communicator& world, seldom::Ensemble outline,
                    const store::MemberPool* pool) {
  outline.members = world.share([&] { return pool->first(seldom::summary_size(outline.data)); });
  return conclude_from_members(world, std::move(outline));
}

cluster::Errand concluding_errand(seldom::Ensemble outline, const store::MemberPool* pool,
                                  std::optional<Conclusion>& conclusion) {
  const std::size_t members = seldom::summary_size(outline.data);
  return {
      .cost = members / 2,
      .is_ready = [=] { return pool->unbroken() >= members; },
      .prepare = [=] { return to_bytes(pool->first(members)); },
      .work =
          [outline = std::move(outline)](const cluster::Communicator& team, const Bytes& first) {
            seldom::Ensemble ensemble = outline;
            ensemble.members =
                team.share([&] { return from_bytes<std::vector<seldom::Member>>(first); });
            return to_bytes(conclude_from_members(team, std::move(ensemble)));
          },
      .collect = [&](const Bytes& result) { conclusion = from_bytes<Conclusion>(result); }};
}

}  // namespace sigweave::workflows
