// Written as text, and checked with libSBML in the tests: linking that library would make every
// rank of every run load it, and every cluster provide it. The formulas are those of ode/model.hpp;
// the test outputs.sbml integrates them and holds them to `predict`.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "base/statistics.hpp"
#include "data/text.hpp"
#include "exports/formats.hpp"
#include "seldom/courses.hpp"

namespace sigweave::exports {
namespace {

using data::xml_escaped;

/// A MathML expression.
struct Math {
  std::string xml;

  Math(double number) : xml(cn(number)) {}
  Math(const std::string& id) : xml("<ci>" + id + "</ci>") {}
  Math(std::string_view function, const Math& a, const Math& b)
      : xml(fmt::format("<apply><{}/>{}{}</apply>", function, a.xml, b.xml)) {}

  /// MathML has its own form for an exponent.
  static std::string cn(double number) {
    const std::vector<std::string> parts = data::split(fmt::format("{}", number), "e");
    if (parts.size() == 1) return "<cn>" + parts[0] + "</cn>";
    return fmt::format("<cn type=\"e-notation\">{}<sep/>{}</cn>", parts[0], std::stoi(parts[1]));
  }
};

Math operator+(const Math& a, const Math& b) { return {"plus", a, b}; }
Math operator-(const Math& a, const Math& b) { return {"minus", a, b}; }
Math operator*(const Math& a, const Math& b) { return {"times", a, b}; }
Math operator/(const Math& a, const Math& b) { return {"divide", a, b}; }
Math power(const Math& a, const Math& b) { return {"power", a, b}; }

/// exp(-rate * time)
Math faded(const Math& rate) {
  Math time = 0.0;
  time.xml =
      R"(<csymbol encoding="text" definitionURL="http://www.sbml.org/sbml/symbols/time">t</csymbol>)";
  return power(std::numbers::e, 0.0 - rate * time);
}

/// `then` where a > b.
Math if_greater(const Math& a, const Math& b, Math then, const Math& otherwise) {
  then.xml = fmt::format("<piecewise><piece>{}{}</piece><otherwise>{}</otherwise></piecewise>",
                         then.xml, Math("gt", a, b).xml, otherwise.xml);
  return then;
}

class SbmlWriter {
 public:
  explicit SbmlWriter(const MemberModel& member) : m_(member), frame_(member.ensemble.frame) {}

  std::string write() && {
    const std::vector<double>& doses = m_.plan.trials.front().schedule.front().doses;
    for (std::size_t t = 0; t < doses.size(); ++t) {
      add_constant(m_.dose(t), doses[t], m_.plan.treatments[t].name);
    }
    for (const Constant& constant : m_.constants()) add_constant(constant.id, constant.value);
    for (std::size_t input = 0; input < frame_.inputs.size(); ++input) add_input(input);
    for (std::size_t source = frame_.sources();
         const std::size_t t : raising_drugs(frame_, m_.plan))
      add_variable(m_.level(source++), at_most_one(scaled_dose(t)), m_.plan.treatments[t].name);
    for (std::size_t node = 0; node < frame_.states.size(); ++node) add_state(node);
    for (std::size_t signal = 0; signal < frame_.signals(); ++signal) add_observable(signal);
    return fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<sbml xmlns="http://www.sbml.org/sbml/level3/version1/core" level="3" version="1">
  <model id="sigweave_member_{}" name="{}" substanceUnits="dimensionless">
    <listOfCompartments>
      <compartment id="cell" spatialDimensions="3" size="1" units="dimensionless" constant="true"/>
    </listOfCompartments>
    <listOfSpecies>
{}    </listOfSpecies>
    <listOfParameters>
{}    </listOfParameters>
    <listOfRules>
{}    </listOfRules>
  </model>
</sbml>
)",
        m_.index,
        xml_escaped(fmt::format("Logic-ODE model {} {}", m_.ensemble.data.cell_line, m_.index)),
        species_, parameters_, rules_);
  }

 private:
  static std::string name_attribute(std::string_view name) {
    return name.empty() ? "" : fmt::format(" name=\"{}\"", xml_escaped(name));
  }

  void add_constant(const std::string& id, double value, std::string_view name = {}) {
    // Readers take a subnormal number for an error.
    parameters_ += fmt::format("      <parameter id=\"{}\"{} value=\"{}\" constant=\"true\"/>\n",
                               id, name_attribute(name), std::isnormal(value) ? value : 0);
  }

  void add_rule(std::string_view kind, const std::string& id, const Math& math) {
    rules_ += fmt::format(
        "      <{0} variable=\"{1}\">\n"
        "        <math xmlns=\"http://www.w3.org/1998/Math/MathML\">{2}</math>\n      </{0}>\n",
        kind, id, math.xml);
  }

  void add_variable(const std::string& id, const Math& math, std::string_view name = {}) {
    parameters_ += fmt::format("      <parameter id=\"{}\"{} constant=\"false\"/>\n", id,
                               name_attribute(name));
    add_rule("assignmentRule", id, math);
  }

  Math scaled_dose(std::size_t treatment) const {
    return frame_.cue(treatment).level_at(Math(m_.dose(treatment)));
  }

  static Math at_most_one(const Math& value) { return if_greater(value, 1.0, 1.0, value); }

  void add_input(std::size_t input) {
    Math sum = 0.0;
    for (std::size_t t = 0; t < frame_.cues.size(); ++t) {
      if (frame_.cues[t].input == static_cast<int>(input)) sum = sum + scaled_dose(t);
    }
    add_variable(m_.level(frame_.states.size() + input), at_most_one(sum), frame_.inputs[input]);
  }

  /// An effect's `ode::DoseCurve`.
  Math dose_share(std::size_t e) const {
    const ode::Effect& effect = m_.model.effects[e];
    Math dose = at_most_one(scaled_dose(effect.drug));
    if (effect.curve.is_straight()) return dose;
    const Math slope = m_.of_effect("slope", e);
    const Math bend = power(m_.of_effect("affinity", e), slope);
    return power(dose, slope) * (1.0 + bend) / (1.0 + power(dose, slope) * bend);
  }

  /// `term` times what each drug of that form on that source leaves. For `headroom`, it is 1 -
  /// `term` that is multiplied.
  Math inhibited(Math term, std::size_t source, ode::InhibitorForm form) const {
    for (std::size_t e = 0; e < m_.model.effects.size(); ++e) {
      const ode::Effect& effect = m_.model.effects[e];
      if (effect.target != source || effect.form != form) continue;
      const Math left = 1.0 - m_.of_effect("strength", e) * dose_share(e);
      term = form == ode::InhibitorForm::headroom ? 1.0 - (1.0 - term) * left : term * left;
    }
    return term;
  }

  /// Eq 2 and 9. A solver may step just below zero, where a power is not defined.
  void add_hill(std::size_t node, std::size_t regulator) {
    const std::size_t source = m_.model.nodes[node].regulators[regulator].source;
    const Math x = m_.level(source);
    const Math n = m_.of_edge('n', node, regulator);
    Math x_n = inhibited(power(x, n), source, ode::InhibitorForm::activity);
    if (m_.model.nodes[node].regulators[regulator].fade > 0)
      x_n = x_n * faded(m_.of_edge('f', node, regulator));
    const Math k_n = power(m_.of_edge('k', node, regulator), n);
    add_variable(m_.of_edge('H', node, regulator),
                 if_greater(x, 0.0, x_n / (x_n + k_n) * (1.0 + k_n), 0.0));
  }

  /// Eq 3 over the first `regulators`, with the later ones fixed as in `corner`.
  Math production(std::size_t node, std::size_t regulators, std::size_t corner = 0) const {
    if (regulators == 0) return m_.weight(node, corner);
    const std::size_t last = regulators - 1;
    const Math hill = m_.of_edge('H', node, last);
    return (1.0 - hill) * production(node, last, corner) +
           hill * production(node, last, corner | std::size_t{1} << last);
  }

  void add_state(std::size_t node) {
    const std::string x = m_.level(node);
    species_ += fmt::format(
        "      <species id=\"{}\"{} compartment=\"cell\" initialAmount=\"{}\" "
        "hasOnlySubstanceUnits=\"true\" boundaryCondition=\"true\" constant=\"false\"/>\n",
        x, name_attribute(frame_.states[node]), m_.starts(0, node));
    const std::size_t regulators = m_.model.nodes[node].regulators.size();
    for (std::size_t j = 0; j < regulators; ++j) add_hill(node, j);
    Math b = inhibited(production(node, regulators), node, ode::InhibitorForm::production);
    b = inhibited(b, node, ode::InhibitorForm::headroom);
    add_rule("rateRule", x, inhibited((b - x) / m_.tau(node), node, ode::InhibitorForm::rate));
  }

  void add_observable(std::size_t signal) {
    const seldom::Scale& scale = frame_.scales[signal];
    if (is_missing(scale.origin)) return;
    const Math value = scale.origin + scale.span * Math(m_.level(signal));
    add_variable(m_.observable(signal), scale.log ? power(2.0, value) - scale.background : value,
                 frame_.states[signal]);
  }

  const MemberModel& m_;
  const seldom::Frame& frame_;
  std::string species_, parameters_, rules_;
};

}  // namespace

std::string format_sbml(const MemberModel& member) { return SbmlWriter(member).write(); }

}  // namespace sigweave::exports
