#include "store/member_pool.hpp"

namespace sigweave::store {
namespace {

using seldom::Member;

Group tables_of(const std::filesystem::path& result) {
  return Group::open_file(result).open("seldom");
}

}  // namespace

/// Walks the members in order of index. It holds one result open, since a job array can have more
/// parts than a process has open files.
class MemberPool::Cursor {
 public:
  explicit Cursor(const MemberPool& pool) : pool_(pool), next_(pool.places_.begin()) {}

  bool at_end() const { return next_ == pool_.places_.end(); }

  /// The next `count` members, or all that are left.
  const MemberTables& read(std::size_t count) {
    batch_.clear();
    while (!at_end() && batch_.size() < count) {
      const auto [result, position] = next_++->second;
      if (result) {
        add_stretch(*result, position, count - batch_.size());
      } else {
        ByteReader(pool_.run_.record(position)).read(member_);
        batch_.add(member_);
      }
    }
    return batch_;
  }

 private:
  /// The member at `first` and those that follow it, both in the pool and in that result.
  void add_stretch(std::size_t result, std::size_t first, std::size_t most) {
    std::size_t length = 1;
    for (; !at_end() && length < most; ++next_, ++length) {
      if (next_->second.result != result || next_->second.position != first + length) break;
    }
    if (!file_ || open_result_ != result) file_.emplace(tables_of(pool_.results_[result]));
    open_result_ = result;
    batch_.add(*file_, first, length);
  }

  const MemberPool& pool_;
  Places::const_iterator next_;
  std::optional<MemberIndex> file_;
  std::size_t open_result_ = 0;
  // Kept from one batch to the next, for their memory.
  MemberTables batch_;
  Member member_;
};

MemberPool::MemberPool(Run& run) : run_(run) {
  if (run.earlier()) add_result(run.path());
  Member member;
  for (std::size_t record = 0; record < run.records(); ++record) {
    ByteReader(run.record(record)).read(member);
    places_.try_emplace(member.index, Place{std::nullopt, record});
  }
}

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

void MemberPool::write(const Group& group) const {
  Cursor cursor(*this);
  do {
    cursor.read(MemberTables::batch_size).append_to(group);
  } while (!cursor.at_end());
}

}  // namespace sigweave::store
