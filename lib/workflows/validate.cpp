#include "workflows/validate.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <vector>

#include "base/error.hpp"
#include "cluster/queue.hpp"
#include "data/text.hpp"
#include "ode/batch.hpp"
#include "seldom/panel.hpp"
#include "seldom/training.hpp"
#include "workflows/score_tables.hpp"
#include "workflows/test_set.hpp"

namespace sigweave::workflows {
namespace {

using evaluate::Comparison;
using evaluate::Fold;
using evaluate::LeaveOut;

const char* needs_of(std::optional<LeaveOut> unit) {
  if (unit == LeaveOut::combinations) {
    return "an experiment with several treatments, each of which occurs in another";
  }
  if (unit == LeaveOut::pairs) {
    return "an experiment with several inhibitors, each of which occurs in another";
  }
  if (unit == LeaveOut::doses) return "a treatment at three or more doses above zero";
  return "an inhibitor with a measured target, or an experiment whose stimuli occur in another";
}

class CrossValidation {
 public:
  CrossValidation(const Context& context, const SeldomProblem& problem, std::size_t members,
                  evaluate::Units units)
      : context_(context), problem_(problem), members_(members), units_(units) {}

  // The root gets a comparison a fold, or in a panel one for each of its parts.
  std::vector<Comparison> run(std::span<const Fold> folds) const {
    // Enough folds at once to keep every core busy, but not all, since each holds the data.
    constexpr std::size_t jobs_a_rank = 200;
    const std::size_t wave =
        1 + jobs_a_rank * context_.world.size() / (members_ * (1 + problem_.data.lines.size()));
    std::vector<Comparison> comparisons;
    for (std::size_t first = 0; first < folds.size(); first += wave) {
      const auto on_progress = [&](std::size_t done) {
        context_.log.progress({"members", first * members_ + done, folds.size() * members_});
      };
      for (std::vector<Comparison>& parts :
           run_together(folds.subspan(first, std::min(wave, folds.size() - first)), on_progress)) {
        std::ranges::move(parts, std::back_inserter(comparisons));
      }
    }
    return comparisons;
  }

 private:
  std::vector<std::vector<Comparison>> run_together(std::span<const Fold> folds,
                                                    const auto& on_progress) const {
    std::vector<evaluate::Split> splits;
    std::vector<seldom::Training> trainings;
    for (const Fold& fold : folds) {
      splits.push_back(split(problem_.data, fold));
      trainings.emplace_back(splits.back().training, problem_.settings);
    }
    const auto train = [&](std::size_t job) {
      const seldom::Training& training = trainings[job / members_];
      return training.train(training.sample(job % members_));
    };
    const std::vector<seldom::Member> trained = context_.world.broadcast(
        cluster::map(context_.world, folds.size() * members_, train, on_progress));
    return cluster::map(context_.world, folds.size(), [&](std::size_t f) {
      const auto own = std::span(trained).subspan(f * members_, members_);
      return compare_lines(seldom::blended_lines(trainings[f].ensemble({own.begin(), own.end()})),
                           splits[f].test, units_);
    });
  }

  const Context& context_;
  const SeldomProblem& problem_;
  std::size_t members_;
  evaluate::Units units_;
};

std::string format_validation(std::span<const Fold> folds, std::span<const Comparison> comparisons,
                              std::span<const std::string> signals, char separator) {
  std::vector<std::string> names;
  for (const Fold& fold : folds) {
    if (fold.parts.empty()) names.push_back(fold.name);
    names.append_range(fold.parts);
  }
  data::TableWriter table(separator);
  end_with_names(table.cell("left_out").cell("signal"));
  // The totals first, for the reader who stops early.
  end_with_values(table.cell("all").cell("all"), score_prediction(comparisons));
  for (std::size_t f = 0; f < names.size(); ++f) {
    end_with_values(table.cell(names[f]).cell("all"), score_prediction(comparisons.subspan(f, 1)));
  }
  for (std::size_t s = 0; s < signals.size(); ++s) {
    end_with_values(table.cell("all").cell(signals[s]), score_prediction(comparisons, s));
    for (std::size_t f = 0; f < names.size(); ++f) {
      end_with_values(table.cell(names[f]).cell(signals[s]),
                      score_prediction(comparisons.subspan(f, 1), s));
    }
  }
  return table.text();
}

void log_verdict(Log& log, const evaluate::PredictionScore& score, evaluate::Units units) {
  log.info("RMSE in {}: ensemble {:.3g}, plain mean {:.3g}, control {:.3g}, additive {:.3g}",
           units == evaluate::Units::log2 ? "log2" : "the data's units", score.rmse,
           score.plain_mean_rmse, score.control_rmse, score.additive_rmse);
  if (score.best_baseline_rmse() > 0) {
    log.info("The ensemble's error is {:.2f} of the best baseline's",
             score.rmse / score.best_baseline_rmse());
  }
  log.info("The 95% band covers {:.0f}% of {} left out", 100 * score.band.coverage,
           data::counted(score.readings, "reading"));
  if (score.rmse >= score.best_baseline_rmse()) {
    log.warn("On these data the ensemble predicts no better than a plain baseline");
  }
}

}  // namespace

std::vector<Fold> choose_folds(Log& log, const data::Dataset& data,
                               std::span<const std::string> nodes, const ValidateOptions& options,
                               std::string_view refit_size) {
  if (options.folds && options.leave_out != LeaveOut::combinations &&
      options.leave_out != LeaveOut::doses) {
    throw InputError("--folds is for --leave-out combinations or doses");
  }
  const std::optional<LeaveOut> unit = options.leave_out;
  evaluate::Folds folds = folds_of(data, unit.value_or(LeaveOut::inhibitor), nodes, options.folds);
  if (!unit && folds.usable.empty()) {
    log.info("No inhibitor can be left out, so experiments are");
    folds = folds_of(data, LeaveOut::experiment, nodes);
  }
  if (const std::string& line = options.inputs.data.options.cell_line; data.is_panel()) {
    folds.usable =
        by_line(std::move(folds.usable), data,
                line.empty() ? std::nullopt : std::optional(seldom::line_named(data, line)));
  }
  if (folds.usable.empty()) {
    throw InputError("nothing can be left out: that takes {}", needs_of(unit));
  }
  if (!folds.unusable.empty()) {
    log.warn("Never left out, as the other experiments cannot predict it: {}",
             data::listed(folds.unusable));
  }
  std::size_t left_out = 0;
  for (const Fold& fold : folds.usable) left_out += std::ranges::count(fold.is_held_out, true);
  log.info("{} of {} will predict {}", data::counted(folds.usable.size(), "refit"), refit_size,
           data::counted(left_out, "left-out experiment"));
  return folds.usable;
}

void run_validate(const Context& context, const ValidateOptions& options) {
  if (context.world.is_root()) options.out.check();
  SeldomInputs inputs = options.inputs;
  if (inputs.data.panel) inputs.data.options.cell_line.clear();  // it names the line to test
  const SeldomProblem problem = read_seldom_inputs(context, inputs);
  const seldom::Frame frame = seldom::make_frame(problem.data, problem.settings);
  const std::vector<Fold> folds = choose_folds(context.log, problem.data, frame.states, options,
                                               data::counted(options.members, "member"));
  const evaluate::Units units = options.units.value_or(
      frame.scale == seldom::ScaleChoice::log ? evaluate::Units::log2 : evaluate::Units::data);
  log_placement(context, ode::simd_target());

  const std::vector<Comparison> comparisons =
      CrossValidation(context, problem, options.members, units).run(folds);
  if (!context.world.is_root()) return;
  options.out.write(format_validation(folds, comparisons, problem.data.signals,
                                      table_separator(options.out.path)));
  log_verdict(context.log, score_prediction(comparisons), units);
}

}  // namespace sigweave::workflows
