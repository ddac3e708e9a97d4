#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "seldom/ensemble.hpp"
#include "store/member_tables.hpp"
#include "store/run.hpp"

namespace sigweave::store {

/// An ensemble whose members stay on disk, in result files and a journal, until they are written
/// out a batch at a time. Memory thus hardly grows with the ensemble. Whatever is read back must
/// still be of the run's identity, and be the member that was there.
class MemberPool {
 public:
  /// Starts with the run's earlier result and its journal.
  explicit MemberPool(Run& run);
  ~MemberPool();

  /// Adds the members of another result, unless one is already here: that one's index is returned.
  std::optional<std::size_t> add_result(const std::filesystem::path& path);
  /// Journals a member, given as `MemberTables::packed` made it.
  void add(std::size_t index, const Bytes& member);

  std::size_t size() const { return places_.size(); }
  bool has(std::size_t index) const { return places_.contains(index); }
  /// How many members were here without a gap from the lowest on, at the last `write_ahead`.
  std::size_t unbroken() const { return unbroken_; }
  /// The `count` members of lowest index, or all if there are fewer.
  std::vector<seldom::Member> first(std::size_t count) const;

  /// Writes a batch to the run's draft if its members are all in, so that little is left for the
  /// end. `lowest` is the lowest index that the pool will ever hold.
  void write_ahead(std::size_t lowest);
  /// Writes the members that are left, and gives their group. The file's bytes do not depend on
  /// how many were written ahead.
  Group write_rest();

 private:
  struct Place {
    /// In `results_`; none for the journal.
    std::optional<std::size_t> result;
    std::size_t position = 0;
  };
  using Places = std::map<std::size_t, Place>;
  class Cursor;

  Group tables_of(const std::filesystem::path& result) const;
  std::size_t batch_size() const;
  void write_batch();

  Run& run_;
  std::vector<std::filesystem::path> results_;
  /// By member index.
  Places places_;
  std::unique_ptr<Cursor> unwritten_;
  /// How many members are in the draft.
  std::size_t written_ = 0;
  std::size_t unbroken_ = 0;
};

}  // namespace sigweave::store
