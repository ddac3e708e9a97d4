#include "store/member_pool.hpp"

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
  explicit Cursor(const MemberPool& pool) : pool_(pool), next_(pool.places_.begin()) {}

  bool at_end() const { return next_ == pool_.places_.end(); }

  /// The next `count` members, or all that are left.
  const MemberTables& read(std::size_t count) {
    batch_.clear();
    while (!at_end() && batch_.size() < count) {
      const auto [index, place] = *next_++;
      if (place.result) {
        add_stretch(*place.result, place.position, index, count - batch_.size());
      } else {
        ByteReader(pool_.run_.record(place.position)).read(member_);
        expect_member(member_.index == index, index, journal_path(pool_.run_.path()));
        batch_.add(member_);
      }
    }
    return batch_;
  }

 private:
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
    if (!file_ || open_result_ != result) file_.emplace(pool_.tables_of(path));
    open_result_ = result;
    expect_member(
        first + indices.size() <= file_->size() &&
            file_->group().read<std::size_t>("members/index", first, indices.size()) == indices,
        index, path);
    batch_.add(*file_, first, indices.size());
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
    cursor.read(MemberTables::batch_size(run_.identity().data.lines.size())).append_to(group);
  } while (!cursor.at_end());
}

}  // namespace sigweave::store
