#include "store/run.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace sigweave::store {
namespace {

namespace fs = std::filesystem;

/// The journal's first record. The version leads, since it decides how the rest is laid out.
struct Opening {
  std::string program_version;
  /// The run started afresh, so it needs nothing from any result file beside the journal.
  bool replaces_result = false;
  Identity identity;
};

fs::path writable(const fs::path& path) {
  Output{path, true}.check();
  if (path.empty() || is_other(path)) throw InputError("--out must name a regular file");
  return path;
}

/// A run that lost the lock unawares can then publish nothing that it has begun.
fs::path journal_without_drafts(const fs::path& result) {
  Draft::remove_abandoned(result);
  Draft::remove_abandoned(journal_path(result));
  return journal_path(result);
}

void require_same(const Identity& before, const Identity& now, const fs::path& path) {
  if (const std::optional<std::string> found = difference(before, now)) {
    throw InputError("cannot resume {}: {}", path.string(), *found);
  }
}

}  // namespace

Run::Run(const Output& output, bool resume, Identity identity)
    : path_(writable(output.path)),
      identity_(std::move(identity)),
      lock_(path_),
      journal_(journal_without_drafts(path_), lock_) {
  if (journal_.size() == 1) journal_.clear();  // that run finished nothing
  try {
    if (resume) {
      continue_earlier_work();
    } else if (exists(path_) || journal_.size() > 0) {
      throw InputError("{} {}: pass --resume to continue it, or --overwrite to replace it",
                       path_.string(), exists(path_) ? "exists" : "has an unfinished run");
    }
  } catch (const InputError&) {
    if (!output.overwrite) {
      if (journal_.size() == 0) journal_.remove();
      throw;
    }
    earlier_.reset();
    journal_.clear();
  }
  if (journal_.size() == 0) {
    journal_.append(to_bytes(Opening{std::string(version()), !earlier_, identity_}));
  }
  seal_ = to_bytes(checksum(journal_.read(0)));
}

Run::~Run() {
  if (!saved_ && journal_.size() <= 1) journal_.remove();
}

void Run::continue_earlier_work() {
  Opening opening;
  if (journal_.size() > 0) {
    const Bytes first = journal_.read(0);
    if (const auto written_by = from_bytes<std::string>(first); written_by != version()) {
      throw InputError("cannot resume {}: its journal needs sigweave {}", path_.string(),
                       written_by);
    }
    opening = from_bytes<Opening>(first);
    require_same(opening.identity, identity_, path_);
  }
  if (!opening.replaces_result && exists(path_)) {
    require_same(earlier_.emplace(open_result(path_)).header.identity, identity_, path_);
  }
}

Bytes Run::record(std::size_t index) const {
  Bytes record = journal_.read(index + 1);
  if (record.size() < seal_.size() ||
      !std::ranges::equal(std::span(record).last(seal_.size()), seal_)) {
    throw InputError("{} holds work of another run: start afresh with --overwrite alone",
                     journal_path(path_).string());
  }
  record.resize(record.size() - seal_.size());
  return record;
}

void Run::add_record(std::span<const std::byte> record) {
  Bytes sealed;
  sealed.reserve(record.size() + seal_.size());
  sealed.append_range(record);
  sealed.append_range(seal_);
  journal_.append(sealed);
}

const Group& Run::draft() {
  if (!draft_) draft_.emplace(path_, identity_);
  return draft_->root();
}

void Run::save(bool partial, std::vector<NamedValue> versions, const Fill& fill) {
  fill(draft());
  lock_.confirm();
  draft_.value().publish(partial, std::move(versions));
  journal_.remove();
  saved_ = true;
}

}  // namespace sigweave::store
