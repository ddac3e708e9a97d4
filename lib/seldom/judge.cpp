#include "seldom/judge.hpp"

#include <algorithm>
#include <utility>

#include "data/reshape.hpp"
#include "evaluate/comparison.hpp"
#include "evaluate/error.hpp"
#include "evaluate/network_score.hpp"
#include "seldom/trajectories.hpp"

namespace sigweave::seldom {

Judge::Judge(const Ensemble& ensemble, data::Dataset test, bool log2,
             std::optional<data::Network> truth)
    : ensemble_(ensemble),
      test_(log2 ? evaluate::in_log2(std::move(test)) : std::move(test)),
      shape_(data::with_replicates_averaged(test_)),
      measured_(evaluate::readings(test_)),
      log2_(log2),
      truth_(std::move(truth)) {
  if (truth_) inference_.emplace(ensemble);
  const Plan plan = plan_of(test_);
  runs_ = map_on_threads(ensemble.members.size(), [&](std::size_t m) {
    return simulate(ensemble, ensemble.members[m], plan);
  });
}

MemberScores Judge::operator()(std::span<const std::size_t> chosen) const {
  MemberScores scores{evaluate::rmse(predict(chosen).flat(), measured_.flat())};
  if (truth_ && inference_)
    scores.aupr = evaluate::score_network(inference_->of_part(chosen), *truth_).aupr;
  return scores;
}

Matrix Judge::predict(std::span<const std::size_t> chosen) const {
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

}  // namespace sigweave::seldom
