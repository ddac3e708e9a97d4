#include <hwy/targets.h>

#include <cmath>
#include <functional>
#include <vector>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "ode/cvode.hpp"
#include "ode/grid/loss.hpp"
#include "ode/grid/parameters.hpp"
#include "ode/simulate.hpp"
#include "ode/sketch.hpp"
#include "simd_targets.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::ode;

namespace {

constexpr std::size_t nodes = 7;
constexpr std::size_t inputs = 2;
constexpr std::size_t drugs = 3;
const std::vector<double> times{0, 1, 2, 4, 8};

/// Node i has i regulators, so every unrolled in-degree and the general one occur.
Model random_model(Random& random) {
  Model model;
  for (std::size_t i = 0; i < nodes; ++i) {
    Node& node = model.nodes.emplace_back();
    for (std::size_t j = 0; j < i; ++j) {
      add_regulator(node, {(i + 2 * j + 2) % (nodes + inputs), random.uniform(1, 4),
                           random.uniform(0.2, 0.9)});
      if (node.regulators.back().source == nodes)
        node.regulators.back().fade = random.uniform(0.1, 0.3);
    }
    for (double& weight : node.weights) weight = random.uniform(0.05, 0.95);
    node.tau = random.uniform(0.5, 20);
    node.initial = random.uniform(0.1, 0.9);
  }
  model.effects = {{0, 3, InhibitorForm::production, 0.8, {4, 1.5}},
                   {1, 4, InhibitorForm::activity, 0.7, {0.6, 0.8}},
                   {2, 5, InhibitorForm::rate, 0.6, {2, 1}},
                   {2, 3, InhibitorForm::production, 0.3},
                   {1, 3, InhibitorForm::headroom, 0.6, {3, 1.2}},
                   {0, nodes, InhibitorForm::activity, 0.5}};
  return model;
}

std::vector<Course> random_courses(Random& random, std::size_t count) {
  std::vector<Course> courses(
      count, {{}, {{0, std::vector<double>(inputs), std::vector<double>(drugs)}}, times});
  for (Course& course : courses) {
    for (double& input : course.phases[0].inputs) input = random.chance(0.3) ? 0 : random.uniform();
    for (double& dose : course.phases[0].doses) dose = random.chance(0.5) ? 0 : random.uniform();
    for (std::size_t i = 0; i < nodes; ++i) {
      course.initial.push_back(random.chance(0.5) ? missing : random.uniform());
    }
  }
  return courses;
}

struct OnGrid {
  Grid grid;
  Readings readings;
};

OnGrid on_grid(const std::vector<Course>& courses, std::size_t steps, Random random) {
  const std::size_t count = courses.size();
  const std::size_t all_steps = 1 + steps * (times.size() - 1);
  OnGrid on{{count, intervals_between(times, steps), {all_steps, inputs, count}, {1, drugs, count}},
            {{1, nodes, count}, {times.size(), nodes, count}, {times.size(), nodes, count}}};
  for (std::size_t e = 0; e < count; ++e) {
    const Phase& phase = courses[e].phases[0];
    for (std::size_t d = 0; d < drugs; ++d)
      on.grid.doses(0, d)[e] = static_cast<float>(phase.doses[d]);
    for (std::size_t cell = 0; cell < all_steps * inputs; ++cell) {
      on.grid.log_inputs(0, cell)[e] = log_level(phase.inputs[cell % inputs]);
    }
    for (std::size_t i = 0; i < nodes; ++i) {
      on.readings.initial(0, i)[e] = static_cast<float>(courses[e].initial[i]);
    }
    for (std::size_t cell = 0; cell < times.size() * nodes; ++cell) {
      on.readings.values(0, cell)[e] = static_cast<float>(random.uniform());
      on.readings.weights(0, cell)[e] = static_cast<float>(random.uniform());
    }
  }
  return on;
}

struct Evaluation {
  std::vector<double> losses;
  std::vector<float> gradient;
};

Evaluation evaluate(std::span<const Model> models, const OnGrid& on,
                    std::span<const std::size_t> first_columns) {
  const ParameterTable table(models);
  Evaluation result{std::vector<double>(models.size()), std::vector<float>(table.size())};
  make_grid_loss(models, first_columns, on.grid, on.readings)
      ->evaluate(table.values(models), result.losses, result.gradient);
  return result;
}

/// Each model's loss and derivatives, evaluated together, against finite differences of it alone.
void check_adjoint(std::vector<Model> models, const OnGrid& on,
                   const std::vector<std::size_t>& first_columns) {
  const ParameterTable table(models);
  const Evaluation together = evaluate(models, on, first_columns);
  const auto alone = [&](std::size_t m) {
    return grid_loss(models[m], on.grid, on.readings, first_columns[m]);
  };
  for (std::size_t m = 0; m < models.size(); ++m) {
    CHECK(together.losses[m] == Approx(alone(m)).epsilon(1e-5));
  }
  table.for_each(models, [&](std::size_t place, double& value) {
    if (value == 0) return;  // a fade or a dose curve that is not there
    const double centre = value;
    const double step = 0.01 * std::max(centre, 0.5);
    value = centre + step;
    const double above = alone(place % table.width());
    value = centre - step;
    const double below = alone(place % table.width());
    value = centre;
    CAPTURE(place);
    CHECK(together.gradient[place] ==
          Approx((above - below) / (2 * step)).epsilon(2e-3).margin(1e-3));
    if (place >= table.strength(0)) CHECK(std::abs(together.gradient[place]) > 1e-4);
  });
}

/// One node that follows one input, with B = H(input).
Model follower(double tau) { return {{{{{1, 2, 0.5}}, {0, 1}, tau, 0}}, {}}; }

}  // namespace

TEST_CASE("the adjoint matches finite differences, for every inhibitor form") {
  for_each_simd_target([] {
    Random random(1);
    Model model = random_model(random);
    check_adjoint({model}, on_grid(random_courses(random, 19), 3, random), {0});

    // Without a slowing drug, a step takes several groups of experiments, in unequal chunks.
    std::vector<Model> models{model, random_model(random), random_model(random)};
    for (Model& each : models) each.effects.erase(each.effects.begin() + 2);
    models[1].effects.pop_back();
    models[2].effects.push_back({2, 3, InhibitorForm::headroom, 0.3});
    check_adjoint(models, on_grid(random_courses(random, 41), 2, random), {0, 0, 0});
  });
}

TEST_CASE("the adjoint of nodes that follow inputs alone matches finite differences") {
  for_each_simd_target([] {
    Random random(4);
    std::vector<Model> models;
    for (std::size_t m = 0; m < 5; ++m) {
      Node node = random_model(random).nodes[2];
      node.regulators[0].source = 1 + m % 2;
      node.regulators[1].source = 2 - m % 2;
      node.regulators[1].fade = m < 2 ? 0.2 : 0;
      models.push_back({{node}, {{m % drugs, 1, InhibitorForm::activity, 0.7}}});
    }
    models[3].effects.push_back({1, 0, InhibitorForm::production, 0.4});
    check_adjoint(models, on_grid(random_courses(random, 70), 2, random), {3, 1, 1, 6, 0});
  });
}

TEST_CASE("the grid converges on CVODE at second order") {
  for_each_simd_target([] {
    Random random(2);
    const Model model = random_model(random);
    const std::vector<Course> courses = random_courses(random, 37);
    const Matrix exact = simulate(model, courses, {1e-10}).value();
    const auto error = [&](std::size_t steps) {
      const auto [grid, readings] = on_grid(courses, steps, random);
      const LaneTable states = grid_states(model, grid, readings.initial, Keep::interval_ends);
      double worst = 0;
      for (std::size_t row = 0; row < exact.rows(); ++row) {
        for (std::size_t i = 0; i < nodes; ++i) {
          const float state = states(row % times.size(), i)[row / times.size()];
          worst = std::max(worst, std::abs(state - exact(row, i)));
        }
      }
      return worst;
    };
    CHECK(error(32) < 1e-4);  // single precision leaves 1e-5
    CHECK(error(4) / error(8) == Approx(4).margin(1));
  });
}

TEST_CASE("a sketch keeps near its tolerance on courses that it was not checked on") {
  for_each_simd_target([] {
    Random random(5);
    const Model model = random_model(random);
    std::vector<Course> courses = random_courses(random, 150);
    for (Course& course : courses) {
      course.phases.front().start = -3;
      if (random.chance(0.5)) course.phases.push_back(random_courses(random, 1)[0].phases[0]);
      if (random.chance(0.5)) course.phases.push_back({2.5, {1, 0}, {0, 1, 0}});
    }
    std::vector<Course> sample;
    for (const std::size_t c : sketch_sample(courses.size())) sample.push_back(courses[c]);
    const auto error = [&](double tolerance) {
      const Matrix exact = simulate(model, courses, {1e-9}).value();
      Matrix states = Sketch(model, sample, std::vector<double>(nodes, tolerance))(courses).value();
      std::ranges::transform(states.flat(), exact.flat(), states.flat().begin(),
                             [](double a, double b) { return square(a - b); });
      return std::sqrt(mean(states.flat()));
    };
    CHECK(error(1e-3) < 1e-3);
    CHECK(error(1e-3) > 5e-5);  // so it is the grid's
    CHECK(error(1e-4) < 1e-4);
    CHECK(error(1e-9) < 3e-5);  // no grid will do
    courses[7].times.push_back(9);
    CHECK(error(1e-1) < 3e-5);
  });
}

TEST_CASE("items that rise when the leaders are confirmed are confirmed too") {
  std::vector<double> scores(100);
  for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = -static_cast<double>(i);
  std::vector<int> visits(scores.size());
  const auto rank = [&] { return highest_first(scores); };
  confirm_leaders(3, rank, [&](std::span<const std::size_t> items) {
    for (const std::size_t i : items) {
      ++visits[i];
      if (i < 20) scores[i] -= 1000;
    }
  });
  CHECK(rank()[0] == 20);
  CHECK(std::count(visits.begin(), visits.begin() + 23, 1) == 23);
  CHECK(visits.back() == 0);
}

TEST_CASE("a schedule matches the closed form of a pulse") {
  for_each_simd_target([] {
    const Model model = follower(2);
    const Course pulse{{}, {{0, {0.4}, {}}, {3, {0}, {}}}, {0, 1, 3, 3, 7}};
    const Matrix x = simulate(model, {&pulse, 1}, {1e-10}).value();
    const double level = 0.16 / (0.16 + 0.25) * 1.25;
    const double peak = level * (1 - std::exp(-1.5));
    CHECK(x(0, 0) == 0);
    CHECK(x(1, 0) == Approx(level * (1 - std::exp(-0.5))).margin(1e-8));
    CHECK(x(2, 0) == Approx(peak).margin(1e-8));
    CHECK(x(3, 0) == x(2, 0));
    CHECK(x(4, 0) == Approx(peak * std::exp(-2)).margin(1e-8));
  });
}

TEST_CASE("a fading input and a dose curve match their closed forms") {
  for_each_simd_target([] {
    // So quick a node stands at its B, which is H(input) times what the drug leaves.
    Model model = follower(1e-6);
    model.nodes[0].regulators[0].fade = 0.5;
    model.effects = {{0, 0, InhibitorForm::production, 0.8, {10, 1}}};
    const Course course{{}, {{0, {1}, {0.1}, {2}}}, {1, 6}};
    const Matrix x = simulate(model, {&course, 1}, {1e-10}).value();
    const double left = 1 - 0.8 * (0.1 / (0.1 + 0.1)) / (1 / (1 + 0.1));
    CHECK(x(0, 0) == Approx(left));
    CHECK(x(1, 0) == Approx(left * 1.25 * std::exp(-2) / (std::exp(-2) + 0.25)).epsilon(1e-5));
  });
}

TEST_CASE("drugs that lower and raise a node give it the level 1 - (1 - B left) left") {
  const Model model{
      {Node{.weights = {0.6}, .tau = 1}},
      {{0, 0, InhibitorForm::headroom, 0.5}, {1, 0, InhibitorForm::production, 0.75}}};
  const std::vector<Course> courses{{{}, {{0, {}, {1, 0}}}, {40}}, {{}, {{0, {}, {1, 1}}}, {40}}};
  const Matrix x = simulate(model, courses).value();
  CHECK(x(0, 0) == Approx(1 - 0.4 * 0.5).margin(1e-4));
  CHECK(x(1, 0) == Approx(1 - (1 - 0.6 * 0.25) * 0.5).margin(1e-4));
}

TEST_CASE("a course that fails is lost only from there on, and only itself") {
  // A ring of three repressors never settles, unless a drug breaks it.
  const auto repressed_by = [](std::size_t source, double start) {
    return Node{{{source, 6, 0.4}}, {1, 0}, 1, start};
  };
  const Model ring{{repressed_by(2, 0.9), repressed_by(0, 0.1), repressed_by(1, 0.2)},
                   {{0, 0, InhibitorForm::production, 1}}};
  const std::vector<Course> courses{{{}, {{0, {}, {0}}}, {2, 1e4}}, {{}, {{0, {}, {1}}}, {2, 1e4}}};
  const SolverOptions few_steps{.most_steps = 1000};
  CHECK_FALSE(simulate(ring, courses, few_steps).has_value());
  const Matrix x = simulate_as_far_as_possible(ring, courses, few_steps);
  const Course early{{}, {{0, {}, {0}}}, {2}};
  CHECK(x(0, 1) == Approx(simulate(ring, {&early, 1}).value()(0, 1)).margin(1e-4));
  CHECK(is_missing(x(1, 1)));
  CHECK(x(3, 1) == Approx(1).margin(1e-4));
}

TEST_CASE("an experiment does not depend on those it is solved with") {
  Random random(3);
  const Model model = random_model(random);
  const std::vector<Course> courses = random_courses(random, 40);
  const Matrix together = simulate(model, courses).value();
  const Matrix alone = simulate(model, {&courses[35], 1}).value();
  for (std::size_t i = 0; i < alone.flat().size(); ++i) {
    CHECK(alone.flat()[i] == Approx(together.flat()[35 * alone.flat().size() + i]).margin(2e-5));
  }
}

TEST_CASE("a stiff model is solved by BDF") {
  Model model = follower(1e-5);
  model.nodes[0].regulators[0].source = 2;
  model.nodes.push_back({{{0, 2, 0.5}}, {0, 1}, 50, 0});
  const Course course{{}, {{0, {1}, {}}}, {100}};
  CHECK(simulate(model, {&course, 1}, {1e-8}).value()(0, 1) ==
        Approx(1 - std::exp(-2)).margin(1e-5));
}

TEST_CASE("a failed integration gives no numbers") {
  const Course course{{}, {{0, {1}, {}}}, {1}};
  CHECK_FALSE(simulate(follower(missing), {&course, 1}).has_value());

  Cvode blow_up({1, [](double, const double* x, double* slope) { *slope = *x * *x; }}, {});
  blow_up.state()[0] = 1;
  blow_up.restart(0);
  REQUIRE(blow_up.advance(0.5));
  CHECK(blow_up.state()[0] == Approx(2));
  CHECK_FALSE(blow_up.advance(2));
}

TEST_CASE("adding and removing a regulator follow eq 3") {
  Node node{{{0, 1, 1}, {1, 1, 1}}, {0.1, 0.2, 0.4, 0.8}};
  const double b = 0.1 * 0.7 * 0.4 + 0.2 * 0.3 * 0.4 + 0.4 * 0.7 * 0.6 + 0.8 * 0.3 * 0.6;
  CHECK(production(node, std::vector{0.3, 0.6}) == Approx(b));
  add_regulator(node, {2, 1, 1});
  CHECK(production(node, std::vector{0.3, 0.6, 0.9}) == Approx(b));
  remove_regulator(node, 0);
  CHECK(node.weights == std::vector{0.1, 0.4, 0.1, 0.4});
}
