#include "store/dataset.hpp"

#include <algorithm>

#include "data/text.hpp"

namespace sigweave::store {
namespace {

using Strings = std::vector<std::string>;

// Enums are stored as words, listed here in their order.
const Strings treatment_kinds{"stimulus", "inhibitor", "overexpression"};
const Strings time_zeros{"own", "same_inhibitors", "common", "absent"};
const Strings site_effects{"activating", "inhibiting"};

template <class Enum>
std::vector<Enum> read_words(const Group& group, const std::string& name, const Strings& words) {
  std::vector<Enum> values;
  for (const std::string& word : group.read<std::string>(name)) {
    const std::size_t index = data::index_of(words, word).value_or(words.size());
    group.expect(index < words.size(), name);
    values.push_back(static_cast<Enum>(index));
  }
  return values;
}

using NodeList = Strings data::Treatment::*;

void write_nodes(const Group& group, const std::string& table,
                 const std::vector<data::Treatment>& treatments, NodeList list) {
  Strings nodes;
  std::vector<std::int32_t> owners;
  for (std::size_t t = 0; t < treatments.size(); ++t) {
    nodes.append_range(treatments[t].*list);
    owners.resize(nodes.size(), static_cast<std::int32_t>(t));
  }
  group.append(table + "/treatment", owners);
  group.append(table + "/node", nodes);
}

void read_nodes(const Group& group, const std::string& table,
                std::vector<data::Treatment>& treatments, NodeList list) {
  const auto owners = group.read<std::size_t>(table + "/treatment");
  const auto nodes = group.read<std::string>(table + "/node");
  group.expect(owners.size() == nodes.size(), "treatments");
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    group.expect(owners[i] < treatments.size(), table + "/treatment");
    (treatments[owners[i]].*list).push_back(nodes[i]);
  }
}

void write_treatments(const Group& group, const std::vector<data::Treatment>& treatments) {
  Strings names, kinds;
  for (const data::Treatment& treatment : treatments) {
    names.push_back(treatment.name);
    kinds.push_back(treatment_kinds.at(static_cast<std::size_t>(treatment.kind)));
  }
  group.append("treatments/name", names);
  group.append("treatments/kind", kinds);
  write_nodes(group, "targets", treatments, &data::Treatment::targets);
  write_nodes(group, "inhibiting_sites", treatments, &data::Treatment::inhibiting_sites);
}

std::vector<data::Treatment> read_treatments(const Group& group) {
  const auto names = group.read<std::string>("treatments/name");
  const auto kinds = read_words<data::TreatmentKind>(group, "treatments/kind", treatment_kinds);
  group.expect(kinds.size() == names.size(), "treatments");
  std::vector<data::Treatment> treatments(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) treatments[i] = {names[i], kinds[i]};
  read_nodes(group, "targets", treatments, &data::Treatment::targets);
  if (group.has("inhibiting_sites"))  // not in release 0.2.0
    read_nodes(group, "inhibiting_sites", treatments, &data::Treatment::inhibiting_sites);
  return treatments;
}

void write_sites(const Group& group, const std::vector<data::Site>& sites) {
  Strings proteins, residues, genes, effects;
  std::vector<std::uint8_t> phenotypes;
  for (const data::Site& site : sites) {
    proteins.push_back(site.protein);
    residues.push_back(site.residue);
    genes.push_back(data::join(site.genes, " "));
    effects.push_back(site_effects.at(static_cast<std::size_t>(site.effect)));
    phenotypes.push_back(site.is_phenotype ? 1 : 0);
  }
  group.append("sites/protein", proteins);
  group.append("sites/site", residues);
  group.append("sites/genes", genes);
  group.append("sites/effect", effects);
  group.append("sites/phenotype", phenotypes);
}

std::vector<data::Site> read_sites(const Group& group, const Strings& signals) {
  if (!group.has("sites")) return data::sites_of(signals);  // release 0.2.0
  const auto proteins = group.read<std::string>("sites/protein");
  const auto residues = group.read<std::string>("sites/site");
  const auto genes = group.read<std::string>("sites/genes");
  const auto effects = read_words<data::SiteEffect>(group, "sites/effect", site_effects);
  const auto phenotypes = group.read<std::uint8_t>("sites/phenotype");
  for (const std::size_t size :
       {proteins.size(), residues.size(), genes.size(), effects.size(), phenotypes.size()}) {
    group.expect(size == signals.size(), "sites");
  }
  std::vector<data::Site> sites;
  sites.reserve(signals.size());
  for (std::size_t s = 0; s < signals.size(); ++s) {
    sites.push_back(
        {proteins[s], residues[s], data::split(genes[s], " "), effects[s], phenotypes[s] != 0});
  }
  return sites;
}

void write_experiments(const Group& group, const data::Dataset& data) {
  Strings origins;
  std::vector<double> doses, times, values;
  std::vector<std::int32_t> owners;
  for (const data::Experiment& experiment : data.experiments) {
    for (const data::Sample& sample : experiment.samples) {
      owners.push_back(static_cast<std::int32_t>(origins.size()));
      times.push_back(sample.time);
      values.append_range(sample.values);
    }
    origins.push_back(time_zeros.at(static_cast<std::size_t>(experiment.time_zero)));
    doses.append_range(experiment.doses);
  }
  group.append<double>("experiments/doses", doses, origins.size(), {data.treatments.size()});
  group.append("experiments/time_zero", origins);
  group.append("samples/experiment", owners);
  group.append("samples/time", times);
  group.append<double>("samples/values", values, times.size(), {data.signals.size()});
}

void read_experiments(const Group& group, data::Dataset& data) {
  const Matrix doses = group.read_table<double>("experiments/doses");
  const auto origins = read_words<data::TimeZero>(group, "experiments/time_zero", time_zeros);
  group.expect(doses.rows() == origins.size() && doses.columns() == data.treatments.size(),
               "experiments");
  for (std::size_t i = 0; i < origins.size(); ++i) {
    data.experiments.push_back(
        {.doses = {doses.row(i).begin(), doses.row(i).end()}, .time_zero = origins[i]});
  }
  const auto owners = group.read<std::size_t>("samples/experiment");
  const auto times = group.read<double>("samples/time");
  const Matrix values = group.read_table<double>("samples/values");
  group.expect(owners.size() == times.size() && values.rows() == times.size() &&
                   values.columns() == data.signals.size(),
               "samples");
  for (std::size_t i = 0; i < times.size(); ++i) {
    group.expect(owners[i] < origins.size(), "samples/experiment");
    data.experiments[owners[i]].samples.push_back(
        {times[i], {values.row(i).begin(), values.row(i).end()}});
  }
}

void read_lines(const Group& group, data::Dataset& data) {
  data.lines = group.read<std::string>("lines");
  auto lines = group.read<std::size_t>("experiments/line", 0, data.experiments.size());
  for (std::size_t e = 0; e < lines.size(); ++e) data.experiments[e].line = lines[e];
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  group.expect(lines.size() == data.lines.size() && std::ranges::is_sorted(lines) &&
                   !lines.empty() && lines.back() + 1 == lines.size(),
               "lines");
}

}  // namespace

void write_dataset(const Group& group, const data::Dataset& data) {
  group.set("cell_line", data.cell_line);
  group.append("signals", data.signals);
  write_sites(group, data.signal_sites());
  write_treatments(group, data.treatments);
  write_experiments(group, data);
  if (!data.is_panel()) return;
  std::vector<std::size_t> lines;
  lines.reserve(data.experiments.size());
  for (const data::Experiment& experiment : data.experiments) lines.push_back(experiment.line);
  group.append("lines", data.lines);
  group.append("experiments/line", lines);
}

data::Dataset read_dataset(const Group& group) {
  data::Dataset data{.cell_line = group.get<std::string>("cell_line"),
                     .treatments = read_treatments(group),
                     .signals = group.read<std::string>("signals")};
  data.sites = read_sites(group, data.signals);
  read_experiments(group, data);
  if (group.has("lines")) read_lines(group, data);
  return data;
}

}  // namespace sigweave::store
