#include "workflows/rank_groups.hpp"

#include <algorithm>

namespace sigweave::workflows {

RankGroups::RankGroups(const cluster::Communicator& world, const pbtn::PopulationOptions& options)
    : world_(world) {
  const std::size_t ranks = world.size(), count = options.slots() / options.chains;
  int group = 0;
  for (std::size_t subpopulation = 0; subpopulation < count; ++subpopulation) {
    const std::size_t first = subpopulation * ranks / count;
    const std::size_t members =
        std::max<std::size_t>(1, (subpopulation + 1) * ranks / count - first);
    if (static_cast<int>(first) <= world.rank()) group = static_cast<int>(first);
    for (std::size_t chain = 0; chain < options.chains; ++chain) {
      const auto member = static_cast<int>(chain * members / options.chains);
      owners_.push_back({subpopulation, static_cast<int>(first) + member, member});
    }
  }
  group_ = world.split(group);
}

void RankGroups::send(std::size_t from, std::size_t to, Bytes message) {
  if (are_kin(from, to)) return group_.send(owners_[to].rank_in_group, message);
  if (!holds(to)) ++emigrants_;
  world_.send(owners_[to].rank, message);
}

Bytes RankGroups::receive(std::size_t from, std::size_t to) {
  return are_kin(from, to) ? group_.receive<Bytes>(owners_[from].rank_in_group)
                           : world_.receive<Bytes>(owners_[from].rank);
}

}  // namespace sigweave::workflows
