// The sampler against answers known from elsewhere. Each comparison is also shown to fail when the
// acceptance ratio is wrong.

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/statistics.hpp"
#include "pbtn/circuit.hpp"
#include "pbtn/progress.hpp"
#include "pbtn/rewiring.hpp"
#include "simulate/boolean_network.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::pbtn;

namespace {

constexpr State off = State::off, on = State::on;

Problem blank_problem(std::size_t nodes, std::size_t series, std::size_t times) {
  Problem problem{.nodes = std::vector<std::string>(nodes, "node"),
                  .kinds = std::vector(nodes, NodeKind::measured),
                  .times = std::vector(times, 0.0),
                  .held = {nodes, series}};
  problem.readings.assign(times, {nodes, series});
  return problem;
}

/// Eq 3 by its definition: the sum over every path of one series. Readings count against a coin's.
double enumerate(const Model& model, const Parameters& parameters, std::size_t series,
                 std::size_t time = 0, int left = 1, unsigned before = 0) {
  const Problem& problem = model.problem();
  const Layout& layout = model.layout();
  if (left == 0) {
    if (time == layout.intervals) return 1;
    left = static_cast<int>(parameters[layout.steps(time++)]);
  }
  double sum = 0;
  for (unsigned state = 0; state < 1U << layout.nodes; ++state) {
    double term = 1;
    for (std::size_t i = 0; i < layout.nodes; ++i) {
      const State value = (state >> i & 1) != 0 ? on : off;
      if (problem.held(i, series) != State::free) {
        term *= value == problem.held(i, series) ? 1 : 0;
        continue;
      }
      double drive = parameters[layout.basal(i)];
      for (std::size_t j = 0; j < layout.nodes; ++j) {
        if ((before >> j & 1) != 0) drive += parameters[layout.weight(j, i)];
      }
      const double chance =
          time == 0 ? parameters[layout.start(i)] : logistic(model.options().gamma * drive);
      term *= value == on ? chance : 1 - chance;
      if (left > 1) continue;
      const double agrees = (1 + problem.readings[time](i, series) * int(value)) / 2;
      const double wrong = parameters[layout.misreading()];
      term *= (agrees * (1 - wrong) + (1 - agrees) * wrong) / 0.5;
    }
    if (term > 0) sum += term * enumerate(model, parameters, series, time, left - 1, state);
  }
  return sum;
}

double enumerate_all(const Model& model, const Parameters& parameters) {
  double product = 1;
  for (std::size_t k = 0; k < model.problem().series(); ++k) {
    product *= enumerate(model, parameters, k);
  }
  return product;
}

/// Three nodes and an input, with knock-downs, overexpression, and unclear and missing readings.
Model random_model(Random& random) {
  Problem problem = blank_problem(4, 3, 3);
  problem.kinds[3] = NodeKind::input;
  for (std::size_t k = 0; k < problem.series(); ++k) {
    for (std::size_t i = 0; i < 4; ++i) {
      if (i == 3 || random.chance(0.2)) problem.held(i, k) = random.chance(0.5) ? on : off;
      for (Array2<Reading>& readings : problem.readings) {
        if (problem.held(i, k) == State::free) readings(i, k) = (int(random.below(5)) - 2) / 2.0F;
      }
    }
  }
  return {problem, {.q = 2, .s = 1, .basal_shape = 3, .steps_n = 2, .steps_p = 0.6}};
}

double fit_of(Likelihood& likelihood, const Parameters& parameters, Random& random) {
  likelihood.begin(parameters, random);
  return likelihood.save().fit;
}

/// Passes every call on, but reports a wrong ratio.
class Broken final : public Likelihood {
 public:
  explicit Broken(std::unique_ptr<Likelihood> inner, double error = 1)
      : inner_(std::move(inner)), error_(error) {}
  double propose(std::span<const Change> changes, Random& random) override {
    return inner_->propose(changes, random) + error_;
  }
  double propose_retiming(std::span<const Change> changes, Random& random) override {
    return inner_->propose_retiming(changes, random) + error_;
  }
  void begin(Parameters p, Random& random) override { inner_->begin(std::move(p), random); }
  void restore(const Chain& chain) override { inner_->restore(chain); }
  Chain save() const override { return inner_->save(); }
  const Parameters& parameters() const override { return inner_->parameters(); }
  void set_heat(double heat) override { inner_->set_heat(heat); }
  double fit_at(double heat) const override { return inner_->fit_at(heat); }
  void focus(std::size_t target) override { inner_->focus(target); }
  void release(Random& random) override { inner_->release(random); }
  void accept() override { inner_->accept(); }
  void renew(Random& random) override { inner_->renew(random); }

 private:
  std::unique_ptr<Likelihood> inner_;
  double error_;
};

enum class Ratio { right, broken };

Posterior run(const Model& model, const Settings& settings, Ratio ratio = Ratio::right) {
  const MakeLikelihood make = likelihood_maker(model, settings);
  if (ratio == Ratio::right) return sample_posterior(model, settings, make);
  return sample_posterior(model, settings, [&] { return std::make_unique<Broken>(make()); });
}

/// A run of fixed length in which chains exchange at every generation.
Settings busy_settings(std::uint64_t generations, std::size_t sweeps) {
  return {.population = {.chains = 4, .sweeps = sweeps, .crossover = 1, .migration = 1},
          .stop = {.rhat = 1, .generations = generations}};
}

template <class Term>
double expectation(const Posterior& posterior, std::size_t parameter, Term term) {
  const Matrix trace = posterior.draws.trace(parameter);
  double sum = 0;
  for (const double value : trace.flat()) sum += term(value);
  return sum / static_cast<double>(trace.flat().size());
}

}  // namespace

TEST_CASE("the exact likelihood equals the sum over all paths", "[kernel]") {
  Random random(1);
  for (int trial = 0; trial < 30; ++trial) {
    const Model model = random_model(random);
    const Parameters parameters = model.draw(random);
    CHECK(fit_of(*exact_likelihood(model), parameters, random) ==
          Approx(std::log(enumerate_all(model, parameters))).margin(1e-4));
  }
}

TEST_CASE("the simulated likelihood is unbiased", "[kernel]") {
  Random random(2);
  for (int trial = 0; trial < 5; ++trial) {
    const Model model = random_model(random);
    const Parameters parameters = model.draw(random);
    const auto likelihood = particle_likelihood(model, 24);
    std::vector<double> estimates(4000);
    for (double& estimate : estimates) estimate = std::exp(fit_of(*likelihood, parameters, random));
    CHECK(std::abs(mean(estimates) - enumerate_all(model, parameters)) <
          4 * std::sqrt(variance(estimates) / 4000) + 1e-5 * mean(estimates));
    CHECK(std::ranges::min(estimates) > 0);
  }
}

TEST_CASE("a circuit follows eq 1, whatever the number of nodes and series", "[kernel]") {
  const std::size_t nodes = GENERATE(2, 3, 7, 18, 19, 50), series = nodes + 14;
  Random random(8);
  Problem problem = blank_problem(nodes, series, 2);
  problem.kinds.back() = NodeKind::input;
  for (std::size_t k = 0; k < series; ++k) {
    problem.held(nodes - 1, k) = random.chance(0.5) ? on : off;
    for (std::size_t i = 0; i + 1 < nodes; ++i) problem.readings[1](i, k) = random.uniform(-1, 1);
  }
  const Model model(problem, {});
  const Layout& layout = model.layout();
  const Lanes lanes(problem, model.options().gamma);
  const Parameters parameters = model.draw(random);
  const std::size_t steps = layout.steps_to(1, parameters), layer = layout.targets * lanes.count();
  Noise noise{Aligned<kernel::Fixed>(layer), Aligned<kernel::Fixed>(steps * layer)};
  for (auto& layers : noise) {
    for (kernel::Fixed& threshold : layers) threshold = kernel::to_fixed(random.uniform(-6, 6));
  }
  constexpr float trust = 0.9F;
  Circuit circuit(lanes);
  circuit.set(model.draw(random), trust);
  circuit.set(parameters, trust);
  Outcome outcome(lanes);
  circuit.run(noise, outcome);
  LaneTable path = lanes.states();
  circuit.unpack(outcome, path);

  // A rounded weight is off by half a unit at most.
  const double slack = (nodes + 1) / 2.0 / kernel::fixed_unit;
  std::size_t wrong_states = 0;
  for (std::size_t k = 0; k < series; ++k) {
    CHECK(path(steps, nodes - 1)[k] == (problem.held(nodes - 1, k) == on ? 1 : 0));
    double fit = 0;
    for (std::size_t t = 1; t <= steps; ++t) {
      for (std::size_t i = 0; i < layout.targets; ++i) {
        double drive = 0;
        for (std::size_t j = 0; j <= nodes; ++j) {
          drive += model.options().gamma * parameters[layout.weight(j, i)] * path(t - 1, j)[k];
        }
        const double margin =
            drive - kernel::from_fixed(noise[1][(steps - t) * layer + i * lanes.count() + k]);
        if (std::abs(margin) > slack && (margin > 0) != (path(t, i)[k] > 0)) ++wrong_states;
        if (t == steps)
          fit += std::log(1 + trust * problem.readings[1](i, k) * (2 * logistic(drive) - 1));
      }
    }
    CHECK(outcome.log_weights(1, 0)[k] == Approx(fit).margin(slack));
  }
  CHECK(wrong_states == 0);
}

TEST_CASE("a chain with a path visits two basal weights by their likelihoods", "[kernel]") {
  // With the path summed out; replayed; and replayed with renewals alone to move it.
  const auto [focused, renewed] =
      GENERATE(std::pair(true, false), std::pair(false, false), std::pair(false, true));
  Random random(3);
  double clearest = 0;
  for (int trial = 0; trial < 3; ++trial) {
    const Model model = random_model(random);
    const std::size_t basal = model.layout().basal(0);
    const auto likelihood = path_likelihood(model);
    likelihood->begin(model.draw(random), random);
    const auto likelihood_at = [&](float weight) {
      Parameters parameters = likelihood->parameters();
      parameters[basal] = weight;
      return enumerate_all(model, parameters);
    };
    const float first = likelihood->parameters()[basal], second = first > 0 ? first - 1 : first + 1;
    const double share = likelihood_at(first) / (likelihood_at(first) + likelihood_at(second));
    const auto at_first = [&] { return likelihood->parameters()[basal] == first; };
    const auto try_other = [&] {
      const Change change{basal, at_first() ? second : first};
      if (random.chance(std::exp(likelihood->propose({&change, 1}, random)))) likelihood->accept();
    };
    constexpr int sweeps = 4000;
    double visits = 0;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      if (renewed) likelihood->renew(random);
      for (std::size_t target = 0; !renewed && target < model.layout().targets; ++target) {
        likelihood->focus(target);
        if (focused && target == 0) try_other();
        likelihood->release(random);
      }
      if (!focused) try_other();
      visits += at_first() ? 1 : 0;
    }
    CHECK(visits / sweeps == Approx(share).margin(0.04));
    clearest = std::max(clearest, std::abs(share - 0.5));
  }
  CHECK(clearest > 0.15);
}

TEST_CASE("a chain with a path visits two timings by their likelihoods", "[kernel]") {
  struct Timings {
    std::array<float, 2> first, second;
    float basal_fall;
  };
  const Timings timings =
      GENERATE(Timings{{1, 1}, {2, 1}, 1}, Timings{{1, 1}, {1, 3}, 0}, Timings{{1, 3}, {3, 1}, 0});
  const auto propose = GENERATE(as<decltype(&Likelihood::propose)>(), &Likelihood::propose,
                                &Likelihood::propose_retiming);
  Random random(5);
  double clearest = 0;
  for (int trial = 0; trial < 6 || (clearest <= 0.1 && trial < 100); ++trial) {
    const Model model = random_model(random);
    const Layout& layout = model.layout();
    std::array<Parameters, 2> ends;
    ends.fill(model.draw(random));
    for (std::size_t i = 0; i < layout.targets; ++i) {
      for (std::size_t j = 0; j < layout.nodes; ++j) ends[0][layout.weight(j, i)] *= 3;
    }
    ends[1] = ends[0];
    std::ranges::copy(timings.first, &ends[0][layout.steps(0)]);
    std::ranges::copy(timings.second, &ends[1][layout.steps(0)]);
    ends[1][layout.basal(0)] -= timings.basal_fall;
    const double share = 1 / (1 + enumerate_all(model, ends[1]) / enumerate_all(model, ends[0]));
    if (trial >= 6 && std::abs(share - 0.5) <= 0.1) continue;

    const auto likelihood = path_likelihood(model);
    likelihood->begin(ends[0], random);
    constexpr int sweeps = 12000;
    double visits = 0;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      likelihood->focus(sweep % layout.targets);
      likelihood->release(random);
      const bool at_first = likelihood->parameters() == ends[0];
      std::vector<Change> changes;
      for (const std::size_t index : {layout.basal(0), layout.steps(0), layout.steps(1)}) {
        if (ends[0][index] == ends[1][index]) continue;
        changes.push_back({index, ends[at_first ? 1 : 0][index]});
      }
      const double log_ratio = std::invoke(propose, likelihood, changes, random);
      if (random.chance(std::exp(log_ratio))) likelihood->accept();
      visits += at_first ? 1 : 0;
    }
    CHECK(visits / sweeps == Approx(share).margin(0.03));
    clearest = std::max(clearest, std::abs(share - 0.5));
  }
  CHECK(clearest > 0.1);
}

TEST_CASE("rewiring alone keeps draws from the prior as they were", "[kernel]") {
  Problem problem = blank_problem(4, 1, 2);
  problem.nodes = {"A", "B", "C", "D"};
  problem.readings[0](0, 0) = 1;
  const Model model(problem, {.s = 1.2}, {.edges = {{"A", "B", 1, 0}, {"B", "C", 1, 1}}});
  const Layout& layout = model.layout();
  constexpr std::size_t measures = 7;
  // The counts of receptors, of strong edges by sign and of strong self-edges, of pairs of
  // strong edges in a row, and whether A has a positive basal weight, and a sure start.
  const auto measure = [&](const Parameters& parameters) {
    const auto weight = [&](std::size_t j, std::size_t i) {
      return parameters[layout.weight(j, i)];
    };
    std::array<double, measures> counts{model.is_receptor(parameters, 0) ? 1.0 : 0.0};
    counts[5] = parameters[layout.basal(0)] > 0 ? 1 : 0;
    counts[6] = parameters[layout.start(0)] > 0.95 ? 1 : 0;
    for (std::size_t edge = 0; edge < 16; ++edge) {
      const std::size_t j = edge / 4, i = edge % 4;
      if (std::abs(weight(j, i)) < 2) continue;
      ++counts[i == j ? 3 : weight(j, i) > 0 ? 1 : 2];
      for (std::size_t k = 0; k < 4; ++k) counts[4] += weight(i, k) > 2 ? 1 : 0;
    }
    return counts;
  };
  const auto largest_drift = [&](double bias) {
    Random random(7);
    Dice dice(random);
    Rewiring rewiring(model, 0, dice);
    constexpr std::size_t draws = 40000;
    Matrix drifts(measures, draws);
    for (std::size_t d = 0; d < draws; ++d) {
      Parameters now = model.draw(random);
      const auto before = measure(now);
      for (int k = 0; k < 40; ++k) {
        Parameters trial = now;
        const Shift shift = dice.chance(0.5) ? Shift::later : Shift::earlier;
        double log_ratio = shift == Shift::later ? bias : 0;
        if (k % 4 == 0) {
          constexpr std::array<float, 4> misses{0, 0, 9, 0};
          const std::vector<float> suspicion = rewiring.suspect(now, misses);
          log_ratio += rewiring.propose(trial, shift, suspicion);
          log_ratio += rewiring.log_chance_of_targets(rewiring.suspect(trial, misses)) -
                       rewiring.log_chance_of_targets(suspicion);
        } else {
          log_ratio += rewiring.propose(trial, shift);
        }
        if (log_ratio > -dice.exponential()) now = trial;
      }
      for (std::size_t m = 0; m < measures; ++m) drifts(m, d) = measure(now)[m] - before[m];
    }
    double largest = 0;
    for (std::size_t m = 0; m < measures; ++m) {
      const double error = std::sqrt(variance(drifts.row(m)) / draws);
      largest = std::max(largest, std::abs(mean(drifts.row(m))) / error);
    }
    return largest;
  };
  CHECK(largest_drift(0) < 3.5);
  CHECK(largest_drift(0.3) > 6);
}

TEST_CASE("with no data the samples follow the priors") {
  Problem problem = blank_problem(3, 2, 2);
  problem.nodes = {"A", "B", "C"};
  const auto [q, s] = GENERATE(std::pair(0.5, 0.4), std::pair(1.0, 1.0), std::pair(1.6, 0.7));
  Settings settings = busy_settings(1100, 8);
  settings.model = {.q = q,
                    .s = s,
                    .activating = 0.7,
                    .basal_shape = 8,
                    .constitutive = 0.2,
                    .receptor_share = 0,
                    .steps_n = 6};
  const Model model(problem, settings.model, {.edges = {{"A", "B", 1, -1}, {"B", "C", 1, 1}}});
  const Layout& layout = model.layout();

  const auto largest_error = [&, q = q, s = s](Ratio ratio) {
    const Posterior posterior = run(model, settings, ratio);
    const auto error = [&](std::size_t parameter, double expected, auto term) {
      return std::abs(expectation(posterior, parameter, term) / expected - 1);
    };
    const auto itself = [](double x) { return x; };
    const auto positive = [](double w) { return w > 0; };
    // |w - mu|^q / (q s^q) has a gamma law of shape 1 / q.
    const auto spread = [&](double mu) {
      return [=](double w) { return std::pow(std::abs(w - mu) / s, q); };
    };
    return std::max(
        {error(layout.weight(2, 0), 1, spread(0)), error(layout.weight(1, 1), 1, spread(0)),
         error(layout.weight(0, 1), 1, spread(-3)), error(layout.weight(1, 2), 1, spread(3)),
         error(layout.weight(2, 1), 0.7, positive),
         error(layout.basal(0), 8.0 / 4, [](double w) { return std::abs(w); }),
         error(layout.basal(1), 0.8, [](double w) { return w < 0; }),
         error(layout.start(2), 3.0 / 8, square),
         error(layout.steps(0), 6 * 0.3 / (1 - std::pow(0.7, 6)), itself),
         error(layout.misreading(), 0.49 / std::log(50), itself)});
  };
  CHECK(largest_error(Ratio::right) < 0.04);
  CHECK(largest_error(Ratio::broken) > 0.1);
}

TEST_CASE("a known edge without a sign is expected with either") {
  Problem problem = blank_problem(2, 1, 2);
  problem.nodes = {"A", "B"};
  Settings settings = busy_settings(800, 4);
  settings.model = {.q = 2, .s = 0.5, .activating = 0.7, .receptor_share = 0};
  const Model model(problem, settings.model, {.edges = {{"A", "B", 1, 0}}});
  const Marginal weight = run(model, settings).marginals[model.layout().weight(0, 1)];
  CHECK(weight.positive == Approx(0.7).margin(0.02));
  CHECK(weight.negative == Approx(0.3).margin(0.02));
  // Steps see only the density, and draws do without it.
  const auto density = [&](double w) { return std::exp(model.log_prior_of_weight(0, 1, w)); };
  CHECK(density(3) / density(-3) == Approx(0.7 / 0.3));
}

TEST_CASE("an edge is unknown just where the data leave its prior as it was") {
  // A follows the input R, and nothing is ever read of B.
  Problem problem = blank_problem(3, 16, 2);
  problem.nodes = {"A", "B", "R"};
  problem.kinds[2] = NodeKind::input;
  for (std::size_t k = 0; k < problem.series(); ++k) {
    problem.held(2, k) = k < 8 ? on : off;
    problem.held(1, k) = k % 2 == 0 ? off : State::free;
    problem.readings[0](0, k) = -1;
    problem.readings[1](0, k) = k < 8 ? 1 : -1;
  }
  const Settings settings{.stop = {.rhat = 1, .generations = 700}};
  const int sign = GENERATE(-1, 0, 1);
  const Model model(problem, settings.model, {.edges = {{"R", "B", 1, sign}}});
  for (const data::Edge& edge : network_of(run(model, settings)).edges) {
    INFO(edge.source << " -> " << edge.target);
    if (edge.target == "B") CHECK(edge.unknown);
    if (edge.source == "R" && edge.target == "A") CHECK_FALSE(edge.unknown);
  }

  Random random(6);
  Dice dice(random);
  for (const std::size_t source : {0, 2}) {
    double over = 0;
    for (int k = 0; k < 40000; ++k) over += model.draw_weight(source, 1, dice) < -1 ? 1 : 0;
    CHECK(model.prior_beyond(source, 1, 1, -1) == Approx(over / 40000).margin(0.008));
  }
}

TEST_CASE("an edge's evidence is its probability in a run without the prior") {
  // A leans a little towards its input.
  Problem problem = blank_problem(2, 8, 2);
  problem.nodes = {"A", "R"};
  problem.kinds[1] = NodeKind::input;
  for (std::size_t k = 0; k < problem.series(); ++k) {
    problem.held(1, k) = k < 4 ? on : off;
    problem.readings[0](0, k) = -1;
    problem.readings[1](0, k) = k < 2 ? 1 : -1;
  }
  const Settings settings{.stop = {.rhat = 1, .generations = 1100}};
  const auto belief = [&](const data::Network& known) {
    const Model model(problem, settings.model, known);
    return run(model, settings).beliefs[model.layout().weight(1, 0)];
  };
  const data::Belief alone = belief({}), helped = belief({.edges = {{"R", "A", 1, 1}}});
  CHECK((helped.in_prior && !alone.in_prior));
  CHECK(alone.evidence == alone.probability);
  CHECK(helped.probability > alone.probability + 0.2);
  CHECK(helped.evidence == Approx(alone.probability).margin(0.05));
}

TEST_CASE("with no data a node is a receptor as often as the prior says") {
  Settings settings = busy_settings(600, 2);
  settings.model.receptor_share = 0.3;
  const Model model(blank_problem(2, 1, 2), settings.model);
  const auto share = [&](Ratio ratio) {
    const std::vector<Record> records = run(model, settings, ratio).draws.records;
    const auto is_receptor = [&](const Record& r) { return model.is_receptor(r.parameters, 0); };
    return static_cast<double>(std::ranges::count_if(records, is_receptor)) / records.size();
  };
  CHECK(share(Ratio::right) == Approx(0.3).margin(0.02));
  CHECK(share(Ratio::broken) > 0.4);
}

TEST_CASE("on two nodes the samples match a posterior computed on a grid") {
  // Node 1 is an input. Node 0 has its weight, a self-edge, a basal weight and 1 to 3 steps.
  Problem problem = blank_problem(2, 10, 2);
  problem.kinds[1] = NodeKind::input;
  for (std::size_t k = 0; k < problem.series(); ++k) {
    problem.held(1, k) = k < 5 ? on : off;
    problem.readings[0](0, k) = k >= 7 ? 1 : -1;
    problem.readings[1](0, k) = k < 4 ? 1 : k > 7 ? 0.6F : -0.9F;
  }
  Settings settings = busy_settings(2500, 2);
  settings.model = {.q = 1,
                    .s = 1,
                    .activating = 0.5,
                    .basal_shape = 8,
                    .constitutive = 0,
                    .receptor_share = 0,
                    .steps_n = 3,
                    .steps_p = 0.5,
                    .misreading = 0.05,
                    .learn_start = false};
  const Model model(problem, settings.model);
  const Layout& layout = model.layout();
  const std::array free{layout.weight(0, 0), layout.weight(1, 0), layout.basal(0), layout.steps(0)};

  static const std::array<double, 4> expected = [&] {
    Random random(0);
    Parameters point = model.draw(random);
    std::array<double, 4> sums{};
    double total = 0;
    constexpr int side = 44, basal_side = 16;
    for (int cell = 0; cell < side * side * basal_side * 3; ++cell) {
      const float self = (cell % side - 12) / 3.0F, input = (cell / side % side - 12) / 3.0F;
      const float basal = -(cell / (side * side) % basal_side + 0.5F) / 3;
      const int steps = 1 + cell / (side * side * basal_side);
      const std::array values{self, input, basal, static_cast<float>(steps)};
      for (std::size_t p = 0; p < 4; ++p) point[free[p]] = values[p];
      const double prior = std::exp(-std::abs(self) - std::abs(input) + 4 * basal) *
                           std::pow(-basal, 7) * (steps == 3 ? 1 : 3);
      if (prior < 1e-6) continue;
      const double mass = prior * enumerate_all(model, point);
      total += mass;
      for (std::size_t p = 0; p < 4; ++p) sums[p] += mass * values[p];
    }
    for (double& sum : sums) sum /= total;
    return sums;
  }();

  settings.likelihood =
      GENERATE(LikelihoodKind::paths, LikelihoodKind::exact, LikelihoodKind::particles);
  settings.particles = 16;
  settings.population.temperatures = GENERATE(1, 2);
  settings.population.chains /= settings.population.temperatures;
  const auto largest_error = [&](Ratio ratio) {
    const Posterior posterior = run(model, settings, ratio);
    CHECK(posterior.crossovers.accepted > 0);
    CHECK(posterior.migrations.accepted > 0);
    double error = 0;
    for (std::size_t p = 0; p < 4; ++p) {
      error = std::max(error, std::abs(posterior.marginals[free[p]].mean - expected[p]));
    }
    return error;
  };
  CHECK(largest_error(Ratio::right) < 0.05);
  CHECK(largest_error(Ratio::broken) > 0.1);
}

TEST_CASE("on seven nodes sampled paths and the exact likelihood agree") {
  Random random(3);
  const data::Dataset data = simulate::simulate_boolean(simulate::random_cascade(7, 0.3, random),
                                                        {.steps = {3}, .hidden_count = 1}, random);
  Settings settings = busy_settings(800, 5);
  settings.model.steps_n = 4;
  settings.model.steps_p = 0.6;
  settings.population.warm_up = 30;
  const Model model(make_problem(data, find_thresholds(data).levels), settings.model);
  Settings exact = settings;
  exact.likelihood = LikelihoodKind::exact;
  exact.population.sweeps = 1;
  const Posterior oracle = run(model, exact);

  const auto largest_gap = [&](Ratio ratio) {
    const Posterior posterior = run(model, settings, ratio);
    double gap = 0;
    for (const data::Edge& edge : network_of(posterior).edges) {
      gap = std::max(gap, std::abs(edge.frequency - oracle.weight(edge).probability()));
    }
    return gap;
  };
  CHECK(largest_gap(Ratio::right) < 0.03);
  settings.stop.generations = 200;
  CHECK(largest_gap(Ratio::broken) > 0.1);
}

TEST_CASE("over several intervals of graded readings they agree on the steps") {
  Random random(4);
  const data::Dataset data = simulate::simulate_boolean(
      simulate::random_cascade(4, 0, random),
      {.rule = simulate::BooleanRule::majority, .steps = {1, 3, 6}, .replicates = 5}, random);
  Settings settings = busy_settings(1100, 4);
  settings.model.steps_n = 5;
  settings.model.steps_p = 0.5;
  const Model model(make_problem(data, find_thresholds(data).levels), settings.model);
  const Posterior sampled = run(model, settings);
  settings.likelihood = LikelihoodKind::exact;
  settings.population.sweeps = 1;
  const Posterior oracle = run(model, settings);
  for (std::size_t p = model.layout().steps(0); p < model.layout().size(); ++p) {
    const Marginal &a = sampled.marginals[p], &b = oracle.marginals[p];
    const double error = std::sqrt(variance(oracle.draws.trace(p).flat()) *
                                   (1 / a.effective_samples + 1 / b.effective_samples));
    CHECK(std::abs(a.mean - b.mean) < 4 * error);
    CHECK(error < 0.05 * b.mean);
  }
}

TEST_CASE("chains cross between two timings, whose weights are known by enumeration") {
  // A pulse starts in R and passes to A and D. It is seen to reach B: from R in one step, or from A
  // in two. The priors pin every weight but for the signs of those two edges, seldom both positive.
  Problem problem = blank_problem(4, 10, 2);
  problem.nodes = {"R", "A", "D", "B"};
  for (std::size_t k = 0; k < problem.series(); ++k) {
    for (std::size_t i = 0; i < 4; ++i) problem.readings[0](i, k) = i == 0 ? 1 : -1;
    problem.readings[1](3, k) = 1;
  }
  Settings settings{.model = {.q = 2,
                              .s = 0.01,
                              .activating = 0.002,
                              .prior_weight = 4,
                              .basal_rate = 500,
                              .basal_shape = 1000,
                              .constitutive = 0,
                              .receptor_share = 0,
                              .steps_n = 2,
                              .steps_p = 0.8,
                              .misreading = 0.02,
                              .learn_start = false},
                    .stop = {.rhat = 1, .generations = 700}};
  const Model model(
      problem, settings.model,
      {.edges = {{"R", "A", 1, 1}, {"R", "D", 1, 1}, {"R", "B", 1, 0}, {"A", "B", 1, 0}}});
  const Layout& layout = model.layout();

  Random random(0);
  Parameters point = model.draw(random);
  for (std::size_t i = 0; i < 4; ++i) {
    for (std::size_t j = 0; j < 4; ++j) point[layout.weight(j, i)] = j == 0 && i > 0 ? 4 : 0;
    point[layout.basal(i)] = -2;
  }
  std::array<double, 2> masses{};
  for (unsigned choice = 0; choice < 8; ++choice) {
    const unsigned late = choice >> 2;
    point[layout.steps(0)] = late != 0 ? 2 : 1;
    double prior = late != 0 ? 0.8 * 0.8 : 2 * 0.8 * 0.2;
    for (const unsigned source : {0U, 1U}) {
      const bool activates = (choice >> source & 1) != 0;
      point[layout.weight(source, 3)] = activates ? 4 : -4;
      prior *= activates ? 0.002 : 0.998;
    }
    masses[late] += prior * enumerate_all(model, point);
  }
  const double late_share = masses[1] / (masses[0] + masses[1]);
  REQUIRE(late_share == Approx(0.5).margin(0.3));

  settings.population.temperatures = GENERATE(1, 3);
  const Marginal steps = run(model, settings).marginals[layout.steps(0)];
  CHECK(steps.mean - 1 == Approx(late_share).margin(0.03));
  CHECK(steps.effective_samples > 1500);
}

TEST_CASE("tempered copies leave the sampled chains as they were") {
  // One reading says on and nine off, so the misreading rate shows any heat that leaks through.
  Problem problem = blank_problem(2, 10, 2);
  for (std::size_t k = 0; k < problem.series(); ++k) {
    for (Array2<Reading>& readings : problem.readings) readings(0, k) = k == 0 ? 1 : -1;
  }
  Settings settings{.population = {.sweeps = 1}, .stop = {.rhat = 1, .generations = 3000}};
  settings.likelihood = GENERATE(LikelihoodKind::paths, LikelihoodKind::exact);
  const Model model(problem, settings.model);
  const std::size_t rate = model.layout().misreading();
  const double alone = run(model, settings).marginals[rate].mean;
  settings.population.temperatures = 3;
  settings.population.least_heat = 0.05;
  settings.population.migration = 0;
  const Posterior tempered = run(model, settings);
  CHECK(tempered.draws.chains == 8);
  CHECK(tempered.marginals[rate].mean == Approx(alone).margin(0.005));
  CHECK(tempered.migrations.accepted > tempered.migrations.tried / 10);
  CHECK(tempered.migrations.accepted < tempered.migrations.tried);
}

TEST_CASE("the warm-up replaces a hopeless chain, and only from its own set") {
  // A follows its input R in all 40 series.
  Problem problem = blank_problem(2, 40, 2);
  problem.kinds[1] = NodeKind::input;
  for (std::size_t k = 0; k < problem.series(); ++k) {
    problem.held(1, k) = k % 2 == 0 ? on : off;
    problem.readings[0](0, k) = -1;
    problem.readings[1](0, k) = k % 2 == 0 ? 1 : -1;
  }
  const Model model(problem, {});
  const std::size_t edge = model.layout().weight(1, 0);
  const PopulationOptions options{.subpopulations = 1, .chains = 3, .crossover = 0};
  // No proposal succeeds, so a weight can change only with the whole chain.
  const MakeLikelihood frozen = [&] {
    return std::make_unique<Broken>(exact_likelihood(model), impossible);
  };
  const std::vector<float> before{3.5, -1, 5, -1, -1.1F, -1.2F};
  std::vector<Slot> slots;
  slots.reserve(before.size());
  for (const float weight : before) {
    slots.push_back(
        {.chain = {.origin = slots.size(), .parameters = {0, weight, -2, 0, 1, 0.02F}}});
  }
  const auto after = [&](std::uint64_t generation) {
    const std::unique_ptr<Post> post = local_post();
    Population population(model, options, frozen, *post, slots);
    population.evolve(generation);
    std::vector<float> weights;
    for (const Slot& slot : population.save()) {
      CHECK(slot.chain.origin == weights.size());
      weights.push_back(slot.chain.parameters[edge]);
    }
    return weights;
  };
  CHECK(after(88) == std::vector<float>{3.5, 5, 5, -1, -1.1F, -1.2F});
  CHECK(after(87) == before);
  CHECK(after(options.warm_up + 88) == before);
}
