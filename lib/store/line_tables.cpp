#include "store/line_tables.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace sigweave::store {
namespace {

namespace own {
enum Array { rmse, aic, tau, initial, n, k, fade, gain, weight, strength, affinity, slope };
}  // namespace own

constexpr std::array<std::pair<MemberTable, const char*>, LineTables::array_count> line_arrays{
    {{member_rows, "lines/members/rmse"},
     {member_rows, "lines/members/aic"},
     {node_rows, "lines/nodes/tau"},
     {node_rows, "lines/nodes/initial"},
     {edge_rows, "lines/edges/n"},
     {edge_rows, "lines/edges/k"},
     {edge_rows, "lines/edges/fade"},
     {edge_rows, "lines/edges/gain"},
     {weight_rows, "lines/weights"},
     {effect_rows, "lines/effects/strength"},
     {effect_rows, "lines/effects/affinity"},
     {effect_rows, "lines/effects/slope"}}};

/// Calls visit(array, value), row after row of each array.
void for_each_own(auto& member, auto visit) {
  visit(own::rmse, member.rmse);
  visit(own::aic, member.aic);
  for (auto& node : member.model.nodes) {
    visit(own::tau, node.tau);
    visit(own::initial, node.initial);
    for (auto& edge : node.regulators) {
      visit(own::n, edge.n);
      visit(own::k, edge.k);
      visit(own::fade, edge.fade);
    }
    for (auto& weight : node.weights) visit(own::weight, weight);
  }
  for (auto& gain : member.gains) visit(own::gain, gain);
  for (auto& effect : member.model.effects) {
    visit(own::strength, effect.strength);
    visit(own::affinity, effect.curve.affinity);
    visit(own::slope, effect.curve.slope);
  }
}

/// A row number in each array.
using OwnRows = std::array<std::size_t, LineTables::array_count>;

}  // namespace

void LineTables::clear() {
  for (std::vector<float>& array : arrays_) array.clear();
}

void LineTables::add(const seldom::Member& member) {
  if (member.lines.empty()) return;
  lines_ = member.lines.size();
  OwnRows first{};
  std::ranges::transform(arrays_, first.begin(),
                         [&](auto& array) { return array.size() / lines_; });
  for_each_own(member,
               [&](own::Array a, double) { arrays_[a].resize(arrays_[a].size() + lines_); });
  for (std::size_t l = 0; l < lines_; ++l) {
    for_each_own(member.lines[l], [&, next = first](own::Array a, double value) mutable {
      arrays_[a].at(next[a]++ * lines_ + l) = static_cast<float>(value);
    });
  }
}

void LineTables::add(const Group& group, std::size_t lines, const Rows& start, const Rows& end) {
  if (lines == 0 || start == end) return;
  lines_ = lines;
  for (auto [array, place] : std::views::zip(arrays_, line_arrays)) {
    const auto [table, name] = place;
    const std::size_t rows = end[table] - start[table];
    const std::vector<float> more = group.read<float>(name, start[table], rows);
    group.expect(more.size() == rows * lines_, name);
    array.append_range(more);
  }
}

void LineTables::add(ByteReader& bytes) {
  bytes.read(lines_);
  for (std::vector<float>& array : arrays_) bytes.append_to(array);
}

void LineTables::write(ByteWriter& bytes) const {
  bytes.write(lines_);
  for (const std::vector<float>& array : arrays_) bytes.write(array);
}

void LineTables::complete(std::span<seldom::Member> members) const {
  OwnRows next{};
  for (seldom::Member& member : members) {
    std::vector lines(lines_, member);
    const OwnRows first = next;
    for (std::size_t l = 0; l < lines_; ++l) {
      next = first;
      for_each_own(lines[l], [&](own::Array a, double& value) {
        value = arrays_[a][next[a]++ * lines_ + l];
      });
      lines[l].unreduced_rmse = lines[l].rmse;
    }
    member.lines = std::move(lines);
  }
}

void LineTables::append_to(const Group& group) const {
  if (lines_ == 0) return;
  for (const auto& [array, place] : std::views::zip(arrays_, line_arrays))
    group.append<float>(place.second, array, array.size() / lines_, {lines_});
}

}  // namespace sigweave::store
