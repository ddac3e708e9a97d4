#include "frame/seldom_options.hpp"

#include "frame/data_options.hpp"

namespace sigweave::app {

void declare_seldom(Options& options, workflows::SeldomInputs& inputs) {
  seldom::Settings& settings = inputs.settings;
  options.choice("protocol", inputs.protocol, seldom::protocol_names,
                 "the default, or the paper's steps as published");
  options.add("max-in-degree", "D", settings.max_in_degree,
              "the most regulators of a signal (default: 4, and up to 2 more treatments)");
  options.add("seed", "S", settings.seed, "of all random numbers");
  options.add("prior", "EDGES", inputs.prior, "edges to prefer: SIF, an edge list or a matrix");
  options.add("network", "SIF", inputs.network,
              "the only edges; its unmeasured nodes become hidden states");
  options
      .each(
          "dose", "INPUT=LOW,HIGH",
          [&settings](std::string_view text) {
            settings.dose_series.push_back(workflows::parse_dose_series(text));
          },
          "stimulus columns that are rising doses of one input")
      .keyed();
  options.add("pre-incubation", "TIME", settings.pre_incubation,
              "how long before time zero the inhibitors were added");
  options.choice(
      "inhibitor-form", settings.inhibitor_form, seldom::form_names,
      "what a drug blocks: its target's production, outgoing activity or rate of change");
  options.add("inhibitor-strength", "SHARE", settings.inhibitor_strength,
              "the share that a full dose blocks (default: learned; 0.9 in the paper protocol)");
  options.choice("scale", settings.scale, seldom::scale_names,
                 "how values are mapped into the model's 0 to 1");
  options.flag("reduce", settings.reduce, "remove the edges that a member does not need");
  options.add("evaluations", "N", settings.evaluations,
              "the paper protocol's budget for a search, and again for its reduction");
  options
      .add("recipe", "NAME=VALUE", inputs.changes,
           "for experts: change one of the method's constants")
      .keyed();
  declare_data(options, inputs.data);
  declare_panel(options, inputs.data);
}

}  // namespace sigweave::app
