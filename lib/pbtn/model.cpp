#include "pbtn/model.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

#include "base/statistics.hpp"

namespace sigweave::pbtn {
namespace {

/// A receptor is off at one step in 160,000.
constexpr double receptor_logit = 12;

Array2<Model::Centre> prior_centres(const Problem& problem, const data::Network& known,
                                    double strongest) {
  Array2<Model::Centre> centres(problem.targets(), problem.nodes.size());
  double surest = 0;
  for (const data::Edge& edge : known.edges) surest = std::max(surest, edge.score);
  for (const data::Edge& edge : known.edges) {
    const auto source = data::index_of(problem.nodes, edge.source);
    const auto target = data::index_of(problem.nodes, edge.target);
    if (!source || !target || *target >= centres.rows() || edge.score <= 0) continue;
    centres(*target, *source) = {
        .mean = (edge.sign < 0 ? -strongest : strongest) * edge.score / surest,
        .either_sign = edge.sign == 0};
  }
  return centres;
}

// Every proposal needs the prior, so the usual exponents get short cuts.
double power(double x, double exponent) {
  if (exponent == 0.5) return std::sqrt(x);
  if (exponent == 1) return x;
  return exponent == 2 ? x * x : std::pow(x, exponent);
}

double balance(std::span<const Array2<Reading>> readings, std::size_t node) {
  double sum = 0;
  for (const Array2<Reading>& table : readings) {
    for (const Reading reading : table.row(node)) sum += reading;
  }
  return sum;
}

/// The binomial's, for 1 to n steps, with the largest at 0.
std::vector<double> log_binomial(int n, double p) {
  std::vector<double> logs{0};
  for (int k = 2; k <= n; ++k) logs.push_back(logs.back() + logit(p) + std::log((n - k + 1.0) / k));
  const double most = std::ranges::max(logs);
  for (double& value : logs) value -= most;
  return logs;
}

/// `size` with this chance, and otherwise its negative. A branch here could not be predicted.
double with_sign(double size, double positive, Dice& dice) {
  return std::copysign(size, positive - dice.uniform());
}

}  // namespace

Model::Model(Problem problem, const ModelOptions& options, const data::Network& known)
    : problem_(std::move(problem)),
      pooled_(pool_replicates(problem_)),
      layout_(Layout::of(problem_)),
      options_(options),
      centres_(prior_centres(problem_, known, options.prior_weight)),
      width_(options.s.value_or(0.7 * std::min(1.0, std::pow(7.0 / layout_.nodes, 2.0 / 3)))),
      edge_rate_(1 / (options.q * std::pow(width_, options.q))),
      log_edge_scale_(std::log(edge_rate_) / options.q -
                      std::log(2 * std::tgamma(1 + 1 / options.q))),
      log_sign_shares_{std::log(1 - options.activating), std::log(options.activating)},
      constitutive_odds_(logit(options.constitutive)),
      log_priors_of_steps_(log_binomial(options.steps_n, options.steps_p)),
      receptor_basal_(static_cast<float>(receptor_logit / options.gamma)) {
  for (std::size_t i = 0; i < layout_.targets; ++i) {
    const std::span readings(problem_.readings);
    receptor_shares_.push_back(balance(readings, i) < 0 ? 0 : options.receptor_share);
    start_balances_.push_back(balance(readings.first(1), i));
  }
}

double Model::log_density_at(double distance) const {
  return log_edge_scale_ - edge_rate_ * power(std::abs(distance), options_.q);
}

double Model::log_prior_of_unknown_edge(double weight) const {
  return log_density_at(weight) + log_sign_shares_[weight > 0 ? 1 : 0] + std::numbers::ln2;
}

double Model::log_prior_of_weight(std::size_t source, std::size_t target, double weight) const {
  if (source == layout_.nodes) {
    const double size = std::abs(weight);
    return (options_.basal_shape - 1) * std::log(size) - options_.basal_rate * size +
           (weight > 0 ? constitutive_odds_ : 0);
  }
  const auto [mean, either_sign] = centres_(target, source);
  if (mean == 0) return log_prior_of_unknown_edge(weight);
  if (!either_sign) return log_density_at(weight - mean);
  const double up = log_density_at(weight - mean) + log_sign_shares_[1];
  const double down = log_density_at(weight + mean) + log_sign_shares_[0];
  return std::max(up, down) + std::log1p(std::exp(-std::abs(up - down)));
}

double Model::draw_weight(std::size_t source, std::size_t target, Dice& dice) const {
  if (source == layout_.nodes) {
    return with_sign(dice.gamma(options_.basal_shape) / options_.basal_rate, options_.constitutive,
                     dice);
  }
  const double q = options_.q;
  auto [mean, either_sign] = centres_(target, source);
  if (either_sign) mean = with_sign(mean, options_.activating, dice);
  const double size = width_ * power(q * dice.gamma(1 / q), 1 / q);
  return mean + with_sign(size, mean == 0 ? options_.activating : 0.5, dice);
}

// |w - mu|^q / (q s^q) has a gamma law of shape 1 / q.
double Model::prior_beyond(std::size_t source, std::size_t target, double delta, int sign) const {
  const auto further = [&](double distance) {
    return boost::math::gamma_q(1 / options_.q, edge_rate_ * power(distance, options_.q));
  };
  const auto around = [&](double mean) {
    const double half = further(std::abs(delta - mean)) / 2;
    return mean < delta ? half : 1 - half;
  };
  const auto [mean, either_sign] = centres_(target, source);
  const double own_side = sign > 0 ? options_.activating : 1 - options_.activating;
  if (mean == 0) return own_side * further(delta);
  return either_sign ? std::lerp(around(-mean), around(mean), own_side) : around(sign * mean);
}

double Model::log_prior_of_steps(int steps) const {
  return steps < 1 || steps > options_.steps_n ? impossible : log_priors_of_steps_[steps - 1];
}

int Model::draw_steps(Random& random) const {
  std::vector<double> odds = log_priors_of_steps_;
  for (double& value : odds) value = std::exp(value);
  return 1 + static_cast<int>(random.weighted(odds));
}

// The share of first readings that are on, kept off 0 and 1 so that no reading is impossible.
double Model::fixed_start(std::size_t target) const {
  if (problem_.kinds[target] == NodeKind::hidden) return 0;
  const std::span readings = problem_.readings[0].row(target);
  const auto on = static_cast<double>(std::ranges::count_if(readings, says_on));
  const auto off = static_cast<double>(std::ranges::count_if(readings, says_off));
  return (on + 0.01) / (on + off + 0.02);
}

std::vector<float> Model::receptor_row(std::size_t target) const {
  std::vector<float> row(layout_.row_size());
  row[layout_.basal(0)] = receptor_basal_;
  row[layout_.start(0)] = options_.learn_start ? 1 : fixed_start(target);
  return row;
}

std::vector<float> Model::draw_row(std::size_t target, Dice& dice) const {
  std::vector<float> row(layout_.row_size());
  for (std::size_t j = 0; j <= layout_.nodes; ++j) {
    if (j != target || options_.self_edges) row[j] = draw_weight(j, target, dice);
  }
  // Jeffreys's prior, which is uniform in the angle.
  const double angle = std::numbers::pi * dice.uniform();
  row[layout_.start(0)] = options_.learn_start ? square(std::sin(angle)) : fixed_start(target);
  return row;
}

Parameters Model::draw(Random& random) const {
  Parameters drawn(layout_.size());
  Dice dice(random);
  for (std::size_t i = 0; i < layout_.targets; ++i) {
    std::ranges::copy(random.chance(receptor_share(i)) ? receptor_row(i) : draw_row(i, dice),
                      &drawn[layout_.weight(0, i)]);
  }
  for (std::size_t k = 0; k < layout_.intervals; ++k) drawn[layout_.steps(k)] = draw_steps(random);
  drawn[layout_.misreading()] = options_.misreading.value_or(
      least_misreading * std::pow(most_misreading / least_misreading, random.uniform()));
  return drawn;
}

}  // namespace sigweave::pbtn
