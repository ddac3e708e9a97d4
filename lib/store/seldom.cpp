#include "store/seldom.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <type_traits>

#include "base/error.hpp"
#include "data/panel.hpp"
#include "data/text.hpp"
#include "seldom/panel.hpp"
#include "seldom/plan.hpp"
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
  void operator()(const char* name, const std::vector<Record>& records, T Record::* field) const {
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
  void operator()(const char* name, std::vector<Record>& records, T Record::* field) const {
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

/// Format 1 lacks these.
void later_columns(const auto& column, auto& frame) {
  column("treatments/targeted", frame.cues, &Cue::targeted);
  column("signals/background", frame.scales, &Scale::background);
  column("outliers/experiment", frame.outliers, &data::Place::experiment);
  column("outliers/sample", frame.outliers, &data::Place::sample);
  column("outliers/signal", frame.outliers, &data::Place::signal);
  column("bags/drug", frame.bags, &seldom::Bag::drug);
}

void smoothness_tables(const auto& table, auto& smoothness) {
  table("smoothness/start/terms", smoothness.start.terms);
  table("smoothness/start/relevance", smoothness.start.relevance);
  table("smoothness/later/terms", smoothness.later.terms);
  table("smoothness/later/relevance", smoothness.later.relevance);
}

void guide_tables(const auto& table, auto& guide) {
  table("guide/doses", guide.doses);
  table("guide/data", guide.data);
  table("guide/mechanism", guide.mechanism);
  table("guide/doubt", guide.doubt);
}

/// Calls number(name, field) for each attribute of the group `blend`.
void blend_numbers(const auto& number, auto& blend) {
  number("innovation", blend.weights.innovation);
  number("pull", blend.weights.pull);
  number("effect", blend.weights.effect);
  number("borrowed", blend.weights.borrowed);
  for (std::size_t b = 0; b < seldom::band_coverages.size(); ++b)
    number(fmt::format("half_width_{:.0f}", 100 * seldom::band_coverages[b]),
           blend.weights.half_widths[b]);
  for (const auto& [prefix, check] :
       {std::pair("experiments_", &blend.on_experiments), {"drugs_", &blend.on_drugs}}) {
    const std::string of = prefix;
    number(of + "readings", check->readings);
    number(of + "rmse", check->rmse);
    number(of + "mechanism_rmse", check->mechanism_rmse);
    number(of + "plain_mean_rmse", check->plain_mean_rmse);
    number(of + "control_rmse", check->control_rmse);
    number(of + "additive_rmse", check->additive_rmse);
  }
}

seldom::Blend read_blend(const Group& group, const data::Dataset& data) {
  seldom::Blend blend{.mechanism = group.read_table<double>("mechanism")};
  blend_numbers([&]<class T>(const std::string& name, T& field) { field = group.get<T>(name); },
                blend);
  group.expect(blend.mechanism.rows() == seldom::plan_of(data).rows() &&
                   blend.mechanism.columns() == data.signals.size(),
               "mechanism");
  if (!group.has("guide")) return blend;
  seldom::Guide& guide = blend.guide;
  guide.times = group.read<double>("guide/times");
  guide_tables([&](const char* name, Matrix& table) { table = group.read_table<double>(name); },
               guide);
  group.expect(!guide.times.empty() && guide.doses.columns() == data.treatments.size(), "guide");
  for (const Matrix* table : {&guide.data, &guide.mechanism, &guide.doubt}) {
    group.expect(table->rows() == guide.doses.rows() * guide.times.size() &&
                     table->columns() == data.signals.size(),
                 "guide");
  }
  return blend;
}

std::string line_group(std::size_t line) { return fmt::format("lines/{}", line); }

void read_later_parts(const Group& group, const data::Dataset& data, seldom::Frame& frame) {
  frame.outliers.resize(group.shape("outliers/signal").front());
  frame.bags.resize(group.shape("bags/drug").front());
  later_columns(Reader{group}, frame);
  smoothness_tables(
      [&](const char* name, Matrix& table) {
        if (group.has(name)) table = group.read_table<double>(name);
      },
      frame.smoothness);
  frame.loadings = group.read<double>("loadings");
  const auto left_out = group.read_table<std::uint8_t>("bags/left_out");
  group.expect(left_out.flat().size() == frame.bags.size() * data.experiments.size(), "bags");
  for (std::size_t b = 0; b < frame.bags.size(); ++b) {
    frame.bags[b].left_out.assign(left_out.row(b).begin(), left_out.row(b).end());
    group.expect(frame.bags[b].drug < std::ssize(frame.cues), "bags");
  }
  for (const auto [experiment, sample, signal] : frame.outliers) {
    group.expect(experiment < data.experiments.size() && signal < frame.signals() &&
                     sample < data.experiments[experiment].samples.size(),
                 "outliers");
  }
  std::size_t samples = 0;
  for (const data::Experiment& experiment : data.experiments) samples += experiment.samples.size();
  group.expect(frame.loadings.empty() || frame.loadings.size() == samples, "loadings");
  frame.side_inputs = group.get<std::size_t>("side_inputs");
  group.expect(frame.side_inputs <= frame.inputs.size(), "side_inputs");
}

seldom::Frame read_frame(const Group& group, const data::Dataset& data) {
  seldom::Frame frame{
      group.read<std::string>("states"),        group.read<std::string>("inputs"),
      std::vector<Cue>(data.treatments.size()), std::vector<Scale>(data.signals.size()),
      group.read<double>("signals/noise"),      group.read_table<double>("initial"),
      group.get<double>("pre_incubation")};
  frame_columns(Reader{group}, frame);
  for (Cue& cue : frame.cues) cue.targeted = cue.input < 0;
  if (group.has("bags")) read_later_parts(group, data, frame);
  group.expect(frame.states.size() >= frame.signals() && frame.noise.size() == frame.signals(),
               "signals");
  group.expect(
      frame.initial.rows() == data.experiments.size() && frame.initial.columns() == frame.signals(),
      "initial");
  for (const Cue& cue : frame.cues)
    group.expect(cue.input < std::ssize(frame.inputs), "treatments");
  return frame;
}

void read_line_frames(const Group& group, seldom::Ensemble& panel) {
  for (const data::Dataset& line : data::split_lines(panel.data)) {
    const Group own = group.open(line_group(panel.frame.lines.size()));
    seldom::Frame& frame = panel.frame.lines.emplace_back(read_frame(own, line));
    frame.scale = panel.frame.scale;
    own.expect(frame.states == panel.frame.states && frame.inputs == panel.frame.inputs &&
                   frame.bags.size() == panel.frame.bags.size(),
               "states");
    if (own.has("blend")) panel.line_blends.push_back(read_blend(own.open("blend"), line));
  }
  group.expect(panel.line_blends.empty() || panel.line_blends.size() == panel.data.lines.size(),
               "lines");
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

bool fits(const Member& member, const seldom::Frame& frame) {
  const auto line_fits = [](const Member& line, const seldom::Frame& own) {
    return fits(line, own);
  };
  return fits(member.model, frame) && member.bag < std::ssize(frame.bags) &&
         std::ranges::equal(member.lines, frame.lines, line_fits);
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

/// Release 0.2.0 kept them only as text: "A (1) B = 0.5; C (-1) B = 1 in gate 2". A name may hold
/// "; " or brackets.
data::Network edges_in_setting(const std::string& text) {
  constexpr std::array<std::pair<std::string_view, int>, 3> signs{
      {{" (1) ", 1}, {" (-1) ", -1}, {" (0) ", 0}}};
  data::Network known;
  for (std::size_t start = 0, open = 0; (open = text.find(" (", open)) != std::string::npos;) {
    const auto* const sign = std::ranges::find_if(signs, [&](const auto& one) {
      return std::string_view(text).substr(open).starts_with(one.first);
    });
    if (sign == signs.end()) {
      ++open;
      continue;
    }
    const std::size_t target = open + sign->first.size();
    const std::size_t end = std::min(text.find("; ", text.find(" = ", target)), text.size());
    const std::size_t equals = text.rfind(" = ", end);
    if (equals == std::string::npos || equals < target) break;
    const std::vector<std::string> words = data::split(text.substr(equals, end - equals), " =");
    if (words.empty()) break;
    const double gate = words.size() > 1 ? data::parse_number(words.back()).value_or(0) : 0;
    known.edges.push_back({.source = text.substr(start, open - start),
                           .target = text.substr(target, equals - target),
                           .score = data::parse_number(words.front()).value_or(1),
                           .sign = sign->second,
                           .gate = static_cast<int>(std::clamp(gate, 0.0, 1e9))});
    start = open = end + 2;
  }
  return known;
}

}  // namespace

std::vector<NamedValue> describe(const seldom::Settings& settings, const seldom::Frame& frame) {
  const bool paper = settings.recipe.steps == seldom::Protocol::paper;
  std::vector<std::string> series;
  series.reserve(settings.dose_series.size());
  for (const auto& [input, columns] : settings.dose_series)
    series.push_back(input + "=" + data::join(columns, ","));
  const auto strength = settings.strength();
  const auto size_of = [](const data::Network& network) {
    return data::counted(network.edges.size(), "edge");
  };
  std::vector<NamedValue> all{
      {"protocol", name_in(seldom::protocol_names, settings.recipe.steps)},
      {"seed", std::to_string(settings.seed)},
      {"max-in-degree", settings.max_in_degree ? std::to_string(*settings.max_in_degree) : "auto"},
      {"reduce", settings.reduce ? "true" : "false"},
      {"scale", name_in(seldom::scale_names, frame.scale)},
      {"inhibitor-form", name_in(seldom::form_names, settings.form())},
      {"inhibitor-strength", strength ? fmt::format("{}", *strength) : "learned"},
      {"pre-incubation", fmt::format("{}", settings.pre_incubation)},
      {"dose", data::join(series, "; ")},
      {"prior", settings.prior.edges.empty() ? "" : size_of(settings.prior)},
      {"network", settings.network ? size_of(*settings.network) : ""},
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
  later_columns(Writer{group}, frame);
  smoothness_tables(
      [&](const char* name, const Matrix& table) {
        if (!table.flat().empty()) group.append(name, table);
      },
      frame.smoothness);
  group.set("side_inputs", static_cast<int>(frame.side_inputs));
  group.append("loadings", frame.loadings);
  Array2<std::uint8_t> left_out(frame.bags.size(), frame.initial.rows());
  for (std::size_t b = 0; b < frame.bags.size(); ++b)
    std::ranges::copy(frame.bags[b].left_out, left_out.row(b).begin());
  group.append("bags/left_out", left_out);
  if (!frame.lines.empty() && !group.has("lines")) group.create("lines");
  for (std::size_t l = 0; l < frame.lines.size(); ++l)
    write_frame(group.create(line_group(l)), frame.lines[l]);
}

void write_blends(const Group& group, std::span<const seldom::Blend> blends) {
  for (std::size_t l = 0; const seldom::Blend& blend : blends) {
    const Group own = (blends.size() > 1 ? group.open(line_group(l++)) : group).create("blend");
    own.append("mechanism", blend.mechanism);
    blend_numbers([&](const std::string& name, auto field) { own.set(name, field); }, blend);
    if (blend.guide.empty()) continue;
    own.append("guide/times", blend.guide.times);
    guide_tables([&](const char* name, const Matrix& table) { own.append(name, table); },
                 blend.guide);
  }
}

seldom::Ensemble read_outline(const Result& result) {
  const Identity& identity = result.header.identity;
  if (identity.method != "seldom")
    throw InputError("this needs a result of seldom, not of {}", identity.method);
  const Group group = result.root.open("seldom");
  seldom::Ensemble ensemble{read_recipe(identity), identity.data, read_frame(group, identity.data)};
  if (group.has("blend")) ensemble.blend = read_blend(group.open("blend"), identity.data);
  ensemble.constrained = !identity.setting("network").empty();
  ensemble.known = read_known_edges(identity);
  for (const auto& [name, scale] : seldom::scale_names) {
    if (name == identity.setting("scale")) ensemble.frame.scale = scale;
  }
  if (identity.data.is_panel()) read_line_frames(group, ensemble);
  return ensemble;
}

data::Network read_known_edges(const Identity& identity) {
  if (!identity.known_edges.empty()) return {.edges = identity.known_edges};
  return edges_in_setting(identity.setting("network") + identity.setting("prior"));
}

seldom::Settings read_settings(const Result& result) {
  const Identity& identity = result.header.identity;
  const seldom::Ensemble outline = read_outline(result);
  seldom::Settings settings{
      .recipe = outline.recipe,
      .reduce = identity.setting("reduce") == "true",
      .scale = outline.frame.scale,
      .inhibitor_strength = data::parse_number(identity.setting("inhibitor-strength"))};
  const auto read = [&](const char* name, auto& field) {
    const std::string text = identity.setting(name);
    std::from_chars(text.data(), text.data() + text.size(), field);
  };
  read("seed", settings.seed);
  if (identity.setting("max-in-degree") != "auto")
    read("max-in-degree", settings.max_in_degree.emplace());
  read("pre-incubation", settings.pre_incubation);
  read("evaluations", settings.evaluations);
  for (const auto& [name, form] : seldom::form_names) {
    if (name == identity.setting("inhibitor-form")) settings.inhibitor_form = form;
  }
  for (const std::string& series : data::split(identity.setting("dose"), ";")) {
    const std::size_t equals = series.find('=');
    settings.dose_series.push_back(
        {series.substr(0, equals), data::split(series.substr(equals + 1), ",")});
  }
  data::Network known = outline.known;
  known.nodes = outline.frame.states;
  (outline.constrained ? settings.network.emplace() : settings.prior) = std::move(known);
  return settings;
}

std::vector<std::size_t> read_member_indices(const Result& result) {
  return result.root.open("seldom").read<std::size_t>("members/index");
}

seldom::Ensemble read_roster(const Result& result) {
  seldom::Ensemble ensemble = read_outline(result);
  const Group group = result.root.open("seldom");
  const auto indices = read_member_indices(result);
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
  const MemberIndex file(result.root.open("seldom"), result.header.identity.data.lines.size());
  MemberTables batch;
  for (std::size_t next = first; next < first + count; batch.clear()) {
    batch.add(file, next,
              std::min(MemberTables::batch_size(roster.data.lines.size()), first + count - next));
    for (Member& member : batch.members()) {
      file.group().expect(fits(member, roster.frame), "members");
      roster.members[next++] = std::move(member);
    }
  }
}

seldom::Ensemble read_ensemble(const Result& result, std::string_view cell_line) {
  const std::size_t line = seldom::line_named(result.header.identity.data, cell_line);
  return std::move(seldom::blended_lines(read_panel(result))[line]);
}

std::vector<seldom::Ensemble> read_lines(const Result& result, std::string_view cell_line) {
  if (cell_line.empty()) return seldom::blended_lines(read_panel(result));
  std::vector<seldom::Ensemble> lines;
  lines.push_back(read_ensemble(result, cell_line));
  return lines;
}

seldom::Ensemble read_panel(const Result& result) {
  seldom::Ensemble ensemble = read_roster(result);
  read_models(result, ensemble, 0, ensemble.members.size());
  return ensemble;
}

}  // namespace sigweave::store
