#include "report/figures/proteins.hpp"

#include <algorithm>

#include "data/proteins.hpp"

namespace sigweave::report {
namespace {

template <class Item, class Name>
std::vector<Item> grouped(std::vector<Item> items, const data::Dataset& data, Name name_of) {
  const std::map<std::string, std::string> proteins = shared_proteins(data);
  std::map<std::string, std::size_t> firsts;
  std::map<Item, std::size_t> places;
  for (const Item& item : items) {
    const auto protein = proteins.find(name_of(item));
    const std::size_t own = places.size();
    places[item] =
        protein == proteins.end() ? own : firsts.try_emplace(protein->second, own).first->second;
  }
  std::ranges::stable_sort(items, {}, [&](const Item& item) { return places.at(item); });
  return items;
}

}  // namespace

std::map<std::string, std::string> shared_proteins(const data::Dataset& data) {
  const std::vector<data::Site> sites = data.signal_sites();
  std::map<std::string, std::string> proteins;
  for (const std::vector<std::size_t>& group : data::protein_groups(sites)) {
    if (group.size() < 2) continue;
    for (const std::size_t signal : group)
      proteins[data.signals[signal]] = sites[group.front()].protein;
  }
  return proteins;
}

std::vector<std::size_t> by_protein(const std::vector<std::size_t>& order,
                                    const data::Dataset& data) {
  return grouped(order, data, [&](std::size_t signal) { return data.signals[signal]; });
}

std::vector<std::string> by_protein(std::vector<std::string> names, const data::Dataset& data) {
  return grouped(std::move(names), data, std::identity());
}

}  // namespace sigweave::report
