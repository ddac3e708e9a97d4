// One writer at a time, and no mixed result when that fails.

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <numeric>

#include "base/process.hpp"
#include "base/random.hpp"
#include "example.hpp"
#include "store/member_pool.hpp"
#include "support/program.hpp"

using namespace sigweave;
using namespace sigweave::testing;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

namespace {

struct Writers : Scratch {
  const fs::path result = path() / "run.h5";
  const fs::path lock_file = store::Lock::path_for(result);

  void save_members(const fs::path& file, const std::string& seed, std::size_t index) const {
    store::Run run({file, true}, false, example(seed));
    store::MemberPool pool(run);
    pool.add(index, store::MemberTables::packed({.index = index}));
    run.save(false, {}, [&](const store::Group&) { pool.write_rest(); });
  }
};

}  // namespace

TEST_CASE_METHOD(Writers, "a dead holder's lock is taken over") {
  const auto held_by = [&](pid_t id, unsigned long long started, const std::string& id_space) {
    write(lock_file, fmt::format("\"node7\" {} {} \"{}\" 42\n", id, started, id_space));
  };
  const auto started = process_status(getpid()).value().started;
  held_by(getpid(), started, process_id_space());
  CHECK_REFUSED(store::Lock{result}, "on node7");

  // On this host there is no wait.
  held_by(getpid(), started - 1, process_id_space());
  CHECK(store::Lock(result, 24h).is_held());
  Process ended({"true"}, path());
  held_by(ended.id(), process_status(ended.id()).value().started, process_id_space());
  ended.wait();
  CHECK(store::Lock(result, 24h).is_held());

  held_by(getpid(), started, "another host");
  CHECK(store::Lock(result, 100ms).is_held());
  write(lock_file, "");
  CHECK(store::Lock(result, 100ms).is_held());
  CHECK(fs::is_empty(path()));
}

TEST_CASE_METHOD(Writers, "a holder on another host is known by its heartbeat") {
  const store::Lock holder(result, 100ms);
  // Its line now names another boot.
  const auto place = static_cast<std::streamoff>(read(lock_file).find(process_id_space()));
  std::fstream(lock_file).seekp(place) << "other";
  CHECK_REFUSED(store::Lock{result}, "another run is writing");
}

TEST_CASE_METHOD(Writers, "a run that only seemed dead spoils nothing for the one that took over") {
  const bool takeover_during_save = GENERATE(false, true);
  std::optional<store::Run> first(std::in_place, Output{result}, false, example());
  std::optional<store::Run> second;
  const auto take_over = [&] {
    fs::remove(lock_file);
    second.emplace(Output{result}, true, example()).add_record(to_bytes(2));
  };
  first->add_record(to_bytes(1));
  if (!takeover_during_save) take_over();
  first->add_record(to_bytes(takeover_during_save ? 1 : 9));
  CHECK_THROWS(first->save(false, {}, [&](const store::Group&) {
    if (takeover_during_save) take_over();
  }));
  first.reset();
  CHECK(!exists(result));
  CHECK(exists(lock_file));

  second.reset();
  const store::Run third({result}, true, example());
  REQUIRE(third.records() == (takeover_during_save ? 3 : 2));
  CHECK(from_bytes<int>(third.record(third.records() - 1)) == 2);
}

TEST_CASE_METHOD(Writers, "a journal's record from another run is noticed") {
  const auto journal_of = [&](const std::string& seed) {
    store::Run({result, true}, false, example(seed)).add_record(to_bytes(1));
    return read("run.h5.journal");
  };
  const std::string other = journal_of("2"), own = journal_of("1");
  constexpr std::size_t record_size = 16 + sizeof(int) + 8;
  write("run.h5.journal", own + other.substr(other.size() - record_size));
  const store::Run run({result}, true, example());
  REQUIRE(run.records() == 2);
  CHECK_NOTHROW(run.record(0));
  CHECK_REFUSED(run.record(1), "work of another run");
}

TEST_CASE_METHOD(Writers, "members are written as they come, and give the same file in any order") {
  constexpr std::size_t lowest = 1000;
  const std::size_t batch = store::MemberTables::batch_size(0);
  std::vector<std::size_t> indices(2 * batch + GENERATE(0, 7));
  std::iota(indices.begin(), indices.end(), lowest);
  const auto save = [&](bool ahead) {
    store::Run run({result, true}, false, example());
    store::MemberPool pool(run);
    for (const std::size_t index : indices) {
      const ode::Model model{std::vector<ode::Node>(index % 3)};
      pool.add(index, store::MemberTables::packed({.index = index, .model = model}));
      if (ahead) pool.write_ahead(lowest);
    }
    CHECK(run.draft().has("seldom/members/index") == ahead);
    run.save(false, {}, [&](const store::Group&) { pool.write_rest(); });
    return read("run.h5");
  };
  const std::string at_the_end = save(false);
  CHECK(store::open_result(result).root.read<std::size_t>("seldom/members/index") == indices);
  CHECK((save(true) == at_the_end));
  Random(1).shuffle(indices);
  CHECK((save(true) == at_the_end));
}

TEST_CASE_METHOD(Writers, "a part that is replaced during a merge is noticed") {
  const fs::path part = path() / "part.h5";
  save_members(part, "1", 0);
  store::Run run({result}, false, example());
  store::MemberPool pool(run);
  pool.add_result(part);
  CHECK(pool.first(1).size() == 1);
  save_members(part, "2", 0);
  CHECK_REFUSED(pool.first(1), "seed is '2', not '1'");
  save_members(part, "1", 5);
  CHECK_REFUSED(pool.first(1), "no longer holds member 0");
}
