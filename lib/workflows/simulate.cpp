#include "workflows/simulate.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/error.hpp"
#include "data/design.hpp"
#include "data/midas.hpp"
#include "data/network_io.hpp"
#include "data/reshape.hpp"
#include "data/table.hpp"
#include "data/text.hpp"
#include "workflows/folder.hpp"
#include "workflows/model_tables.hpp"

namespace sigweave::workflows {
namespace {

struct Simulator {
  std::vector<std::string> nodes;
  std::vector<std::string> stimuli;
  data::Network truth;
  std::function<data::Dataset(data::Dataset design)> run;
};

// Applies --measure, and gives every part's name.
template <class Part>
std::vector<std::string> choose_measured(std::vector<Part>& parts,
                                         const std::vector<std::string>& measured) {
  std::vector<std::string> names;
  for (Part& part : parts) {
    names.push_back(part.name);
    if (!measured.empty()) part.measured = data::index_of(measured, part.name).has_value();
  }
  for (const std::string& name : measured) simulate::locate(names, name, "signal to measure");
  if (std::ranges::none_of(parts, &Part::measured)) throw InputError("nothing is measured");
  return names;
}

Simulator kinase_model(const SimulateOptions& options) {
  const simulate::Study study = simulate::kinase_study(options.kinase, options.seed);
  const auto ligands = std::span(study.truth.nodes).first(options.kinase.ligands);
  return {.nodes = study.training.signals,
          .stimuli = {ligands.begin(), ligands.end()},
          .truth = study.truth,
          .run = [&](data::Dataset design) {
            return simulate::run(options.kinase, options.seed, std::move(design));
          }};
}

Simulator read_model(const SimulateOptions& options) {
  if (options.kinase.pre_incubation > 0) throw InputError("--model takes no --pre-incubation");
  const simulate::Inhibition inhibition = options.kinase.inhibition;
  const auto runner = [=](const auto& model) {
    return
        [=](data::Dataset design) { return simulate::run(model, std::move(design), inhibition); };
  };
  if (holds_reactions(options.model)) {
    simulate::ReactionNetwork model = read_reaction_network(options.model);
    const std::vector<std::string> species = choose_measured(model.species, options.measured);
    return {.nodes = species, .stimuli = species, .run = runner(model)};
  }
  simulate::LogicNetwork model = read_logic_network(options.model);
  Simulator logic{.nodes = choose_measured(model.nodes, options.measured),
                  .truth = simulate::measured_network(model),
                  .run = runner(model)};
  for (const std::string& node : logic.truth.nodes) {
    if (!data::index_of(logic.nodes, node)) logic.stimuli.push_back(node);
  }
  return logic;
}

data::Dataset read_design(const DesignSource& source, const Simulator& model,
                          const SimulateOptions& options) {
  if (source.empty()) return {};
  // Designs are read against training data: here, one experiment that used every stimulus.
  data::Dataset known{.signals = model.nodes, .experiments = {{}}};
  for (const std::string& stimulus : model.stimuli) known.treatments.push_back({stimulus});
  known.experiments[0].doses.assign(model.stimuli.size(), 1);
  data::TreatmentFacts facts = options.facts;
  facts.shared = true;  // with the other design
  data::Dataset design = data::dataset_of(
      source.file.empty() ? data::design_of(source.conditions, options.kinase.times, known, facts)
                          : data::read_design(source.file, known, facts));
  for (std::size_t t = 0; const data::Treatment& treatment : design.treatments) {
    if (design.highest_dose(t++) > 0 && treatment.kind == data::TreatmentKind::overexpression) {
      throw InputError("the design overexpresses {}, which only --boolean --overexpress simulates",
                       treatment.name);
    }
  }
  return design;
}

// The stimuli come first in both designs.
void drop_unused_stimuli(std::size_t stimuli, data::Dataset& training, data::Dataset& test) {
  for (std::size_t t = stimuli; t-- > 0;) {
    if (training.highest_dose(t) > 0 || test.highest_dose(t) > 0) continue;
    for (data::Dataset* design : {&training, &test}) {
      if (!design->experiments.empty()) data::remove_treatment(*design, t);
    }
  }
}

// change(value, signal) gives each reading's new value.
data::Dataset transformed(data::Dataset dataset, const auto& change) {
  for (data::Experiment& experiment : dataset.experiments) {
    for (data::Sample& sample : experiment.samples) {
      for (std::size_t s = 0; s < sample.values.size(); ++s) {
        sample.values[s] = change(sample.values[s], s);
      }
    }
  }
  return dataset;
}

void scale(simulate::Study& study, double maximum) {
  std::vector<double> factors;
  for (std::size_t s = 0; s < study.training.signals.size(); ++s) {
    const double largest = std::ranges::max(study.training.measured_values(s));
    factors.push_back(largest > 0 ? maximum / largest : 1);
  }
  for (data::Dataset* part : {&study.training, &study.exact_test}) {
    *part = transformed(*part, [&](double value, std::size_t s) { return value * factors[s]; });
  }
}

simulate::Study designed_study(const SimulateOptions& options) {
  if (options.training.empty())
    throw InputError("give the training experiments with --design or --condition");
  const Simulator model = options.model.empty() ? kinase_model(options) : read_model(options);
  data::Dataset training = read_design(options.training, model, options);
  data::Dataset test = read_design(options.test, model, options);
  drop_unused_stimuli(model.stimuli.size(), training, test);

  simulate::Study study{
      .training = model.run(training), .exact_test = model.run(test), .truth = model.truth};
  if (options.scale_to) scale(study, *options.scale_to);
  Random random(options.seed);
  simulate::measure(study, options.kinase.noise, options.kinase.replicates, random);
  return study;
}

simulate::Study boolean_study(const SimulateOptions& options) {
  if (!options.model.empty()) throw InputError("give either --model or --boolean");
  Random random(options.seed);
  const data::Network truth =
      options.boolean_network == "random"
          ? simulate::random_cascade(options.kinase.proteins, options.second_parent, random)
          : data::read_network(options.boolean_network);
  simulate::BooleanOptions boolean = options.boolean;
  boolean.replicates = options.kinase.replicates;
  boolean.hidden_count = options.kinase.hidden;
  boolean.measured = options.measured;
  return {.training = simulate::simulate_boolean(truth, boolean, random), .truth = truth};
}

std::string midas_text(data::Dataset dataset) {
  dataset.cell_line = "simulated";
  return data::format_midas(transformed(
      std::move(dataset), [](double value, std::size_t) { return data::rounded(value); }));
}

std::string actions_text(const SimulateOptions& options, const simulate::Study& study) {
  std::vector<data::Treatment> treatments = study.training.treatments;
  for (const data::Treatment& treatment : study.test.treatments) {
    if (!data::find_treatment(treatments, treatment.name)) treatments.push_back(treatment);
  }
  data::TableWriter table;
  table.row("treatment", "target", "strength", "half_dose", "switch_off");
  for (const simulate::Action& action : actions(options.kinase, options.seed, treatments)) {
    table.row(treatments[action.treatment].name, action.target, data::rounded(action.strength),
              data::rounded(action.half_dose), data::rounded(action.switch_off));
  }
  return table.text();
}

std::string line_truths_text(const simulate::Study& study) {
  data::TableWriter table;
  table.row("cell_line", "source", "target", "sign");
  for (std::size_t l = 0; l < study.line_truths.size(); ++l) {
    for (const data::Edge& edge : study.line_truths[l].edges)
      table.row(study.training.lines[l], edge.source, edge.target, edge.sign);
  }
  return table.text();
}

bool has_drawn_actions(const SimulateOptions& options) {
  const simulate::KinaseOptions& kinase = options.kinase;
  return options.model.empty() && options.boolean_network.empty() &&
         (kinase.doses > 1 || kinase.off_targets > 0 || kinase.switch_off > 0);
}

void check_size(const simulate::KinaseOptions& kinase) {
  const double inhibitors = kinase.training_inhibitors + kinase.test_inhibitors + 1.0;
  const double lower_doses = 2 * (kinase.doses - 1.0) * (kinase.training_inhibitors + 1.0);
  const double rows = (inhibitors + lower_doses) * kinase.ligand_combinations *
                      kinase.times.size() * kinase.replicates * kinase.panel.lines;
  if (rows * (inhibitors + kinase.proteins) > data::max_cells) {
    throw InputError("the data would be over the limit of {} cells", data::max_cells);
  }
}

simulate::Study study_of(const SimulateOptions& options) {
  if (!options.boolean_network.empty()) return boolean_study(options);
  if (!options.model.empty()) return designed_study(options);
  if (!options.measured.empty() || options.scale_to)
    throw InputError("--measure and --scale-to need --model");
  check_size(options.kinase);
  if (options.training.empty() && options.test.empty())
    return simulate::kinase_study(options.kinase, options.seed);
  if (options.kinase.panel.lines > 1)
    throw InputError("--lines takes the standard design, not one of your own");
  return designed_study(options);
}

}  // namespace

void write_simulation(const Context& context, const SimulateOptions& options) {
  const simulate::Study study = study_of(options);
  for (const std::string& node : study.truth.nodes) {
    if (options.model.empty() || data::index_of(study.training.signals, node) ||
        data::find_treatment(study.training.treatments, node))
      continue;
    context.log.warn("{} is not a node, so it is a stimulus, and no experiment applies it", node);
  }
  Files files{{"training.csv", midas_text(study.training)}};
  if (!study.test.experiments.empty()) {
    files["test.csv"] = midas_text(study.test);
    files["test-exact.csv"] = midas_text(study.exact_test);
    data::Design design = data::design_of(study.exact_test);
    design.cell_line = "simulated";
    files["design.csv"] = data::format_design(design);
  }
  if (!study.truth.nodes.empty()) {
    files["truth.sif"] = data::format_network(study.truth, data::NetworkFormat::sif);
  }
  if (study.training.is_panel()) files["truth-lines.csv"] = line_truths_text(study);
  if (has_drawn_actions(options)) files["truth-treatments.csv"] = actions_text(options, study);
  write_folder(options.out, files);
  context.log.info(
      "Wrote {}, {} and {} to {}", data::counted(study.training.signals.size(), "signal"),
      data::counted(study.training.experiments.size(), "training experiment"),
      data::counted(study.test.experiments.size(), "test experiment"), options.out.path.string());
}

}  // namespace sigweave::workflows
