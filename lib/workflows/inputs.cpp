#include "workflows/inputs.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "data/panel.hpp"
#include "data/proteins.hpp"
#include "data/text.hpp"
#include "seldom/panel.hpp"
#include "workflows/open_run.hpp"

namespace sigweave::workflows {
namespace {

data::TreatmentFacts with_nodes(data::TreatmentFacts facts, std::span<const std::string> nodes) {
  facts.known_nodes.append_range(nodes);
  return facts;
}

data::Reading read_data(const DataInput& input, const data::ReadOptions& options) {
  if (!input.panel && !input.more_paths.empty()) {
    throw InputError("unexpected argument '{}': several data files need --panel",
                     input.more_paths.front().string());
  }
  if (!input.panel) return data::read_midas(input.path, options);
  if (!options.cell_line.empty())
    throw InputError("--panel takes every cell line, and --cell-line one; give one of them");
  std::vector paths{input.path};
  paths.append_range(input.more_paths);
  return data::read_panel(paths, options);
}

}  // namespace

std::string describe_targets(const data::Treatment& treatment, std::span<const std::string> signals,
                             std::span<const std::string> known_nodes) {
  const auto among = [&](std::span<const std::string> nodes) {
    return std::ranges::all_of(treatment.targets, [&](const auto& node) {
      return data::index_of(nodes, node).has_value();
    });
  };
  if (treatment.targets.empty() && treatment.inhibiting_sites.empty())
    return "has no known target: it is an input whose targets are learned";
  std::string action = data::action_of(treatment);
  if (among(signals)) return action;
  if (among(known_nodes)) return action + ", a hidden node of the network";
  return action + ", which is not measured (seldom: learned targets; pbtn: a hidden node)";
}

std::string describe_size(const data::Dataset& dataset) {
  return fmt::format("{}{}, {}, {}",
                     dataset.is_panel() ? fmt::format("{} cell lines, ", dataset.lines.size()) : "",
                     data::counted(dataset.signals.size(), "signal"),
                     data::counted(dataset.experiments.size(), "experiment"),
                     data::counted(dataset.times().size(), "time"));
}

data::Dataset load_data(Log& log, const DataInput& input,
                        std::span<const std::string> known_nodes) {
  data::ReadOptions options = input.options;
  options.facts = with_nodes(options.facts, known_nodes);
  data::Reading reading = read_data(input, options);
  const data::Dataset& dataset = reading.dataset;
  log.info("{}{}: {}", input.path.filename().string(),
           input.more_paths.empty() ? "" : " and the other files", describe_size(dataset));
  for (const data::Treatment& treatment : dataset.treatments) {
    // A command that allows near matches has no use for targets.
    if (treatment.is_stimulus() || options.allow_near_matches) continue;
    log.info("{} {}", treatment.name,
             describe_targets(treatment, dataset.signals, options.facts.known_nodes));
  }
  for (const std::string& note : reading.notes) log.info("{}", note);
  return std::move(reading.dataset);
}

data::Reading look_at_data(DataInput input) {
  if (is_run(input.path)) {
    const store::Identity run = store::open_result(input.path).header.identity;
    const std::string& line = input.options.cell_line;
    return {
        line.empty() ? run.data : data::split_lines(run.data)[seldom::line_named(run.data, line)],
        {fmt::format("These are the data in a result of {}.", run.method)}};
  }
  input.options.allow_near_matches = true;
  return read_data(input, input.options);
}

DataInput with_prior_names(DataInput input, const data::PriorFile& prior) {
  data::TreatmentFacts& facts = input.options.facts;
  if (!facts.targets.empty()) facts.prior_names = prior.network.nodes;
  return input;
}

data::Network load_prior(Log& log, const data::PriorFile& file, std::span<const std::string> nodes,
                         const data::Dataset& data) {
  const std::filesystem::path& path = file.path;
  data::Prior prior = data::read_prior(file, nodes, data);
  if (!prior.ignored.empty()) {
    log.warn("{}: the data lack {}, whose edges are ignored: {}", path.string(),
             data::counted(prior.ignored.size(), "name"), data::listed(prior.ignored));
  }
  if (!prior.unnamed.empty()) {
    log.info("{} does not name {}; if it has their genes, give those with --signals",
             path.filename().string(), data::listed(prior.unnamed));
  }
  log.info("{}: a prior of {}, {} through unmeasured nodes, from {} of its {}",
           path.filename().string(), data::counted(prior.network.edges.size(), "edge"),
           prior.indirect, prior.used, data::counted(prior.interactions, "interaction"));
  return std::move(prior.network);
}

data::Design load_design(Log& log, const DesignInput& input, const data::Dataset& training,
                         std::span<const std::string> known_nodes) {
  if (!input.path.empty() && !(input.conditions.empty() && input.times.empty())) {
    throw InputError("give either a design file, or --condition and --times");
  }
  const data::TreatmentFacts facts = with_nodes(input.facts, known_nodes);
  data::Design design = input.path.empty()
                            ? data::design_of(input.conditions, input.times, training, facts)
                            : data::read_design(input.path, training, facts);
  for (const std::string& note : design.notes) log.info("{}", note);
  return design;
}

}  // namespace sigweave::workflows
