#include "seldom/ensemble.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace sigweave::seldom {

void Ensemble::set_blends(std::vector<Blend> blends) {
  if (data.is_panel()) {
    line_blends = std::move(blends);
  } else if (!blends.empty()) {
    blend = std::move(blends.front());
  }
}

const Member& Ensemble::member(std::size_t index) const {
  const auto found = std::ranges::find(members, index, &Member::index);
  if (found != members.end()) return *found;
  throw InputError("the run has no member {}; its members are numbered {} to {}", index,
                   members.front().index, members.back().index);
}

}  // namespace sigweave::seldom
