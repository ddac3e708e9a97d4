#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/output.hpp"
#include "store/journal.hpp"
#include "store/result_draft.hpp"

namespace sigweave::store {

/// The files of a run in progress, kept by its root rank: the result that it continues, if any,
/// a journal of the work since, and the lock against a second writer.
class Run {
 public:
  /// Call before any long work. Throws InputError when the output cannot be written, is in use,
  /// holds work that neither `resume` nor `overwrite` allows for, or has another identity. With
  /// `resume` and nothing to continue, the run starts afresh; with both, it continues if it can.
  Run(const Output& output, bool resume, Identity identity);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run();

  const std::filesystem::path& path() const { return path_; }
  const Identity& identity() const { return identity_; }
  /// The result that this run continues.
  const std::optional<Result>& earlier() const { return earlier_; }

  /// The records of this run, those from before a crash first. If the crash came at the very end
  /// of `save`, `earlier` holds their work too.
  std::size_t records() const { return journal_.size() - 1; }
  /// Throws if it is the work of another run.
  Bytes record(std::size_t index) const;
  /// Keeps one finished piece of work, at once.
  void add_record(std::span<const std::byte> record);

  /// The root of the result to come, for tables that can be written before the end.
  const Group& draft();
  /// Ends the run: `fill` completes the draft, which must then hold the earlier and the recorded
  /// work. The journal is removed only when the result is in place.
  void save(bool partial, std::vector<NamedValue> versions, const Fill& fill);

 private:
  void continue_earlier_work();

  std::filesystem::path path_;
  Identity identity_;
  Lock lock_;
  Journal journal_;
  /// Ends each record: the checksum of the journal's first, which holds the identity.
  Bytes seal_;
  std::optional<Result> earlier_;
  std::optional<ResultDraft> draft_;
  bool saved_ = false;
};

}  // namespace sigweave::store
