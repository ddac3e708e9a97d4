#include "workflows/inspect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/statistics.hpp"
#include "data/network_io.hpp"
#include "data/proteins.hpp"
#include "data/text.hpp"
#include "seldom/panel.hpp"
#include "store/seldom.hpp"
#include "workflows/open_run.hpp"
#include "workflows/readout_notes.hpp"

namespace sigweave::workflows {
namespace {

using data::Dataset;
using data::TreatmentKind;
using Names = std::vector<std::string>;

Names names_of_kind(const Dataset& dataset, TreatmentKind kind) {
  Names names;
  for (const data::Treatment& treatment : dataset.treatments) {
    if (treatment.kind == kind) names.push_back(data::short_name(treatment));
  }
  return names;
}

/// A baseline that several experiments share counts once.
std::size_t missing_at_time_zero(const Dataset& dataset) {
  std::set<std::string> baselines;
  std::size_t count = 0;
  for (const bool own : {true, false}) {
    for (const data::Experiment& experiment : dataset.experiments) {
      if ((experiment.time_zero == data::TimeZero::own) != own) continue;
      std::string baseline;
      std::size_t gaps = 0;
      for (const data::Sample& sample : experiment.samples) {
        if (sample.time > 0) break;
        baseline += fmt::format("{};", fmt::join(sample.values, ","));
        gaps += std::ranges::count_if(sample.values, is_missing);
      }
      if (baselines.insert(baseline).second || own) count += gaps;
    }
  }
  return count;
}

/// Of the samples after time zero, since baselines are shared.
struct Coverage {
  std::size_t samples = 0;
  /// At time zero too.
  std::size_t missing_values = 0;
  std::size_t fewest_replicates = 0;
  std::size_t most_replicates = 0;
  /// Experiments that lack one of the times.
  std::size_t ragged = 0;
};

Coverage coverage_of(const Dataset& dataset) {
  const std::size_t times = std::ranges::count_if(dataset.times(), [](double t) { return t > 0; });
  Coverage coverage{.missing_values = missing_at_time_zero(dataset)};
  std::set<std::size_t> counts;
  for (const data::Experiment& experiment : dataset.experiments) {
    std::map<double, std::size_t> replicates;
    for (const data::Sample& sample : experiment.samples) {
      if (sample.time == 0) continue;
      ++replicates[sample.time];
      ++coverage.samples;
      coverage.missing_values += std::ranges::count_if(sample.values, is_missing);
    }
    for (const auto& entry : replicates) counts.insert(entry.second);
    if (replicates.size() < times) ++coverage.ragged;
  }
  coverage.fewest_replicates = *counts.begin();
  coverage.most_replicates = *counts.rbegin();
  return coverage;
}

std::string as_json(const data::Reading& reading) {
  const Dataset& dataset = reading.dataset;
  const Coverage coverage = coverage_of(dataset);
  nlohmann::ordered_json json;
  json["cell_line"] = dataset.cell_line;
  if (dataset.is_panel()) json["cell_lines"] = dataset.lines;
  json["stimuli"] = names_of_kind(dataset, TreatmentKind::stimulus);
  json["inhibitors"] = names_of_kind(dataset, TreatmentKind::inhibitor);
  json["overexpressed"] = names_of_kind(dataset, TreatmentKind::overexpression);
  json["targets"] = json["doses"] = nlohmann::ordered_json::object();
  for (std::size_t t = 0; t < dataset.treatments.size(); ++t) {
    const data::Treatment& treatment = dataset.treatments[t];
    if (!treatment.is_stimulus()) {
      json["targets"][treatment.name] = treatment.targets;
    }
    if (!treatment.inhibiting_sites.empty())
      json["inhibiting_sites"][treatment.name] = treatment.inhibiting_sites;
    json["doses"][treatment.name] = applied_doses(dataset, t);
  }
  json["signals"] = dataset.signals;
  const std::vector<data::Site> sites = dataset.signal_sites();
  for (std::size_t s = 0; s < sites.size(); ++s) {
    json["sites"][dataset.signals[s]] = {
        {"protein", sites[s].protein},
        {"genes", sites[s].genes},
        {"site", sites[s].residue},
        {"effect", sites[s].sign() < 0 ? "inhibiting" : "activating"},
        {"phenotype", sites[s].is_phenotype}};
  }
  json["times"] = dataset.times();
  json["experiments"] = dataset.experiments.size();
  json["samples"] = coverage.samples;
  json["missing_values"] = coverage.missing_values;
  json["notes"] = reading.notes;
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

/// A heading, and its items wrapped beside it.
std::string entry(std::string_view heading, const Names& items) {
  constexpr std::size_t indent = 13;
  constexpr std::size_t width = 100;
  std::string text = fmt::format("{:<{}}", heading, indent);
  std::size_t column = indent;
  for (const std::string& item : items.empty() ? Names{"none"} : items) {
    if (column > indent) {
      const bool full = column + item.size() + 3 > width;
      text += full ? ",\n" + std::string(indent, ' ') : ", ";
      column = full ? indent : column + 2;
    }
    text += item;
    column += item.size();
  }
  return text + '\n';
}

Names as_texts(const std::vector<double>& numbers) {
  Names texts;
  for (const double number : numbers) texts.push_back(fmt::format("{}", number));
  return texts;
}

std::string treatment_entries(const Dataset& dataset, const Names& known_nodes) {
  Names stimuli;
  std::string inhibitors, overexpressed;
  for (std::size_t t = 0; t < dataset.treatments.size(); ++t) {
    const data::Treatment& treatment = dataset.treatments[t];
    const std::vector<double> doses = applied_doses(dataset, t);
    std::string name = treatment.name;
    if (!doses.empty() && doses != std::vector{1.0}) {
      name += fmt::format(" (at {})", data::listed(as_texts(doses)));
    }
    if (treatment.is_stimulus()) {
      stimuli.push_back(name);
      continue;
    }
    const bool inhibits = treatment.is_inhibitor();
    std::string& lines = inhibits ? inhibitors : overexpressed;
    lines += entry(!lines.empty() ? ""
                   : inhibits     ? "Inhibitors"
                                  : "Overexpress",
                   {name + ' ' + describe_targets(treatment, dataset.signals, known_nodes)});
  }
  return entry("Stimuli", stimuli) + (inhibitors.empty() ? entry("Inhibitors", {}) : inhibitors) +
         overexpressed;
}

/// A line for each protein of which more is known than its one signal's name.
std::string site_entries(const Dataset& dataset) {
  const std::vector<data::Site> sites = dataset.signal_sites();
  std::string text;
  for (const std::vector<std::size_t>& group : data::protein_groups(sites)) {
    const data::Site& first = sites[group[0]];
    if (group.size() == 1 && first == data::Site{dataset.signals[group[0]], ""}) continue;
    Names items;
    for (const std::size_t s : group) {
      items.push_back(dataset.signals[s]);
      if (!sites[s].residue.empty()) items.back() += " at " + sites[s].residue;
      if (sites[s].sign() < 0) items.back() += " (inhibiting)";
    }
    const std::string genes = first.genes.empty() ? "" : " [" + data::join(first.genes, " ") + "]";
    items[0].insert(0, first.protein + genes + ": ");
    text += entry(text.empty() ? "Proteins" : "", items);
  }
  Names phenotypes;
  for (std::size_t s = 0; s < sites.size(); ++s) {
    if (sites[s].is_phenotype) phenotypes.push_back(dataset.signals[s]);
  }
  return phenotypes.empty() ? text : text + entry("Phenotypes", phenotypes);
}

std::string value_entries(const Dataset& dataset) {
  const Coverage coverage = coverage_of(dataset);
  Names experiments{std::to_string(dataset.experiments.size()),
                    data::counted(coverage.samples, "sample") + " after time zero",
                    data::counted(coverage.most_replicates, "replicate")};
  if (coverage.fewest_replicates < coverage.most_replicates) {
    experiments.back().insert(0, fmt::format("{} to ", coverage.fewest_replicates));
  }
  if (coverage.ragged > 0) experiments.push_back(fmt::format("{} with gaps", coverage.ragged));
  double low = missing, high = missing;
  for (std::size_t s = 0; s < dataset.signals.size(); ++s) {
    for (const double value : dataset.measured_values(s)) {
      low = std::fmin(low, value);
      high = std::fmax(high, value);
    }
  }
  return entry("Experiments", experiments) +
         entry("Values", {fmt::format("{:.6g} to {:.6g}", low, high),
                          fmt::format("{} missing", coverage.missing_values)});
}

std::string as_text(const data::Reading& reading, const Names& known_nodes) {
  const Dataset& dataset = reading.dataset;
  std::string text = dataset.cell_line.empty() ? "" : entry("Cell line", {dataset.cell_line});
  if (dataset.is_panel()) text += entry("Cell lines", dataset.lines);
  text += treatment_entries(dataset, known_nodes) + entry("Signals", dataset.signals) +
          site_entries(dataset) + entry("Times", as_texts(dataset.times())) +
          value_entries(dataset);
  if (!reading.notes.empty()) text += "\nNotes\n";
  for (const std::string& note : reading.notes) text += fmt::format("- {}\n", note);
  return text;
}

/// The names that a prior may use: signals, treatments and their targets.
Names nodes_of(const Dataset& dataset) {
  std::set<std::string> nodes(dataset.signals.begin(), dataset.signals.end());
  for (const data::Treatment& treatment : dataset.treatments) {
    nodes.insert(treatment.name);
    nodes.insert(treatment.targets.begin(), treatment.targets.end());
  }
  return {nodes.begin(), nodes.end()};
}

/// A result's own readouts, or else those of a default run.
void note_readouts(data::Reading& reading, const std::filesystem::path& path) {
  std::optional<seldom::Frame> frame;
  if (is_run(path)) {
    const store::Result result = store::open_result(path);
    if (result.header.identity.method != "seldom") return;
    const seldom::Ensemble run = store::read_outline(result);
    const bool one_of_many = run.data.is_panel() && !reading.dataset.is_panel();
    frame = one_of_many ? run.frame.lines[seldom::line_named(run.data, reading.dataset.cell_line)]
                        : run.frame;
  } else {
    frame = seldom::read_out(reading.dataset, {});
  }
  for (const std::string& note : readout_notes(reading.dataset, *frame))
    reading.notes.push_back("For seldom, " + note + ".");
  for (const std::string& name : outlier_names(reading.dataset, *frame))
    reading.notes.push_back("An outlier, which seldom discounts: " + name + ".");
}

std::string network_note(const data::Network& network, const Dataset& dataset) {
  Names absent;
  for (const std::string& signal : dataset.signals) {
    if (!data::index_of(network.nodes, signal)) absent.push_back(signal);
  }
  return fmt::format("The network has {} and {}. Signals that it lacks: {}.",
                     data::counted(network.nodes.size(), "node"),
                     data::counted(network.edges.size(), "edge"), data::listed(absent));
}

}  // namespace

std::string inspect(const Context& context, const InspectOptions& options) {
  const data::Network network =
      options.network.empty() ? data::Network{} : data::read_network(options.network);
  const data::PriorFile prior_file(options.prior);
  DataInput input = with_prior_names(options.data, prior_file);
  input.options.facts.known_nodes = network.nodes;
  data::Reading reading = look_at_data(input);
  note_readouts(reading, input.path);
  if (!options.network.empty()) reading.notes.push_back(network_note(network, reading.dataset));
  if (!options.prior.empty()) {
    const data::Network prior =
        load_prior(context.log, prior_file, nodes_of(reading.dataset), reading.dataset);
    reading.notes.push_back(
        fmt::format("The prior gives {}.", data::counted(prior.edges.size(), "edge")));
  }
  return options.json ? as_json(reading) : as_text(reading, network.nodes);
}

}  // namespace sigweave::workflows
