#include "pbtn/draws.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>

namespace sigweave::pbtn {

Thinning::Thinning(const PopulationOptions& options, const Layout& layout)
    : warm_up_(options.warm_up) {
  constexpr std::size_t most_values = std::size_t{1} << 24;  // 64 MB
  capacity_ = std::clamp<std::size_t>(most_values / (options.sampled() * layout.size()), 64, 1024);
}

bool Thinning::keeps(std::uint64_t generation, std::uint64_t now) const {
  const std::uint64_t skipped = std::max(warm_up_, now / 4);
  if (generation <= skipped) return false;
  std::uint64_t spacing = 1;
  while (now - skipped > capacity_ * spacing) spacing *= 2;
  return generation % spacing == 0;
}

void Draws::add(std::vector<Record> fresh, const Thinning& thinning, std::uint64_t now) {
  assert(fresh.size() % chains == 0);
  std::ranges::sort(fresh, {}, [](const Record& r) { return std::pair(r.generation, r.origin); });
  std::ranges::move(fresh, std::back_inserter(records));
  std::erase_if(records, [&](const Record& r) { return !thinning.keeps(r.generation, now); });
}

Matrix Draws::trace(std::size_t parameter) const {
  Matrix values(chains, length());
  for (std::size_t r = 0; r < records.size(); ++r) {
    values(r % chains, r / chains) = records[r].parameters[parameter];
  }
  return values;
}

std::vector<Record> evolve(Population& population, std::uint64_t from, std::uint64_t until,
                           const Thinning& thinning) {
  std::vector<Record> records;
  for (std::uint64_t generation = from + 1; generation <= until; ++generation) {
    population.evolve(generation);
    if (thinning.keeps(generation, until)) population.record(generation, records);
  }
  return records;
}

}  // namespace sigweave::pbtn
