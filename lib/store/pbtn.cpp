#include "store/pbtn.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "base/error.hpp"
#include "data/text.hpp"

namespace sigweave::store {
namespace {

using pbtn::Marginal;
using pbtn::Posterior;

const std::vector<std::string> kind_names{"measured", "hidden", "receptor", "input"};

constexpr std::array marginal_columns{
    std::pair("parameters/mean", &Marginal::mean),
    std::pair("parameters/median", &Marginal::median),
    std::pair("parameters/lower", &Marginal::lower),
    std::pair("parameters/upper", &Marginal::upper),
    std::pair("parameters/positive", &Marginal::positive),
    std::pair("parameters/negative", &Marginal::negative),
    std::pair("parameters/score", &Marginal::score),
    std::pair("parameters/rhat", &Marginal::rhat),
    std::pair("parameters/effective_samples", &Marginal::effective_samples),
    std::pair("parameters/brooks_gelman", &Marginal::brooks_gelman)};

constexpr std::array belief_columns{
    std::pair("parameters/evidence", &data::Belief::evidence),
    std::pair("parameters/effect", &data::Belief::effect),
    std::pair("parameters/effect_lower", &data::Belief::effect_lower),
    std::pair("parameters/effect_upper", &data::Belief::effect_upper)};

void for_each_attribute(auto& posterior, auto visit) {
  visit("gamma", posterior.gamma);
  visit("delta", posterior.delta);
  visit("generations", posterior.generations);
  visit("chains", posterior.draws.chains);
  visit("crossovers_tried", posterior.crossovers.tried);
  visit("crossovers_accepted", posterior.crossovers.accepted);
  visit("migrations_tried", posterior.migrations.tried);
  visit("migrations_accepted", posterior.migrations.accepted);
  visit("rhat", posterior.diagnostics.rhat);
  visit("effective_samples", posterior.diagnostics.effective_samples);
  visit("brooks_gelman", posterior.diagnostics.brooks_gelman);
  visit("multivariate_brooks_gelman", posterior.diagnostics.multivariate_brooks_gelman);
  visit("set_correlation", posterior.diagnostics.sets.correlation);
  visit("set_gap", posterior.diagnostics.sets.largest_gap);
}

/// Writes one value of each item as an array.
template <class Items, class Get>
void append_each(const Group& group, const char* name, const Items& items, Get get) {
  std::vector<std::decay_t<std::invoke_result_t<Get, decltype(items[0])>>> values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(std::invoke(get, item));
  group.append(name, values);
}

/// Writes one range of each item, joined into an array with rows of this shape.
template <class Items, class Get>
void append_joined(const Group& group, const char* name, const Items& items, Get get,
                   const Shape& row) {
  using Value = std::ranges::range_value_t<std::invoke_result_t<Get, decltype(items[0])>>;
  std::vector<Value> values;
  for (const auto& item : items) {
    const auto& part = std::invoke(get, item);
    values.append_range(part);
  }
  std::size_t rows = values.size();
  for (const std::size_t length : row) rows /= length;
  group.append<Value>(name, values, rows, row);
}

/// An array that must have this many values.
template <class T>
std::vector<T> read_exactly(const Group& group, const std::string& name, std::size_t size) {
  std::vector<T> values = group.read<T>(name);
  group.expect(values.size() == size, name);
  return values;
}

void write_samples(const Group& group, const pbtn::Draws& draws, std::size_t parameters) {
  const auto& records = draws.records;
  const auto one = [](auto field) {
    return [field](const pbtn::Record& record) { return std::array{record.*field}; };
  };
  append_joined(group, "samples/generation", records, one(&pbtn::Record::generation),
                {draws.chains});
  append_joined(group, "samples/origin", records, one(&pbtn::Record::origin), {draws.chains});
  append_joined(group, "samples/parameters", records, &pbtn::Record::parameters,
                {draws.chains, parameters});
}

/// The steps index into memory, so a damaged file must not get them past here.
pbtn::Parameters checked(const Group& group, const pbtn::Layout& layout, const float* values) {
  pbtn::Parameters parameters(values, values + layout.size());
  for (const float steps : layout.all_steps(parameters)) {
    group.expect(steps >= 1 && steps <= 1000, "parameters");
  }
  return parameters;
}

std::vector<pbtn::Record> read_samples(const Group& group, const pbtn::Layout& layout) {
  if (!group.has("samples")) return {};
  const auto generations = group.read<std::uint64_t>("samples/generation");
  const auto origins = read_exactly<std::uint64_t>(group, "samples/origin", generations.size());
  const auto values =
      read_exactly<float>(group, "samples/parameters", origins.size() * layout.size());
  const auto chains = group.get<std::size_t>("chains");
  group.expect(chains > 0 && !origins.empty() && origins.size() % chains == 0, "samples");
  std::vector<pbtn::Record> records;
  records.reserve(origins.size());
  for (std::size_t r = 0; r < origins.size(); ++r) {
    records.push_back(
        {generations[r], origins[r], checked(group, layout, &values[r * layout.size()])});
  }
  return records;
}

void write_state(const Group& group, std::span<const pbtn::Slot> slots, std::size_t parameters) {
  using pbtn::Slot;
  append_each(group, "state/origin", slots, [](const Slot& s) { return s.chain.origin; });
  append_each(group, "state/fit", slots, [](const Slot& s) { return s.chain.fit; });
  append_each(group, "state/path_size", slots, [](const Slot& s) { return s.chain.path.size(); });
  append_joined(group, "state/path", slots, [](const Slot& s) { return s.chain.path; }, {});
  append_joined(group, "state/parameters", slots, [](const Slot& s) { return s.chain.parameters; },
                {parameters});
  const auto tallies = [](const Slot& s) {
    return std::array{s.crossovers.tried, s.crossovers.accepted, s.migrations.tried,
                      s.migrations.accepted};
  };
  append_joined(group, "state/exchanges", slots, tallies, {4});
}

std::vector<pbtn::Slot> read_state(const Group& group, const pbtn::Layout& layout) {
  const auto origins = group.read<std::uint64_t>("state/origin");
  const std::size_t count = origins.size();
  const auto fits = read_exactly<double>(group, "state/fit", count);
  const auto sizes = read_exactly<std::size_t>(group, "state/path_size", count);
  const auto values = read_exactly<float>(group, "state/parameters", count * layout.size());
  const auto tallies = read_exactly<std::uint64_t>(group, "state/exchanges", count * 4);
  std::vector<pbtn::Slot> slots;
  for (std::size_t s = 0, first = 0; s < count; first += sizes[s++]) {
    slots.push_back({.chain = {origins[s], checked(group, layout, &values[s * layout.size()]),
                               group.read<std::uint8_t>("state/path", first, sizes[s]), fits[s]},
                     .crossovers = {tallies[4 * s], tallies[4 * s + 1]},
                     .migrations = {tallies[4 * s + 2], tallies[4 * s + 3]}});
  }
  return slots;
}

/// The weights' marginals again, as the table that most readers want.
void write_edges(const Group& group, const Posterior& posterior) {
  const std::vector<data::Edge> edges = pbtn::network_of(posterior).edges;
  append_each(group, "edges/source", edges, &data::Edge::source);
  append_each(group, "edges/target", edges, &data::Edge::target);
  append_each(group, "edges/score", edges, &data::Edge::score);
  append_each(group, "edges/sign", edges, &data::Edge::sign);
  append_each(group, "edges/probability", edges, &data::Edge::frequency);
  append_each(group, "edges/unknown", edges, [](auto& e) { return std::uint8_t{e.unknown}; });
  append_each(group, "edges/median", edges, [&](auto& e) { return posterior.weight(e).median; });
  append_each(group, "edges/lower", edges, [&](auto& e) { return posterior.weight(e).lower; });
  append_each(group, "edges/upper", edges, [&](auto& e) { return posterior.weight(e).upper; });
}

void write_beliefs(const Group& group, std::span<const data::Belief> beliefs) {
  for (const auto& [name, field] : belief_columns) append_each(group, name, beliefs, field);
  append_each(group, "parameters/in_prior", beliefs,
              [](auto& b) { return std::uint8_t{b.in_prior}; });
}

std::vector<data::Belief> read_beliefs(const Group& group, std::span<const Marginal> marginals) {
  const auto known = read_exactly<std::uint8_t>(group, "parameters/in_prior", marginals.size());
  std::vector<data::Belief> beliefs;
  beliefs.reserve(marginals.size());
  for (std::size_t p = 0; p < marginals.size(); ++p) {
    beliefs.push_back({.probability = marginals[p].probability(), .in_prior = known[p] != 0});
  }
  for (const auto& [name, field] : belief_columns) {
    const auto column = read_exactly<double>(group, name, beliefs.size());
    for (std::size_t p = 0; p < column.size(); ++p) beliefs[p].*field = column[p];
  }
  return beliefs;
}

void write_summary(const Group& group, const Posterior& posterior) {
  using pbtn::Cluster;
  for (const auto& [name, field] : marginal_columns) {
    append_each(group, name, posterior.marginals, field);
  }
  append_each(group, "parameters/unknown", posterior.marginals,
              [](auto& m) { return std::uint8_t{m.unknown}; });
  if (!posterior.beliefs.empty()) write_beliefs(group, posterior.beliefs);
  write_edges(group, posterior);
  const Shape matrix{posterior.layout().nodes, posterior.layout().targets};
  const auto& clusters = posterior.clusters;
  append_each(group, "clusters/probability", clusters, &Cluster::probability);
  append_joined(
      group, "clusters/median", clusters, [](auto& c) { return c.median.flat(); }, matrix);
  append_joined(
      group, "clusters/support", clusters, [](auto& c) { return c.support.flat(); }, matrix);
}

void read_summary(const Group& group, Posterior& posterior) {
  const pbtn::Layout layout = posterior.layout();
  posterior.marginals.resize(layout.size());
  for (const auto& [name, field] : marginal_columns) {
    const auto column = read_exactly<double>(group, name, layout.size());
    for (std::size_t p = 0; p < column.size(); ++p) posterior.marginals[p].*field = column[p];
  }
  if (group.has("parameters/unknown")) {  // since 0.3.0
    const auto marks = read_exactly<std::uint8_t>(group, "parameters/unknown", layout.size());
    for (std::size_t p = 0; p < marks.size(); ++p) posterior.marginals[p].unknown = marks[p] != 0;
  }
  if (group.has("parameters/in_prior"))
    posterior.beliefs = read_beliefs(group, posterior.marginals);
  const auto matrix = [&](const char* name) {
    const auto values = group.read<double>(name, posterior.clusters.size(), 1);
    Matrix table(layout.nodes, layout.targets);
    group.expect(values.size() == table.flat().size(), name);
    std::ranges::copy(values, table.flat().begin());
    return table;
  };
  for (const double probability : group.read<double>("clusters/probability")) {
    posterior.clusters.push_back(
        {probability, matrix("clusters/median"), matrix("clusters/support")});
  }
}

pbtn::Problem read_problem(const Group& group) {
  pbtn::Problem problem{.nodes = group.read<std::string>("nodes/name"),
                        .times = group.read<double>("times")};
  for (const auto& name : read_exactly<std::string>(group, "nodes/kind", problem.nodes.size())) {
    const std::size_t kind = data::index_of(kind_names, name).value_or(kind_names.size());
    group.expect(kind < kind_names.size(), "nodes/kind");
    problem.kinds.push_back(static_cast<pbtn::NodeKind>(kind));
  }
  group.expect(problem.times.size() >= 2, "times");
  return problem;
}

}  // namespace

void write_posterior(const Group& root, const Posterior& posterior,
                     std::span<const pbtn::Slot> slots) {
  const Group group = root.create("pbtn");
  for_each_attribute(posterior, [&](const char* name, auto value) { group.set(name, value); });
  group.set<std::uint8_t>("converged", posterior.diagnostics.converged);
  group.append("nodes/name", posterior.problem.nodes);
  append_each(group, "nodes/kind", posterior.problem.kinds,
              [](pbtn::NodeKind kind) { return kind_names[static_cast<std::size_t>(kind)]; });
  group.append("times", posterior.problem.times);
  group.append("signals/threshold", posterior.thresholds.levels);
  group.append("signals/separation", posterior.thresholds.separation);
  std::vector<std::string> names;
  while (names.size() < posterior.layout().size()) {
    names.push_back(posterior.parameter_name(names.size()));
  }
  group.append("parameters/name", names);
  write_state(group, slots, names.size());
  if (posterior.draws.records.empty()) return;
  write_samples(group, posterior.draws, names.size());
  write_summary(group, posterior);
}

Posterior read_posterior(const Result& result, Samples samples) {
  const Identity& identity = result.header.identity;
  if (identity.method != "pbtn") {
    throw InputError("this needs a result of pbtn, not of {}", identity.method);
  }
  const Group group = result.root.open("pbtn");
  if (!group.has("samples")) {
    throw InputError(
        "the run stopped in its warm-up and has no samples yet; --resume continues it");
  }
  const std::size_t signals = identity.data.signals.size();
  Posterior posterior{.problem = read_problem(group),
                      .thresholds = {read_exactly<double>(group, "signals/threshold", signals),
                                     read_exactly<double>(group, "signals/separation", signals)}};
  for_each_attribute(posterior,
                     [&]<class T>(const char* name, T& value) { value = group.get<T>(name); });
  posterior.diagnostics.converged = group.get<std::uint8_t>("converged") != 0;
  if (identity.setting("score") == "median") posterior.score = pbtn::EdgeScore::median;
  read_summary(group, posterior);
  if (samples == Samples::read) posterior.draws.records = read_samples(group, posterior.layout());
  return posterior;
}

Checkpoint read_checkpoint(const Result& result) {
  const Group group = result.root.open("pbtn");
  const pbtn::Layout layout = pbtn::Layout::of(read_problem(group));
  return {group.get<std::uint64_t>("generations"), read_state(group, layout),
          read_samples(group, layout)};
}

}  // namespace sigweave::store
