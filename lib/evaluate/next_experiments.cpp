#include "evaluate/next_experiments.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/panel.hpp"
#include "data/proteins.hpp"
#include "data/reshape.hpp"
#include "data/treatments.hpp"

namespace sigweave::evaluate {
namespace {

// Our row-major table, seen as its transpose.
template <class T>
Eigen::Map<const Eigen::MatrixX<T>> transposed(const Array2<T>& table) {
  return {table.flat().data(), static_cast<Eigen::Index>(table.columns()),
          static_cast<Eigen::Index>(table.rows())};
}

double half_log2_determinant(const Eigen::MatrixXd& positive) {
  return positive.llt().matrixLLT().diagonal().array().log().sum() / std::numbers::ln2;
}

/// As is a condition that only other lines of a panel have.
bool is_blank(const data::Experiment& experiment) {
  const std::vector<data::Sample>& samples = experiment.samples;
  return samples.size() == 1 && !samples[0].values.empty() &&
         std::ranges::all_of(samples[0].values, is_missing);
}

}  // namespace

data::Dataset untried_experiments(const data::Dataset& data, std::span<const std::string> nodes,
                                  std::vector<double> times, bool pairs) {
  data::Dataset untried{data.cell_line, data.treatments, data.signals};
  std::vector<std::pair<std::size_t, double>> drugs;  // a treatment, and its full dose
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    if (!data.treatments[t].is_stimulus() && data.highest_dose(t) > 0)
      drugs.emplace_back(t, data.highest_dose(t));
  }
  for (data::Treatment& inhibitor : data::protein_inhibitors(data, nodes)) {
    const auto is_alike = [&](const data::Treatment& own) {
      const bool is_tried =
          own.is_inhibitor() && data.highest_dose(&own - data.treatments.data()) > 0;
      return own.name == inhibitor.name || (is_tried && same_targets(own, inhibitor));
    };
    if (std::ranges::any_of(data.treatments, is_alike)) continue;
    drugs.emplace_back(untried.treatments.size(), 1);
    untried.treatments.push_back(std::move(inhibitor));
  }

  untried.lines = data.lines;
  std::vector<std::set<std::vector<double>>> tried(data::lines_of(data).size());
  for (const data::Experiment& experiment : data.experiments) {
    if (is_blank(experiment)) continue;
    std::vector<double> doses = experiment.doses;
    doses.resize(untried.treatments.size());
    tried[experiment.line].insert(std::move(doses));
  }
  std::vector<data::Sample> samples;
  samples.reserve(times.size());
  std::ranges::sort(times);
  for (const double time : times) samples.push_back({time});
  const auto offer = [&](const std::vector<double>& doses) {
    for (std::size_t l = 0; l < tried.size(); ++l) {
      if (!tried[l].contains(doses))
        untried.experiments.push_back({.doses = doses, .samples = samples, .line = l});
    }
    if (untried.experiments.size() > candidate_limit)
      throw InputError(
          "the untried experiments are over the limit of {}; name fewer with --candidates",
          candidate_limit);
  };
  for (std::vector<double> doses : data::stimulus_combinations(data)) {
    doses.resize(untried.treatments.size());
    offer(doses);
    for (std::size_t a = 0; a < drugs.size(); ++a) {
      std::vector<double> single = doses;
      single[drugs[a].first] = drugs[a].second;
      offer(single);
      for (std::size_t b = 0; pairs && b < a; ++b) {
        single[drugs[b].first] = drugs[b].second;
        offer(single);
        single[drugs[b].first] = 0;
      }
    }
  }
  std::ranges::stable_sort(untried.experiments, {}, &data::Experiment::line);
  return untried;
}

Matrix disagreement(const Array2<float>& predictions) {
  const auto members = static_cast<Eigen::Index>(predictions.rows());
  Eigen::MatrixXf deviations = transposed(predictions);
  const Eigen::VectorXf centre = deviations.rowwise().mean();
  deviations.colwise() -= centre;
  for (Eigen::Index reading = 0; reading < centre.size(); ++reading) {
    if (!std::isfinite(centre[reading])) deviations.row(reading).setZero();
  }
  Eigen::MatrixXf lower = Eigen::MatrixXf::Zero(members, members);
  lower.selfadjointView<Eigen::Lower>().rankUpdate(deviations.transpose());
  Matrix products(members, members);
  Eigen::Map<Eigen::MatrixXd>(products.flat().data(), members, members) =
      Eigen::MatrixXf(lower.selfadjointView<Eigen::Lower>()).cast<double>() /
      std::max<double>(members - 1, 1);
  return products;
}

std::vector<Suggestion> rank_experiments(std::span<const Matrix> disagreements, std::size_t batch) {
  if (disagreements.empty()) return {};
  const auto members =
      static_cast<Eigen::Index>(std::ranges::max_element(disagreements, {}, &Matrix::rows)->rows());
  Eigen::MatrixXd known = Eigen::MatrixXd::Identity(members, members);
  double bits = 0;
  const auto added_by = [&](std::size_t c) {
    return half_log2_determinant(known + transposed(disagreements[c])) - bits;
  };
  std::vector<Suggestion> ranking;
  for (std::size_t c = 0; c < disagreements.size(); ++c) {
    if (disagreements[c].rows() == 0) continue;
    const double information = added_by(c);
    ranking.push_back({c, information, information});
  }

  auto next = ranking.begin();
  for (; next != ranking.end() && batch > 0; ++next, --batch) {
    // What a candidate adds only falls as the batch grows, so only the leader needs updating.
    for (bool is_settled = false; !is_settled;) {
      std::iter_swap(next, std::ranges::max_element(next, ranking.end(), {}, &Suggestion::added));
      const double stale = std::exchange(next->added, added_by(next->candidate));
      is_settled = !(next->added < stale);
    }
    known += transposed(disagreements[next->candidate]);
    bits += next->added;
  }
  std::ranges::stable_sort(next, ranking.end(), std::greater{}, &Suggestion::information);
  for (; next != ranking.end(); ++next) next->added = missing;
  for (std::size_t c = 0; c < disagreements.size(); ++c) {
    if (disagreements[c].rows() == 0) ranking.push_back({c, missing, missing});
  }
  return ranking;
}

}  // namespace sigweave::evaluate
