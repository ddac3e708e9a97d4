#include "store/member_tables.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <utility>

namespace sigweave::store {

MemberIndex::MemberIndex(const Group& group, std::size_t lines)
    : group_(group), lines_(lines), starts_(group.shape("members/index").front() + 1) {
  for (std::size_t m = 0; m <= size(); ++m) starts_[m][member_rows] = m;
  for (const auto& [table, name] : {std::pair(node_rows, "members/nodes"),
                                    {edge_rows, "members/edges"},
                                    {weight_rows, "members/weights"},
                                    {effect_rows, "members/effects"}}) {
    const auto counts = group.read<std::size_t>(name, 0, size());
    for (std::size_t m = 0; m < size(); ++m) starts_[m + 1][table] = starts_[m][table] + counts[m];
    group.expect(
        std::ranges::is_sorted(starts_, {}, [t = table](const Rows& rows) { return rows[t]; }),
        name);
  }
}

void MemberTables::each_column(auto& tables, const auto& visit) {
  visit(member_rows, "members/index", tables.members_.index);
  visit(member_rows, "members/nodes", tables.members_.nodes);
  visit(member_rows, "members/edges", tables.members_.edges);
  visit(member_rows, "members/weights", tables.members_.weights);
  visit(member_rows, "members/effects", tables.members_.effects);
  visit(member_rows, "members/unreduced_edges", tables.members_.unreduced_edges);
  visit(member_rows, "members/rmse", tables.members_.rmse);
  visit(member_rows, "members/aic", tables.members_.aic);
  visit(member_rows, "members/unreduced_rmse", tables.members_.unreduced_rmse);
  visit(node_rows, "nodes/in_degree", tables.nodes_.in_degree);
  visit(node_rows, "nodes/tau", tables.nodes_.tau);
  visit(node_rows, "nodes/initial", tables.nodes_.initial);
  visit(edge_rows, "edges/member", tables.edges_.member);
  visit(edge_rows, "edges/source", tables.edges_.source);
  visit(edge_rows, "edges/target", tables.edges_.target);
  visit(edge_rows, "edges/n", tables.edges_.n);
  visit(edge_rows, "edges/k", tables.edges_.k);
  visit(edge_rows, "edges/gain", tables.edges_.gain);
  visit(effect_rows, "effects/treatment", tables.effects_.treatment);
  visit(effect_rows, "effects/target", tables.effects_.target);
  visit(effect_rows, "effects/form", tables.effects_.form);
  visit(effect_rows, "effects/strength", tables.effects_.strength);
  visit(weight_rows, "weights", tables.weights_);
  // Format 1 lacks these; the last argument is the value that its members have.
  visit(member_rows, "members/bag", tables.members_.bag, -1);
  visit(edge_rows, "edges/fade", tables.edges_.fade, 0.0);
  visit(effect_rows, "effects/affinity", tables.effects_.affinity, 0.0);
  visit(effect_rows, "effects/slope", tables.effects_.slope, 1.0);
}

void MemberTables::clear() {
  each_column(*this, [](MemberTable, const char*, auto& column, auto...) { column.clear(); });
  lines_.clear();
}

void MemberTables::append_to(const Group& group) const {
  each_column(*this, [&](MemberTable, const char* name, const auto& column, auto...) {
    group.append(name, column);
  });
  lines_.append_to(group);
}

void MemberTables::add(const MemberIndex& file, std::size_t first, std::size_t count) {
  const Rows& start = file.start(first);
  const Rows& end = file.start(first + count);
  Rows earlier{};
  each_column(*this, [&]<class T>(MemberTable table, const char* name, std::vector<T>& column,
                                  auto... in_format_1) {
    const std::size_t rows = end[table] - start[table];
    earlier[table] = column.size();
    if constexpr (sizeof...(in_format_1) > 0) {
      if (!file.group().has("members/bag"))
        return column.resize(column.size() + rows, in_format_1...);
    }
    const std::vector<T> more = file.group().read<T>(name, start[table], rows);
    file.group().expect(more.size() == rows, name);
    column.append_range(more);
  });
  check_degrees(file.group(), earlier);
  lines_.add(file.group(), file.lines(), start, end);
}

std::size_t MemberTables::add(std::span<const std::byte> bytes) {
  ByteReader reader(bytes);
  each_column(*this,
              [&](MemberTable, const char*, auto& column, auto...) { reader.append_to(column); });
  lines_.add(reader);
  return members_.index.back();
}

Bytes MemberTables::packed(const seldom::Member& member) {
  MemberTables own;
  own.add(member);
  ByteWriter writer;
  each_column(own, [&](MemberTable, const char*, auto& column, auto...) { writer.write(column); });
  own.lines_.write(writer);
  return writer.take();
}

/// A member's in-degrees must account for its edges and weights.
void MemberTables::check_degrees(const Group& group, const Rows& from) const {
  std::span degrees = std::span(nodes_.in_degree).subspan(from[node_rows]);
  for (std::size_t m = from[member_rows]; m < size(); ++m) {
    bool sound = members_.nodes[m] <= degrees.size();
    std::size_t edges = 0, weights = 0;
    for (std::size_t i = 0; sound && i < members_.nodes[m]; ++i) {
      sound = degrees[i] <= ode::in_degree_limit;
      edges += degrees[i];
      weights += sound ? std::size_t{1} << degrees[i] : 0;
    }
    group.expect(sound && edges == members_.edges[m] && weights == members_.weights[m], "members");
    degrees = degrees.subspan(members_.nodes[m]);
  }
}

void MemberTables::add(const seldom::Member& member) {
  const ode::Model& model = member.model;
  const std::size_t earlier_weights = weights_.size();
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const ode::Node& node = model.nodes[i];
    nodes_.in_degree.push_back(node.regulators.size());
    nodes_.tau.push_back(node.tau);
    nodes_.initial.push_back(node.initial);
    weights_.append_range(node.weights);
    for (const ode::Regulator& regulator : node.regulators) {
      edges_.source.push_back(regulator.source);
      edges_.target.push_back(i);
      edges_.n.push_back(regulator.n);
      edges_.k.push_back(regulator.k);
      edges_.fade.push_back(regulator.fade);
    }
  }
  edges_.member.resize(edges_.source.size(), member.index);
  edges_.gain.append_range(member.gains);
  for (const ode::Effect& effect : model.effects) {
    effects_.treatment.push_back(effect.drug);
    effects_.target.push_back(effect.target);
    effects_.form.push_back(static_cast<std::uint8_t>(effect.form));
    effects_.strength.push_back(effect.strength);
    effects_.affinity.push_back(effect.curve.affinity);
    effects_.slope.push_back(effect.curve.slope);
  }
  members_.index.push_back(member.index);
  members_.nodes.push_back(model.nodes.size());
  members_.edges.push_back(member.gains.size());
  members_.weights.push_back(weights_.size() - earlier_weights);
  members_.effects.push_back(model.effects.size());
  members_.unreduced_edges.push_back(member.unreduced_edges);
  members_.rmse.push_back(member.rmse);
  members_.bag.push_back(member.bag);
  members_.aic.push_back(member.aic);
  members_.unreduced_rmse.push_back(member.unreduced_rmse);
  lines_.add(member);
}

std::vector<seldom::Member> MemberTables::members() const {
  std::vector<seldom::Member> all;
  std::size_t node = 0, edge = 0, effect = 0;
  const double* weight = weights_.data();
  for (std::size_t m = 0; m < size(); ++m) {
    const std::span gains = std::span(edges_.gain).subspan(edge, members_.edges[m]);
    all.push_back({members_.index[m],
                   {},
                   {gains.begin(), gains.end()},
                   members_.rmse[m],
                   members_.aic[m],
                   members_.unreduced_rmse[m],
                   members_.unreduced_edges[m],
                   members_.bag[m]});
    ode::Model& model = all.back().model;
    model.nodes.reserve(members_.nodes[m]);
    for (; model.nodes.size() < members_.nodes[m]; ++node) {
      std::vector<ode::Regulator> regulators(nodes_.in_degree[node]);
      for (ode::Regulator& regulator : regulators) {
        regulator = {edges_.source[edge], edges_.n[edge], edges_.k[edge], edges_.fade[edge]};
        ++edge;
      }
      const double* first = std::exchange(weight, weight + (std::size_t{1} << regulators.size()));
      model.nodes.push_back(
          {std::move(regulators), {first, weight}, nodes_.tau[node], nodes_.initial[node]});
    }
    for (; model.effects.size() < members_.effects[m]; ++effect) {
      model.effects.push_back({effects_.treatment[effect],
                               effects_.target[effect],
                               static_cast<ode::InhibitorForm>(effects_.form[effect]),
                               effects_.strength[effect],
                               {effects_.affinity[effect], effects_.slope[effect]}});
    }
  }
  lines_.complete(all);
  return all;
}

}  // namespace sigweave::store
