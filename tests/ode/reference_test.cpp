#include "support/reference.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "data/dataset.hpp"
#include "data/table.hpp"
#include "ode/batch.hpp"
#include "ode/simulate.hpp"
#include "simd_targets.hpp"

using namespace sigweave;
using namespace sigweave::ode;
using nlohmann::json;

namespace {

const std::vector<std::string> sources{"A", "B", "C", "D", "E", "F", "S1", "S2"};
constexpr std::size_t states = 6;

std::size_t source_named(const json& name) {
  return data::index_of(sources, name.get<std::string>()).value();
}

Model model_under(const json& description, const json& experiment) {
  Model model{std::vector<Node>(states), {}};
  for (const json& given : description["nodes"]) {
    if (given["stimulus"]) continue;
    Node& node = model.nodes[source_named(given["name"])];
    node = {{}, given["w"].get<std::vector<double>>(), given["tau"], given["x0"]};
    for (const json& parent : given["parents"])
      node.regulators.push_back({source_named(parent["node"]), parent["n"], parent["k"]});
  }
  for (const json& inhibitor : experiment["inhibitors"]) {
    model.effects.push_back(
        {0, source_named(inhibitor["node"]),
         inhibitor["equation"] == 7 ? InhibitorForm::rate : InhibitorForm::activity,
         inhibitor["inh"]});
  }
  for (const json& edge : experiment["removed_edges"]) {
    Node& node = model.nodes[source_named(edge["to"])];
    const auto found =
        std::ranges::find(node.regulators, source_named(edge["from"]), &Regulator::source);
    remove_regulator(node, static_cast<std::size_t>(found - node.regulators.begin()));
  }
  return model;
}

/// The last six columns of an experiment's rows.
std::vector<double> expected(const data::Table& table, const std::string& experiment) {
  std::vector<double> values;
  for (const data::Row& row : table.rows) {
    if (row.cells.front() != experiment) continue;
    for (std::size_t c = row.cells.size() - states; c < row.cells.size(); ++c)
      values.push_back(table.number(row, c));
  }
  return values;
}

/// dx/dt at one state.
std::vector<double> derivative(const Model& model, const Phase& phase, std::vector<double> state) {
  const std::unique_ptr<Batch> batch = make_batch(model, 1);
  batch->enter(std::vector<const Phase*>(batch->width(), &phase));
  std::vector<double> lanes(batch->decay().size()), slopes(lanes.size());
  for (std::size_t i = 0; i < state.size(); ++i) lanes[batch->position(0, i)] = state[i];
  batch->derivative(0, lanes.data(), slopes.data());
  for (std::size_t i = 0; i < state.size(); ++i) state[i] = slopes[batch->position(0, i)];
  return state;
}

void check_close(std::span<const double> values, const std::vector<double>& truth, double margin) {
  REQUIRE(values.size() == truth.size());
  for (std::size_t i = 0; i < truth.size(); ++i) CHECK(std::abs(values[i] - truth[i]) < margin);
}

}  // namespace

TEST_CASE("the equations and CVODE match an independent solution", "[reference]") {
  const auto folder = testing::reference_file("reference/logic_ode");
  const json description = json::parse(std::ifstream(folder / "model.json"));
  const data::Table derivatives = data::read_table(folder / "derivatives.csv");
  const data::Table trajectories = data::read_table(folder / "trajectories.csv");
  for_each_simd_target([&] {
    for (const json& experiment : description["experiments"]) {
      const std::string name = experiment["name"];
      INFO(name);
      const Model model = model_under(description, experiment);
      const Phase phase{0, {experiment["stimuli"]["S1"], experiment["stimuli"]["S2"]}, {1}};
      check_close(derivative(model, phase, std::vector{0.3, 0.6, 0.45, 0.7, 0.25, 0.8}),
                  expected(derivatives, name), 1e-11);
      const Course course{{}, {phase}, description["times"].get<std::vector<double>>()};
      check_close(simulate(model, {&course, 1}, {1e-11}).value().flat(),
                  expected(trajectories, name), 1e-8);
    }
  });
}
