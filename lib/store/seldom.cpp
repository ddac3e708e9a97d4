#include "store/seldom.hpp"

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "base/error.hpp"
#include "data/text.hpp"
#include "store/member_tables.hpp"

namespace sigweave::store {
namespace {

using seldom::Cue;
using seldom::Member;
using seldom::Scale;

const std::string recipe_prefix = "recipe.";

/// How a field is stored: a count as itself, a flag or an enum as a small integer.
template <class T>
using Stored = std::conditional_t<std::is_enum_v<T> || std::is_same_v<T, bool>, std::uint8_t, T>;

/// Writes or reads one field of many records as one array, so each table's layout stands once.
struct Writer {
  const Group& group;

  template <class Record, class T>
  void operator()(const char* name, const std::vector<Record>& records, T Record::*field) const {
    std::vector<Stored<T>> column;
    column.reserve(records.size());
    for (const Record& record : records) column.push_back(static_cast<Stored<T>>(record.*field));
    group.append(name, column);
  }
};

struct Reader {
  const Group& group;
  std::size_t first = 0;

  template <class Record, class T>
  void operator()(const char* name, std::vector<Record>& records, T Record::*field) const {
    const auto column = group.read<Stored<T>>(name, first, records.size());
    for (std::size_t i = 0; i < records.size(); ++i) records[i].*field = static_cast<T>(column[i]);
  }
};

void frame_columns(const auto& column, auto& frame) {
  column("treatments/input", frame.cues, &Cue::input);
  column("treatments/level", frame.cues, &Cue::level);
  column("treatments/largest_dose", frame.cues, &Cue::largest_dose);
  column("signals/log", frame.scales, &Scale::log);
  column("signals/origin", frame.scales, &Scale::origin);
  column("signals/span", frame.scales, &Scale::span);
  column("signals/floor", frame.scales, &Scale::floor);
}

seldom::Frame read_frame(const Group& group, const data::Dataset& data) {
  seldom::Frame frame{
      group.read<std::string>("states"),        group.read<std::string>("inputs"),
      std::vector<Cue>(data.treatments.size()), std::vector<Scale>(data.signals.size()),
      group.read<double>("signals/noise"),      group.read_table<double>("initial"),
      group.get<double>("pre_incubation")};
  frame_columns(Reader{group}, frame);
  group.expect(frame.states.size() >= frame.signals() && frame.noise.size() == frame.signals(),
               "signals");
  group.expect(
      frame.initial.rows() == data.experiments.size() && frame.initial.columns() == frame.signals(),
      "initial");
  for (const Cue& cue : frame.cues)
    group.expect(cue.input < std::ssize(frame.inputs), "treatments");
  return frame;
}

bool fits(const ode::Model& model, const seldom::Frame& frame) {
  const auto is_source = [&](const ode::Regulator& regulator) {
    return regulator.source < frame.sources();
  };
  const auto node_fits = [&](const ode::Node& node) {
    return std::ranges::all_of(node.regulators, is_source);
  };
  const auto effect_fits = [&](const ode::Effect& effect) {
    const bool activity = effect.form == ode::InhibitorForm::activity;
    return effect.drug < frame.cues.size() &&
           effect.target < (activity ? frame.sources() : frame.states.size());
  };
  return model.nodes.size() == frame.states.size() && std::ranges::all_of(model.nodes, node_fits) &&
         std::ranges::all_of(model.effects, effect_fits);
}

/// The fields that a result lacks are its protocol's.
seldom::Recipe read_recipe(const Identity& identity) {
  const bool paper = identity.setting("protocol") == "paper";
  seldom::Recipe recipe = preset(paper ? seldom::Protocol::paper : seldom::Protocol::fast);
  for (const auto& field : describe(recipe)) {
    const std::string stored = identity.setting(recipe_prefix + field.first);
    if (!stored.empty()) set_field(recipe, field.first, stored);
  }
  return recipe;
}

std::string listed_edges(const data::Network& network) {
  std::vector<std::string> edges;
  for (const data::Edge& edge : network.edges) {
    edges.push_back(fmt::format("{} ({}) {} = {}{}", edge.source, edge.sign, edge.target,
                                edge.score,
                                edge.gate != 0 ? fmt::format(" in gate {}", edge.gate) : ""));
  }
  return data::join(edges, "; ");
}

}  // namespace

std::vector<NamedValue> describe(const seldom::Settings& settings, const seldom::Frame& frame) {
  const bool paper = settings.recipe.steps == seldom::Protocol::paper;
  std::vector<std::string> series;
  for (const auto& [input, columns] : settings.dose_series)
    series.push_back(input + "=" + data::join(columns, ","));
  const auto strength = settings.strength();
  std::vector<NamedValue> all{
      {"protocol", name_in(seldom::protocol_names, settings.recipe.steps)},
      {"seed", std::to_string(settings.seed)},
      {"max-in-degree", std::to_string(settings.max_in_degree)},
      {"reduce", settings.reduce ? "true" : "false"},
      {"scale", name_in(seldom::scale_names, frame.scale)},
      {"inhibitor-form", name_in(seldom::form_names, settings.form())},
      {"inhibitor-strength", strength ? fmt::format("{}", *strength) : "learned"},
      {"pre-incubation", fmt::format("{}", settings.pre_incubation)},
      {"dose", data::join(series, "; ")},
      {"prior", listed_edges(settings.prior)},
      {"network", settings.network ? listed_edges(*settings.network) : ""},
      {"evaluations", paper ? std::to_string(settings.evaluations) : ""}};
  for (const auto& [name, value] : describe(settings.recipe))
    all.push_back({recipe_prefix + name, value});
  return all;
}

void write_frame(const Group& group, const seldom::Frame& frame) {
  group.append("states", frame.states);
  group.append("inputs", frame.inputs);
  group.append("signals/noise", frame.noise);
  group.append("initial", frame.initial);
  group.set("pre_incubation", frame.pre_incubation);
  frame_columns(Writer{group}, frame);
}

seldom::Ensemble read_outline(const Result& result) {
  const Identity& identity = result.header.identity;
  if (identity.method != "seldom")
    throw InputError("this needs a result of seldom, not of {}", identity.method);
  const Group group = result.root.open("seldom");
  seldom::Ensemble ensemble{read_recipe(identity), identity.data, read_frame(group, identity.data)};
  ensemble.constrained = !identity.setting("network").empty();
  for (const auto& [name, scale] : seldom::scale_names) {
    if (name == identity.setting("scale")) ensemble.frame.scale = scale;
  }
  return ensemble;
}

seldom::Ensemble read_roster(const Result& result) {
  seldom::Ensemble ensemble = read_outline(result);
  const Group group = result.root.open("seldom");
  const auto indices = group.read<std::size_t>("members/index");
  const auto errors = group.read<double>("members/rmse", 0, indices.size());
  if (indices.empty())
    throw InputError("the run has no finished member yet; continue it with --resume");
  for (std::size_t m = 0; m < indices.size(); ++m) {
    ensemble.members.push_back({.index = indices[m], .rmse = errors[m]});
  }
  return ensemble;
}

void read_models(const Result& result, seldom::Ensemble& roster, std::size_t first,
                 std::size_t count) {
  const MemberIndex file(result.root.open("seldom"));
  MemberTables batch;
  for (std::size_t next = first; next < first + count; batch.clear()) {
    batch.add(file, next, std::min(MemberTables::batch_size, first + count - next));
    for (Member& member : batch.members()) {
      file.group().expect(fits(member.model, roster.frame), "members");
      roster.members[next++] = std::move(member);
    }
  }
}

seldom::Ensemble read_ensemble(const Result& result) {
  seldom::Ensemble ensemble = read_roster(result);
  read_models(result, ensemble, 0, ensemble.members.size());
  return ensemble;
}

}  // namespace sigweave::store
