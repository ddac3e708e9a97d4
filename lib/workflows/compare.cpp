#include "workflows/compare.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/error.hpp"
#include "data/sheet.hpp"
#include "data/text.hpp"
#include "data/treatments.hpp"
#include "evaluate/shared_edges.hpp"
#include "seldom/profiles.hpp"
#include "store/seldom.hpp"
#include "workflows/difference_tables.hpp"
#include "workflows/open_run.hpp"
#include "workflows/score_tables.hpp"

namespace sigweave::workflows {
namespace {

namespace fs = std::filesystem;
using evaluate::Agreement;
using evaluate::Profile;
using evaluate::SharedEdge;

DifferenceTables tables_for(Log& log, const std::vector<std::string>& lines,
                            const CompareOptions& options) {
  const auto traits = options.groups.empty() ? std::vector<data::Trait>()
                                             : data::read_traits(options.groups, lines);
  if (!options.groups.empty() && traits.empty())
    throw InputError("{} has no column of groups", options.groups.string());
  return {log, lines, traits, options.false_discovery_rate};
}

Output effects_output(const CompareOptions& options) {
  return {options.effects, options.network.out.overwrite};
}

void compare_panel(Log& log, const CompareOptions& options) {
  const store::Result result = open_run(log, options.runs.front());
  if (!result.header.identity.data.is_panel())
    throw InputError("a comparison needs a panel, or two runs or more");
  if (options.network.context || options.network.min_score)
    throw InputError("--context and --min-score are for separate runs");
  const DifferenceTables tables = tables_for(log, result.header.identity.data.lines, options);
  seldom::Ensemble panel = store::read_panel(result);
  tables.write(options.network.out, edge_subject,
               seldom::edge_profiles(panel, infer_seldom_network(panel).network));
  if (options.effects.empty()) return;
  tables.write(effects_output(options), treatment_subject,
               seldom::treatment_profiles(seldom::blended_lines(std::move(panel))));
}

struct Runs {
  std::vector<std::string> labels;
  std::vector<evaluate::CalledNetwork> networks;
  /// None unless all are SELDOM's.
  std::vector<seldom::Ensemble> ensembles;
};

Runs read_runs(Log& log, const CompareOptions& options) {
  Runs runs;
  for (const fs::path& run : options.runs) {
    const store::Result result = open_run(log, run);
    if (result.header.identity.data.is_panel())
      throw InputError("{} is a panel; compare its lines by naming it alone", run.string());
    InferredNetwork inferred =
        result.header.identity.method == "seldom"
            ? infer_seldom_network(runs.ensembles.emplace_back(store::read_ensemble(result)),
                                   options.network.context)
            : infer_network(result, options.network);
    if (options.network.min_score) {
      for (data::Edge& edge : inferred.network.edges) edge.belief.reset();
    }
    runs.networks.push_back(
        {std::move(inferred.network), options.network.min_score.value_or(inferred.threshold)});
    const auto has_same_stem = [&](const fs::path& other) { return other.stem() == run.stem(); };
    runs.labels.push_back(
        (std::ranges::count_if(options.runs, has_same_stem) > 1 ? run : run.stem()).string());
  }
  if (runs.ensembles.size() < runs.labels.size()) runs.ensembles.clear();
  if (runs.ensembles.empty() && !(options.effects.empty() && options.groups.empty()))
    throw InputError("--effects and --groups are for results of seldom");
  return runs;
}

using ByNames = std::map<std::pair<std::string, std::string>, const Profile*>;

/// Members may put one effect on different edges. So an edge differs only if its effect does and,
/// where every run has a drug for its source, so does what some such drug does to its target.
void require_differing_effects(std::vector<SharedEdge>& edges, const ByNames& effects,
                               std::span<const Profile> treatments, const data::Dataset& data,
                               double rate) {
  std::map<std::string, std::set<std::string>> blocked;  // by condition
  for (const data::Experiment& experiment : data.experiments) {
    std::set<std::string>& own =
        blocked[data::condition_name(data.treatments, experiment.doses, data)];
    for (std::size_t t = 0; t < data.treatments.size(); ++t) {
      if (experiment.doses[t] > 0)
        own.insert(data.treatments[t].targets.begin(), data.treatments[t].targets.end());
    }
  }
  std::map<std::pair<std::string, std::string>, bool> drug_differs;
  for (const Profile& profile : treatments) {
    for (const std::string& source : blocked[profile.cause]) {
      if (!is_missing(profile.q)) drug_differs[{source, profile.signal}] |= profile.q <= rate;
    }
  }
  for (SharedEdge& edge : edges) {
    const auto drug = drug_differs.find({edge.source, edge.target});
    const bool is_borne_out = effects.at({edge.source, edge.target})->q <= rate &&
                              (drug == drug_differs.end() || drug->second);
    if (edge.agreement == Agreement::differs && !is_borne_out) edge.agreement = Agreement::unclear;
  }
  std::ranges::stable_sort(edges, {}, &SharedEdge::agreement);
}

void write_shared_edges(Log& log, const Output& out, const Runs& runs,
                        std::span<const SharedEdge> edges, const ByNames& effects) {
  data::TableWriter table(table_separator(out.path));
  table.cell("source").cell("target").cell("agreement");
  for (const std::string& label : runs.labels) table.cell("score:" + label).cell("sign:" + label);
  for (std::size_t n = 0; n < runs.labels.size(); ++n) {
    if (runs.networks[n].network.has_beliefs()) table.cell("probability:" + runs.labels[n]);
  }
  for (std::size_t n = 0; n < runs.ensembles.size(); ++n) {
    for (const char* figure : {"effect:", "lower_95:", "upper_95:"})
      table.cell(figure + runs.labels[n]);
  }
  if (!runs.ensembles.empty()) table.cell("q");
  table.end_row();

  constexpr std::array words{"shared", "opposite", "differs", "unclear"};
  std::array<std::size_t, words.size()> counts{};
  for (const SharedEdge& edge : edges) {
    const auto agreement = static_cast<std::size_t>(edge.agreement);
    ++counts[agreement];
    table.cell(edge.source).cell(edge.target).cell(words[agreement]);
    for (std::size_t n = 0; n < runs.labels.size(); ++n)
      table.cell(data::rounded(edge.scores[n])).cell(edge.signs[n]);
    for (std::size_t n = 0; n < runs.labels.size(); ++n) {
      if (runs.networks[n].network.has_beliefs()) table.cell(data::rounded(edge.sureness[n]));
    }
    if (const auto found = effects.find({edge.source, edge.target}); found != effects.end()) {
      for (const evaluate::Effect& effect : found->second->lines)
        table.cell(data::rounded(effect.size))
            .cell(data::rounded(effect.lower))
            .cell(data::rounded(effect.upper));
      table.cell(data::rounded(found->second->q));
    }
    table.end_row();
  }
  out.write(table.text());
  log.info("Edges: {} shared, {} of opposite sign, {} that differ, {} unclear", counts[0],
           counts[1], counts[2], counts[3]);
}

/// The runs' cell lines, if those tell them apart.
std::vector<std::string> line_names(const Runs& runs) {
  std::vector<std::string> names;
  names.reserve(runs.ensembles.size());
  for (const seldom::Ensemble& run : runs.ensembles) names.push_back(run.data.cell_line);
  return data::distinct(names).size() == names.size() && !data::index_of(names, "") ? names
                                                                                    : runs.labels;
}

void compare_runs(Log& log, const CompareOptions& options) {
  const Runs runs = read_runs(log, options);
  const Output& out = options.network.out;
  std::vector<SharedEdge> edges = compare_networks(runs.networks);
  if (runs.ensembles.empty()) return write_shared_edges(log, out, runs, edges, {});

  const DifferenceTables tables = tables_for(log, line_names(runs), options);
  std::vector<data::Edge> called;
  called.reserve(edges.size());
  for (const SharedEdge& edge : edges) called.push_back({edge.source, edge.target});
  const std::vector<Profile> profiles = seldom::edge_profiles(runs.ensembles, called),
                             treatments = seldom::treatment_profiles(runs.ensembles);
  if (!options.effects.empty())
    tables.write(effects_output(options), treatment_subject, treatments);
  if (!options.groups.empty()) return tables.write(out, edge_subject, profiles);
  ByNames effects;
  for (const Profile& profile : profiles) effects[{profile.cause, profile.signal}] = &profile;
  require_differing_effects(edges, effects, treatments, runs.ensembles.front().data,
                            options.false_discovery_rate);
  write_shared_edges(log, out, runs, edges, effects);
}

}  // namespace

void write_comparison(const Context& context, const CompareOptions& options) {
  options.network.out.check_with(options.effects);
  (options.runs.size() == 1 ? compare_panel : compare_runs)(context.log, options);
}

}  // namespace sigweave::workflows
