#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "seldom/ensemble.hpp"
#include "store/group.hpp"

// The members of the group /seldom, as columns. docs/result-file.md gives the layout.

namespace sigweave::store {

/// A row number in each table: members, nodes, edges, weights and effects.
using Rows = std::array<std::size_t, 5>;

/// Where each member's rows are in the tables of one result.
class MemberIndex {
 public:
  explicit MemberIndex(const Group& group);

  const Group& group() const { return group_; }
  std::size_t size() const { return starts_.size() - 1; }
  /// Up to `size()`, which gives the tables' ends.
  const Rows& start(std::size_t position) const { return starts_.at(position); }
  /// In a panel, the tables of the lines' own models, member after member; otherwise null.
  const MemberIndex* lines() const { return lines_.get(); }

 private:
  Group group_;
  std::vector<Rows> starts_;
  std::unique_ptr<MemberIndex> lines_;
};

/// Some members, on their way into or out of a result.
class MemberTables {
 public:
  /// Enough members, of so many lines, to make each read or write a long one.
  static std::size_t batch_size(std::size_t lines) { return 1 + 255 / (1 + lines / 32); }

  std::size_t size() const { return members_.index.size(); }
  void clear();

  void add(const seldom::Member& member);
  /// Adds the members at `count` positions from `first` on.
  void add(const MemberIndex& file, std::size_t first, std::size_t count);

  std::vector<seldom::Member> members() const;
  /// Appends to the group's tables, which the first call creates.
  void append_to(const Group& group) const;

 private:
  using Counts = std::vector<std::size_t>;
  using Numbers = std::vector<double>;

  static void each_column(auto& tables, const auto& visit);
  MemberTables& lines();
  void check_degrees(const Group& group, const Rows& from) const;

  struct {
    Counts index, nodes, edges, weights, effects, unreduced_edges;
    Numbers rmse, aic, unreduced_rmse;
    std::vector<int> bag;
  } members_;
  struct {
    Counts in_degree;
    Numbers tau, initial;
  } nodes_;
  struct {
    Counts member, source, target;
    Numbers n, k, gain, fade;
  } edges_;
  struct {
    Counts treatment, target;
    std::vector<std::uint8_t> form;
    Numbers strength, affinity, slope;
  } effects_;
  Numbers weights_;
  /// In a panel, its lines' models.
  std::unique_ptr<MemberTables> lines_;
};

}  // namespace sigweave::store
