#include "workflows/screen_candidates.hpp"

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "data/nearest.hpp"
#include "data/proteins.hpp"
#include "data/text.hpp"
#include "seldom/panel.hpp"

namespace sigweave::workflows {
namespace {

using seldom::Candidate;

class CandidateReader {
 public:
  CandidateReader(const CandidateInput& input, const seldom::Ensemble& ensemble,
                  const seldom::Screen& screen)
      : input_(input),
        data_(known_conditions(ensemble)),
        states_(ensemble.frame.states),
        screen_(screen) {
    for (const data::Treatment& treatment : data_.treatments) known_.push_back(treatment.name);
    known_.append_range(states_);
  }

  const std::vector<std::string>& known() const { return known_; }

  std::vector<Candidate> read(const std::string& text) const {
    const std::size_t equals = data::index_of(known_, text) ? std::string::npos : text.rfind('=');
    const std::string name(data::trim(text.substr(0, equals)));
    seldom::Offer offer = input_.offer;
    std::optional<double> dose;
    if (equals != std::string::npos) {
      dose = data::parse_number(data::trim(text.substr(equals + 1)));
      if (dose.value_or(0) <= 0)
        throw InputError("--candidate {}: a dose is a number above 0, as in {}=0.5", text, name);
      offer.doses = {dose.value_or(0)};
    }
    const std::optional<std::size_t> t = data::find_treatment(data_.treatments, name);
    if (!t || (data_.treatments[*t].is_stimulus() && data::index_of(states_, name)))
      return {{new_inhibitor(name), dose.value_or(1)}};
    if (is_in_background(screen_, *t))
      throw InputError("--candidate {}: a condition has it already; name others with --condition",
                       name);
    if (data_.highest_dose(*t) == 0 &&
        (!data_.treatments[*t].is_inhibitor() || !is_modelled(data_.treatments[*t])))
      throw InputError("--candidate {}: the run never saw it applied, and knows no target for it",
                       name);
    return at_doses(data_, *t, offer);
  }

 private:
  bool is_modelled(const data::Treatment& drug) const {
    return std::ranges::any_of(
        drug.targets, [&](auto& node) { return data::index_of(states_, node).has_value(); });
  }

  bool is_protein(const std::string& name) const {
    return data::index_of(states_, name) || !signals_named(name, data_.signals, sites_).empty();
  }

  /// A drug of `--target`, or an inhibitor of what the name says, with or without a final i.
  data::Treatment new_inhibitor(const std::string& name) const {
    data::TreatmentFacts facts{.known_nodes = states_};
    std::ranges::copy_if(input_.facts.targets, back_inserter(facts.targets),
                         [&](const data::TargetRule& rule) { return rule.drug == name; });
    if (facts.targets.empty()) {
      const std::string protein =
          name.ends_with('i') && !is_protein(name) ? name.substr(0, name.size() - 1) : name;
      if (!is_protein(protein)) {
        throw InputError("--candidate: \"{}\" is no drug, protein or signal of the run; it has {}",
                         name, data::listed_nearest(name, known_));
      }
      if (const auto s = data::index_of(data_.signals, protein); s && sites_[*s].is_phenotype)
        throw InputError("--candidate: {} is a phenotype, which no drug can block", protein);
      facts.targets.push_back({name, {protein}});
    }
    const data::TreatmentHeading heading{name, data::TreatmentKind::inhibitor};
    data::Treatment drug =
        resolve_treatments({&heading, 1}, data_.signals, sites_, facts).treatments[0];
    if (drug.targets.empty() && drug.inhibiting_sites.empty())
      throw InputError("--candidate {}: a new drug needs a target in the model", name);
    return drug;
  }

  const CandidateInput& input_;
  data::Dataset data_;
  const std::vector<std::string>& states_;
  const seldom::Screen& screen_;
  std::vector<data::Site> sites_ = data_.signal_sites();
  std::vector<std::string> known_;
};

}  // namespace

std::vector<std::string> split_names(const std::vector<std::string>& entries,
                                     std::span<const std::string> known) {
  std::vector<std::string> names;
  for (const std::string& entry : entries) {
    const std::size_t equals = entry.rfind('=');
    const bool ends_with_dose = equals != std::string::npos && !entry.substr(equals).contains(',');
    const bool is_one = data::index_of(known, entry) ||
                        (ends_with_dose && data::index_of(known, entry.substr(0, equals)));
    std::ranges::move(is_one ? std::vector{entry} : data::split(entry, ","), back_inserter(names));
  }
  return names;
}

std::vector<Candidate> read_candidates(const CandidateInput& input,
                                       const seldom::Ensemble& ensemble,
                                       const seldom::Screen& screen) {
  if (std::ranges::any_of(input.offer.doses, [](double dose) { return !(dose > 0); }))
    throw InputError("--drug-dose: a dose is a number above 0");
  const CandidateReader reader(input, ensemble, screen);
  std::vector<Candidate> candidates;
  const auto add = [&](const std::vector<Candidate>& some) {
    std::ranges::copy_if(some, back_inserter(candidates), [&](const Candidate& candidate) {
      return !std::ranges::contains(candidates, candidate);
    });
  };
  for (const std::string& text : split_names(input.names, reader.known())) add(reader.read(text));
  if (input.names.empty()) {
    add(usual_candidates(ensemble, screen, input.offer));
    for (const data::TargetRule& rule : input.facts.targets) {
      if (!rule.nodes.empty() && !data::find_drug(ensemble.data.treatments, rule.drug))
        add(reader.read(rule.drug));
    }
  }
  if (candidates.empty()) throw InputError("there is nothing to try; name a --candidate");
  return candidates;
}

}  // namespace sigweave::workflows
