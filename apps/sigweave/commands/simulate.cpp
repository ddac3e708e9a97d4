#include "workflows/simulate.hpp"

#include <array>
#include <set>

#include "data/design.hpp"
#include "data/panel.hpp"
#include "data/text.hpp"
#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Simulate : public Command {
 public:
  void declare(Options& o) override {
    o.output("FOLDER", options_.out, "where the data and the true network go").required();
    o.add("seed", "S", options_.seed, "picks the network and the noise");
    o.add("replicates", "N", options_.kinase.replicates, "readings of each sample").range(1, 1000);
    declare_for({kinases, tables}, o, [&](Options& part) { declare_experiments(part); });
    declare_for({kinases, booleans}, o,
                [&](Options& part) { declare_size(part, options_.kinase); });
    declare_for({kinases}, o,
                [&](Options& part) { declare_kinase_network(part, options_.kinase); });
    declare_tables(o);
    declare_for({booleans}, o, [&](Options& part) { declare_boolean(part, options_.boolean); });
  }

  void run(const workflows::Context& context) override {
    const Model model = !options_.boolean_network.empty() ? booleans
                        : options_.model.empty()          ? kinases
                                                          : tables;
    if (!unused_[model].empty()) {
      constexpr std::array names{"a kinase network", "--model", "--boolean"};
      context.log.warn("{} has no use for {}", names[model], data::join(unused_[model]));
    }
    write_simulation(context, options_);
  }

 private:
  enum Model { kinases, tables, booleans };

  /// Declares options that serve only some kinds of model, and notes those given for the others.
  void declare_for(const std::set<Model>& served, Options& all, const auto& declare_part) {
    Options part;
    declare_part(part);
    for (Option option : part.all()) {
      option.assign = [this, served, plain = option](std::string_view text) {
        plain.assign(text);
        for (const Model model : {kinases, tables, booleans}) {
          if (!served.contains(model) && !data::index_of(unused_[model], plain.name))
            unused_[model].push_back(plain.name);
        }
      };
      all.push(std::move(option));
    }
  }

  void declare_experiments(Options& o) {
    using ode::InhibitorForm;
    simulate::KinaseOptions& kinase = options_.kinase;
    o.add("design", "DESIGN.csv", options_.training.file, "the training experiments");
    o.add("condition", "A,Bi", options_.training.conditions, "or one of them, read at --times");
    o.add("test-design", "DESIGN.csv", options_.test.file, "the test experiments");
    o.add("test-condition", "A,Bi", options_.test.conditions, "or one of them");
    declare_targets(o, options_.facts);
    o.push({.name = "times",
            .placeholder = "LIST",
            .help = "sampling times, as 0,5,30 or FROM:STEP:TO",
            .assign = [&](std::string_view text) { kinase.times = data::parse_times(text); },
            .default_text = "0,2,5,10,20,40,60"});
    o.add("noise", "SD", kinase.noise.log_normal, "log-normal noise").range(0, 10);
    o.add("additive-noise", "SD", kinase.noise.additive, "Gaussian noise").range(0);
    o.add("loading-error", "SD", kinase.noise.loading, "log-normal, shared by a sample's signals")
        .range(0, 10);
    o.add("outliers", "SHARE", kinase.noise.outliers, "of training readings, 5 to 100 times off")
        .range(0, 1);
    o.choice<InhibitorForm>("inhibitor-form", kinase.inhibition.form,
                            {{"production", InhibitorForm::production},
                             {"activity", InhibitorForm::activity},
                             {"rate", InhibitorForm::rate}},
                            "what an inhibitor blocks: its target's activation, its effect on "
                            "its substrates, or its rate of change");
    o.add("inhibitor-strength", "X", kinase.inhibition.strength, "the share blocked").range(0, 1);
  }

  static void declare_size(Options& o, simulate::KinaseOptions& kinase) {
    o.add("proteins", "N", kinase.proteins, "size of the random network").range(1);
    o.add("hidden", "N", kinase.hidden, "proteins that are not measured").range(0, 1e6);
  }

  static void declare_kinase_network(Options& o, simulate::KinaseOptions& kinase) {
    using simulate::Kinetics;
    o.add("max-kinases", "N", kinase.max_kinases, "most kinases of one protein").range(1, 100);
    o.add("feedbacks", "N", kinase.feedbacks, "negative feedback loops");
    o.choice<Kinetics>("kinetics", kinase.kinetics,
                       {{"michaelis-menten", Kinetics::michaelis_menten},
                        {"mass-action", Kinetics::mass_action},
                        {"two-site", Kinetics::two_site},
                        {"none", Kinetics::none}},
                       "of phosphorylation; none gives pure noise");
    o.add("ligands", "N", kinase.ligands, "each has one receptor").range(1);
    o.add("ligand-combinations", "N", kinase.ligand_combinations,
          "each ligand alone, then all together, then random doses")
        .range(1);
    o.add("inhibitors", "N", kinase.training_inhibitors, "in the training set").range(0, 1e6);
    o.add("test-inhibitors", "N", kinase.test_inhibitors, "others, in the test set").range(0, 1e6);
    o.add("pre-incubation", "TIME", kinase.pre_incubation, "with the inhibitor").range(0, 1e5);
    o.add("doses", "N", kinase.doses,
          "of each ligand and inhibitor, on saturating curves; the test set has those between")
        .range(1, 100);
    o.add("off-targets", "N", kinase.off_targets, "other proteins that an inhibitor partly blocks")
        .range(0, 1e6);
    o.add("switch-off", "TIME", kinase.switch_off, "in about which a receptor fades; 0 is never")
        .range(0, 1e9);
    o.add("background", "X", kinase.background, "added to each active share").range(0);
    simulate::PanelOptions& panel = kinase.panel;
    o.add("lines", "N", panel.lines, "cell lines, for a panel").range(1, data::line_limit);
    o.add("level-spread", "SD", panel.level_spread, "log-normal, of a line's protein levels")
        .range(0, 2);
    o.add("rewired", "N", panel.rewired, "edges that some lines have lost or gained").range(0, 1e6);
    o.add("inhibitors-a-line", "N", panel.inhibitors_a_line,
          "of the training set's; the others are the line's test set")
        .range(0, 1e6);
  }

  void declare_tables(Options& o) {
    o.add("model", "FOLDER", options_.model,
          "simulate these reaction or logic tables, not a kinase network");
    o.each(
        "measure", "A,B",
        [this](std::string_view text) {
          for (const std::string& name : data::split(text, ",")) options_.measured.push_back(name);
        },
        "measure these, whatever the tables say");
    o.add("scale-to", "X", options_.scale_to, "each signal's largest training value").range(1e-9);
  }

  void declare_boolean(Options& o, simulate::BooleanOptions& boolean) {
    using simulate::BooleanRule;
    o.add("boolean", "SIF|random", options_.boolean_network,
          "simulate knock-downs of each node of this Boolean network, not a kinase network");
    o.add("second-parent", "SHARE", options_.second_parent,
          "of a random network's nodes that have two parents")
        .range(0, 1);
    o.choice<BooleanRule>(
        "rule", boolean.rule,
        {{"stochastic", BooleanRule::stochastic}, {"majority", BooleanRule::majority}},
        "noisy steps with 0/1 readings, or sure steps with noisy readings");
    o.push({.name = "steps",
            .placeholder = "LIST",
            .help = "the steps that are read, besides 0",
            .assign = [&](std::string_view text) { boolean.steps = data::parse_times(text); },
            .default_text = "6"});
    o.add("kept-steps", "N", boolean.kept_steps, "keep only this many of them, chosen at random");
    o.each(
        "combine", "A,B",
        [&](std::string_view text) { boolean.combinations.push_back(data::split(text, ",")); },
        "also perturb these nodes together");
    o.flag("overexpress", boolean.overexpress, "hold the targets on, not off");
    o.add("flipped", "SHARE", boolean.flipped, "of readings that show the wrong state").range(0, 1);
    o.add("variance", "X", boolean.variance, "the scale of the majority rule's noise").range(0);
    o.flag("receptor-stimuli", boolean.receptors_as_stimuli, "write receptors as stimulus columns");
  }

  workflows::SimulateOptions options_;
  std::array<std::vector<std::string>, 3> unused_;
};

const Register<Simulate> simulate_command(
    {.name = "simulate",
     .topic = Topic::data,
     .summary = "Make training and test data from a known network",
     .example = "sigweave simulate --proteins 20 --seed 7 --out toy\n"
                "sigweave simulate --model configs/ssp --config configs/ssp/SSP.ini --out ssp"});

}  // namespace
}  // namespace sigweave::app
