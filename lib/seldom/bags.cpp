#include "seldom/bags.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"

namespace sigweave::seldom {
namespace {

/// Deals the experiments out in turn, each to a fold that can spare it.
std::vector<Bag> make_folds(const data::Dataset& data, const Settings& settings) {
  const std::size_t count = settings.recipe.sampling.folds;
  std::vector<Bag> folds(count, {std::vector<bool>(data.experiments.size())});
  // Folds x treatments: how many experiments outside the fold have the treatment.
  std::vector<std::size_t> uses(data.treatments.size());
  for (const data::Experiment& experiment : data.experiments) {
    for (std::size_t t = 0; t < uses.size(); ++t) uses[t] += experiment.doses[t] > 0 ? 1 : 0;
  }
  std::vector<std::vector<std::size_t>> kept(count, uses);
  std::vector<std::size_t> order(data.experiments.size());
  std::iota(order.begin(), order.end(), 0);
  Random(settings.seed, ~std::uint64_t{0}).shuffle(order);
  for (std::size_t next = 0; const std::size_t e : order) {
    std::vector<std::size_t> given;
    for (std::size_t t = 0; t < uses.size(); ++t) {
      if (data.experiments[e].doses[t] > 0) given.push_back(t);
    }
    for (std::size_t tried = 0; tried < count && !given.empty(); ++tried) {
      const std::size_t fold = (next + tried) % count;
      if (std::ranges::any_of(given, [&](std::size_t t) { return kept[fold][t] == 1; })) continue;
      for (const std::size_t t : given) --kept[fold][t];
      folds[fold].left_out[e] = true;
      next = fold + 1;
      break;
    }
  }
  std::erase_if(folds, [](const Bag& fold) { return !std::ranges::contains(fold.left_out, true); });
  return folds;
}

}  // namespace

std::vector<Bag> make_bags(const data::Dataset& data, const std::vector<bool>& targeted,
                           const Settings& settings) {
  std::vector<Bag> bags = make_folds(data, settings);
  for (std::size_t t = 0; settings.recipe.sampling.drug_turn > 0 && t < targeted.size(); ++t) {
    if (!targeted[t]) continue;
    Bag bag{{}, static_cast<int>(t)};
    for (const data::Experiment& experiment : data.experiments)
      bag.left_out.push_back(experiment.doses[t] > 0);
    const auto out = std::ranges::count(bag.left_out, true);
    if (out > 0 && 3 * out <= 2 * std::ssize(bag.left_out)) bags.push_back(std::move(bag));
  }
  return bags;
}

int bag_of(std::size_t member, const std::vector<Bag>& bags, const Recipe::Sampling& recipe) {
  // A member that never saw a drug predicts it poorly, so each drug and each fold has a small share
  // of the members however few they are.
  constexpr std::size_t fewest_drugs = 4;
  const std::size_t folds = std::ranges::count(bags, -1, &Bag::drug), drugs = bags.size() - folds;
  const std::size_t turn = recipe.drug_turn;
  if (turn > 0 && member % turn == turn - 1) {
    // Two in a row, so that their errors show how much of one member's is its own.
    const std::size_t drug = member / turn / 2 % std::max(drugs, fewest_drugs);
    return drug < drugs ? static_cast<int>(folds + drug) : -1;
  }
  if (folds == 0) return -1;
  const std::size_t fold =
      (member - (turn > 0 ? member / turn : 0)) % std::max(folds, recipe.folds);
  return fold < folds ? static_cast<int>(fold) : -1;
}

}  // namespace sigweave::seldom
