#include "workflows/members.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "cluster/queue.hpp"
#include "data/network_io.hpp"
#include "data/text.hpp"
#include "evaluate/bootstrap.hpp"
#include "seldom/judge.hpp"
#include "store/seldom.hpp"
#include "workflows/folder.hpp"
#include "workflows/open_run.hpp"
#include "workflows/score_tables.hpp"
#include "workflows/test_set.hpp"

namespace sigweave::workflows {
namespace {

using data::rounded;
using seldom::Judge;
using Scores = seldom::MemberScores;

std::vector<double> column_of(const std::vector<Scores>& rows, double Scores::* score) {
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
