#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "seldom/ensemble.hpp"
#include "store/group.hpp"
#include "store/line_tables.hpp"

namespace sigweave::store {

/// Where each member's rows are in the tables of one result.
class MemberIndex {
 public:
  /// `lines` is 0 unless the result is a panel.
  explicit MemberIndex(const Group& group, std::size_t lines = 0);

  const Group& group() const { return group_; }
  std::size_t lines() const { return lines_; }
  std::size_t size() const { return starts_.size() - 1; }
  /// Up to `size()`, which gives the tables' ends.
  const Rows& start(std::size_t position) const { return starts_.at(position); }

 private:
  Group group_;
  std::size_t lines_;
  std::vector<Rows> starts_;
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
  /// Adds the member that `packed` gave, and returns its index.
  std::size_t add(std::span<const std::byte> bytes);

  /// A member as its rows, which a master then only has to put end to end.
  static Bytes packed(const seldom::Member& member);

  std::vector<seldom::Member> members() const;
  /// Appends to the group's tables, which the first call creates.
  void append_to(const Group& group) const;

 private:
  using Counts = std::vector<std::size_t>;
  using Numbers = std::vector<double>;

  static void each_column(auto& tables, const auto& visit);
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
  LineTables lines_;
};

}  // namespace sigweave::store
