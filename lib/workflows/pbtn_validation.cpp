#include "workflows/pbtn_validation.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "cluster/queue.hpp"
#include "data/text.hpp"
#include "ode/batch.hpp"
#include "pbtn/held_out.hpp"
#include "pbtn/progress.hpp"
#include "workflows/pbtn_inputs.hpp"
#include "workflows/score_tables.hpp"

namespace sigweave::workflows {
namespace {

using evaluate::Fold;
using pbtn::HeldOutScore;

/// Every treatment stays, so that the hidden nodes do.
data::Dataset part_of(const data::Dataset& data, const Fold& fold, bool held_out) {
  data::Dataset part{data.cell_line, data.treatments, data.signals, {}, data.sites};
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    if (fold.is_held_out[e] == held_out) part.experiments.push_back(data.experiments[e]);
  }
  return part;
}

pbtn::Problem problem_without(const Fold& fold, const PbtnInputs& inputs,
                              const pbtn::Settings& settings) {
  try {
    return pbtn::make_problem(part_of(inputs.sound, fold, false), inputs.thresholds.levels,
                              settings.problem);
  } catch (const InputError& error) {
    throw InputError("without {}, {}", fold.name, error.what());
  }
}

struct Refit {
  /// By signal.
  std::vector<HeldOutScore> scores;
  bool converged = false;
  double rhat = 0;
};

HeldOutScore pooled(std::span<const Refit> refits, std::optional<std::size_t> signal = {}) {
  HeldOutScore sum;
  for (const Refit& refit : refits) {
    for (std::size_t s = 0; s < refit.scores.size(); ++s) {
      if (s == signal.value_or(s)) sum += refit.scores[s];
    }
  }
  return sum;
}

std::string format_validation(std::span<const Fold> folds, std::span<const Refit> refits,
                              std::span<const std::string> signals, char separator) {
  data::TableWriter table(separator);
  for (const char* name : {"left_out", "signal", "readings", "brier", "frequency_brier", "skill",
                           "log_loss", "frequency_log_loss"}) {
    table.cell(name);
  }
  table.end_row();
  const auto add_row = [&](const std::string& part, const std::string& signal,
                           const HeldOutScore& score) {
    if (score.readings == 0) return;
    const auto count = static_cast<double>(score.readings);
    table.cell(part).cell(signal).cell(count);
    for (const double value :
         {score.model.brier / count, score.frequency.brier / count, score.skill(),
          score.model.log / count, score.frequency.log / count}) {
      table.cell(data::rounded(value));
    }
    table.end_row();
  };
  const auto add_rows = [&](const std::string& name, std::optional<std::size_t> signal) {
    add_row("all", name, pooled(refits, signal));
    for (std::size_t f = 0; f < folds.size(); ++f) {
      add_row(folds[f].name, name, pooled(refits.subspan(f, 1), signal));
    }
  };
  add_rows("all", {});
  for (std::size_t s = 0; s < signals.size(); ++s) add_rows(signals[s], s);
  return table.text();
}

void log_verdict(Log& log, std::span<const Refit> refits) {
  if (const auto open = std::ranges::count(refits, false, &Refit::converged)) {
    log.warn("{} of {} did not converge: R-hat up to {:.3g}", open,
             data::counted(refits.size(), "refit"),
             std::ranges::max(refits, {}, &Refit::rhat).rhat);
  }
  const HeldOutScore score = pooled(refits);
  if (score.readings == 0) return log.warn("No free node was read in what was left out");
  const auto count = static_cast<double>(score.readings);
  log.info("Brier score of {}: D-PBTN {:.3g}, each node's own frequency {:.3g}",
           data::counted(score.readings, "left-out reading"), score.model.brier / count,
           score.frequency.brier / count);
  if (score.skill() <= 0) {
    log.warn("On these data D-PBTN predicts no better than each node's own frequency");
  }
}

}  // namespace

void validate_pbtn(const Context& context, const ValidateOptions& options,
                   const pbtn::Settings& settings) {
  if (context.world.is_root()) options.out.check();
  const PbtnInputs inputs = context.world.share([&] {
    return read_pbtn_inputs(context.log, options.inputs.data, options.inputs.prior, settings);
  });
  const data::Dataset& data = inputs.sound;
  const std::vector<Fold> folds =
      choose_folds(context.log, data, data.signals, options,
                   fmt::format("up to {} generations", settings.stop.generations));
  std::vector<pbtn::Model> models;
  models.reserve(folds.size());
  for (const Fold& fold : folds) {
    models.emplace_back(problem_without(fold, inputs, settings), settings.model, inputs.prior);
  }
  log_placement(context, ode::simd_target());

  const auto refit = [&](std::size_t f) {
    const pbtn::Posterior posterior =
        pbtn::sample_posterior(models[f], settings, pbtn::likelihood_maker(models[f], settings));
    return Refit{pbtn::score_held_out(posterior, part_of(data, folds[f], false),
                                      part_of(data, folds[f], true), inputs.thresholds.levels),
                 posterior.diagnostics.converged, posterior.diagnostics.rhat};
  };
  const std::vector<Refit> refits =
      cluster::map(context.world, folds.size(), refit,
                   [&](std::size_t done) { context.log.progress({"refits", done, folds.size()}); });
  if (!context.world.is_root()) return;
  options.out.write(
      format_validation(folds, refits, data.signals, table_separator(options.out.path)));
  log_verdict(context.log, refits);
}

}  // namespace sigweave::workflows
