#include "store/member_pool.hpp"

#include <cassert>
#include <iterator>

#include "base/error.hpp"

namespace sigweave::store {

using seldom::Member;

Group MemberPool::tables_of(const std::filesystem::path& result) const {
  const Result file = open_result(result);
  if (const auto found = difference(run_.identity(), file.header.identity)) {
    throw InputError("{} was replaced during the run: {}", result.string(), *found);
  }
  return file.root.open("seldom");
}

/// Walks the members in order of index. It holds one result open, since a job array can have more
/// parts than a process has open files.
class MemberPool::Cursor {
 public:
  explicit Cursor(const MemberPool& pool) : pool_(pool) {}

  /// The next `count` members, or all that are left.
  const MemberTables& read(std::size_t count) {
    batch_.clear();
    next_ = pool_.places_.lower_bound(next_index_);  // the pool may have grown
    while (!at_end() && batch_.size() < count) {
      const auto [index, place] = *next_++;
      if (place.result) {
        add_stretch(*place.result, place.position, index, count - batch_.size());
      } else {
        expect_member(batch_.add(pool_.run_.record(place.position)) == index, index, journal_);
      }
      next_index_ = std::prev(next_)->first + 1;
    }
    return batch_;
  }

 private:
  bool at_end() const { return next_ == pool_.places_.end(); }

  static void expect_member(bool found, std::size_t index, const std::filesystem::path& file) {
    if (!found) throw InputError("{} no longer holds member {}", file.string(), index);
  }

  /// Member `index`, which is at `first`, and those that follow it both in the pool and there.
  void add_stretch(std::size_t result, std::size_t first, std::size_t index, std::size_t most) {
    std::vector<std::size_t> indices{index};
    for (; !at_end() && indices.size() < most; ++next_) {
      if (next_->second.result != result || next_->second.position != first + indices.size()) break;
      indices.push_back(next_->first);
    }
    const std::filesystem::path& path = pool_.results_[result];
    if (!file_ || open_result_ != result)
      file_.emplace(pool_.tables_of(path), pool_.run_.identity().data.lines.size());
    open_result_ = result;
    expect_member(
        first + indices.size() <= file_->size() &&
            file_->group().read<std::size_t>("members/index", first, indices.size()) == indices,
        index, path);
    batch_.add(*file_, first, indices.size());
  }

  const MemberPool& pool_;
  std::filesystem::path journal_ = journal_path(pool_.run_.path());
  Places::const_iterator next_;
  std::size_t next_index_ = 0;
  std::optional<MemberIndex> file_;
  std::size_t open_result_ = 0;
  // Kept from one batch to the next, for its memory.
  MemberTables batch_;
};

MemberPool::MemberPool(Run& run) : run_(run), unwritten_(std::make_unique<Cursor>(*this)) {
  if (run.earlier()) add_result(run.path());
  for (std::size_t record = 0; record < run.records(); ++record)
    places_.try_emplace(MemberTables().add(run.record(record)), Place{std::nullopt, record});
}

MemberPool::~MemberPool() = default;

std::optional<std::size_t> MemberPool::add_result(const std::filesystem::path& path) {
  const auto indices = tables_of(path).read<std::size_t>("members/index");
  results_.push_back(path);
  for (std::size_t position = 0; position < indices.size(); ++position) {
    const Place place{results_.size() - 1, position};
    if (!places_.try_emplace(indices[position], place).second) return indices[position];
  }
  return std::nullopt;
}

void MemberPool::add(std::size_t index, const Bytes& member) {
  run_.add_record(member);
  places_[index] = {std::nullopt, run_.records() - 1};
}

std::vector<Member> MemberPool::first(std::size_t count) const {
  return Cursor(*this).read(count).members();
}

std::size_t MemberPool::batch_size() const {
  return MemberTables::batch_size(run_.identity().data.lines.size());
}

void MemberPool::write_batch() {
  const Group& root = run_.draft();
  const MemberTables& batch = unwritten_->read(batch_size());
  batch.append_to(written_ == 0 ? root.create("seldom") : root.open("seldom"));
  written_ += batch.size();
}

void MemberPool::write_ahead(std::size_t lowest) {
  assert(places_.empty() || places_.begin()->first >= lowest);
  while (has(lowest + unbroken_)) ++unbroken_;
  if (unbroken_ >= written_ + batch_size()) write_batch();
}

Group MemberPool::write_rest() {
  if (size() == 0) write_batch();  // for the empty tables
  while (written_ < size()) write_batch();
  return run_.draft().open("seldom");
}

}  // namespace sigweave::store
