#include "workflows/members.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "cluster/queue.hpp"
#include "data/network_io.hpp"
#include "data/reshape.hpp"
#include "data/text.hpp"
#include "evaluate/bootstrap.hpp"
#include "evaluate/comparison.hpp"
#include "evaluate/network_score.hpp"
#include "seldom/network.hpp"
#include "store/seldom.hpp"
#include "workflows/folder.hpp"
#include "workflows/open_run.hpp"
#include "workflows/score_tables.hpp"
#include "workflows/test_set.hpp"

namespace sigweave::workflows {
namespace {

using data::rounded;

struct Scores {
  double rmse = missing;
  double aupr = missing;
};

// Scores any choice of a run's members.
class Judge {
 public:
  Judge(const seldom::Ensemble& ensemble, data::Dataset test, bool log2,
        std::optional<data::Network> truth)
      : ensemble_(ensemble),
        test_(log2 ? evaluate::in_log2(std::move(test)) : std::move(test)),
        measured_(evaluate::readings(test_)),
        log2_(log2),
        truth_(std::move(truth)) {
    const seldom::Plan plan = seldom::plan_of(test_);
    runs_ = seldom::map_on_threads(ensemble.members.size(), [&](std::size_t m) {
      return seldom::simulate(ensemble, ensemble.members[m], plan);
    });
  }

  Scores operator()(std::span<const std::size_t> chosen) const {
    Scores scores{evaluate::rmse(predict(chosen).flat(), measured_.flat())};
    if (truth_) {
      seldom::Ensemble part = ensemble_.without_members();
      for (const std::size_t m : chosen) part.members.push_back(ensemble_.members[m]);
      scores.aupr = evaluate::score_network(seldom::infer_network(part), *truth_).aupr;
    }
    return scores;
  }

 private:
  Matrix predict(std::span<const std::size_t> chosen) const {
    Matrix medians(runs_.front().rows(), runs_.front().columns());
    std::vector<double> values(chosen.size());
    for (std::size_t row = 0; row < medians.rows(); ++row) {
      for (std::size_t s = 0; s < medians.columns(); ++s) {
        std::ranges::transform(chosen, values.begin(),
                               [&](std::size_t m) { return runs_[m](row, s); });
        medians(row, s) = ensemble_.frame.scales[s].to_data(median(values));
      }
    }
    const data::Dataset predicted = data::with_values(shape_, medians);
    return evaluate::matching(log2_ ? evaluate::in_log2(predicted) : predicted, test_);
  }

  const seldom::Ensemble& ensemble_;
  data::Dataset test_;
  data::Dataset shape_ = data::with_replicates_averaged(test_);
  Matrix measured_;
  bool log2_;
  std::optional<data::Network> truth_;
  std::vector<Matrix> runs_;
};

std::vector<double> column_of(const std::vector<Scores>& rows, double Scores::*score) {
  std::vector<double> values(rows.size());
  std::ranges::transform(rows, values.begin(), score);
  return values;
}

std::string format_members(const seldom::Ensemble& ensemble, const std::vector<Scores>& scores) {
  data::TableWriter table('\t');
  table.row("member", "training_rmse", "aic", "edges", "unreduced_training_rmse", "unreduced_edges",
            "rmse", "aupr");
  for (std::size_t m = 0; m < scores.size(); ++m) {
    const seldom::Member& member = ensemble.members[m];
    table.row(member.index, rounded(member.rmse), rounded(member.aic), member.model.edge_count(),
              rounded(member.unreduced_rmse), member.unreduced_edges, rounded(scores[m].rmse),
              rounded(scores[m].aupr));
  }
  return table.text();
}

std::string format_sizes(const Context& context, const Judge& judge, std::size_t members,
                         std::size_t resamples) {
  data::TableWriter table('\t');
  table.row("size", "rmse", "rmse_sd", "aupr", "aupr_sd");
  for (const std::size_t size : evaluate::ensemble_sizes(members)) {
    const std::vector<Scores> scores = cluster::map(
        context.world, resamples,
        [&](std::size_t round) { return judge(evaluate::resample(members, size, round)); });
    table.cell(size);
    for (const auto score : {&Scores::rmse, &Scores::aupr}) {
      const std::vector<double> values = column_of(scores, score);
      table.cell(rounded(mean(values))).cell(rounded(std::sqrt(variance(values))));
    }
    table.end_row();
  }
  return table.text();
}

}  // namespace

void write_member_analysis(const Context& context, const MembersOptions& options) {
  check_folder(options.out, {"members.tsv", "sizes.tsv", "summary.tsv"});
  const seldom::Ensemble ensemble =
      store::read_ensemble(open_run(context.log, options.run), options.cell_line);
  const Judge judge(
      ensemble,
      options.test.empty() ? ensemble.data
                           : load_test_set(context.log, options.test, options.facts, ensemble),
      options.log2,
      options.truth.empty() ? std::nullopt : std::optional(data::read_network(options.truth)));

  std::vector<std::size_t> all(ensemble.members.size());
  std::iota(all.begin(), all.end(), 0);
  const Scores whole = judge(all);
  const std::vector<Scores> each = cluster::map(context.world, all.size(), [&](std::size_t m) {
    return judge(std::span(all).subspan(m, 1));
  });
  const Scores best = each[std::ranges::min_element(ensemble.members, {}, &seldom::Member::rmse) -
                           ensemble.members.begin()];
  const Figures summary{{"ensemble_median_rmse", whole.rmse},
                        {"best_fitting_member_rmse", best.rmse},
                        {"typical_member_rmse", median(column_of(each, &Scores::rmse))},
                        {"ensemble_aupr", whole.aupr},
                        {"best_fitting_member_aupr", best.aupr},
                        {"typical_member_aupr", median(column_of(each, &Scores::aupr))}};
  write_folder(options.out,
               {{"members.tsv", format_members(ensemble, each)},
                {"sizes.tsv", format_sizes(context, judge, all.size(), options.resamples)},
                {"summary.tsv", format_figures(summary)}});
}

}  // namespace sigweave::workflows
