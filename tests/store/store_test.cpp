#include <cstdint>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "example.hpp"
#include "store/pbtn_settings.hpp"
#include "store/run.hpp"
#include "store/seldom.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

using namespace sigweave;
using namespace sigweave::testing;

TEST_CASE("structs survive as bytes, and a short record is noticed") {
  struct Mixed {
    std::optional<double> some, none;
    Array2<int> table;
    std::vector<bool> flags;
    std::vector<std::pair<std::string, int>> pairs;
    bool operator==(const Mixed&) const = default;
  };
  const Mixed mixed{1.5, {}, Array2<int>(2, 3, 7), {true, false}, {{"a", 1}, {"", 2}}};
  Bytes bytes = to_bytes(mixed);
  CHECK(from_bytes<Mixed>(bytes) == mixed);
  CHECK(!store::difference(example(), from_bytes<store::Identity>(to_bytes(example()))));
  bytes.pop_back();
  CHECK_THROWS(from_bytes<Mixed>(bytes));
}

TEST_CASE("the signals' sites are stored, and are part of a run's identity") {
  store::Identity run = example();
  run.data.sites = {{"p65", "S536", {"RELA", "REL"}, data::SiteEffect::inhibiting},
                    {.protein = "a/b", .is_phenotype = true}};
  run.data.treatments[1] = {"drug", data::TreatmentKind::inhibitor, {}, {"NF-κB"}};
  const Scratch scratch;
  write_result(scratch / "run.h5", {run, true}, no_tables);
  const data::Dataset read = store::open_result(scratch / "run.h5").header.identity.data;
  CHECK(read.sites == run.data.sites);
  CHECK(read.treatments == run.data.treatments);
  CHECK(store::difference(example(), run) == "--signals differs for NF-κB");
}

TEST_CASE("known edges are stored whatever their names, and are part of a run's identity") {
  const Scratch scratch;
  store::Identity run = example();
  run.known_edges = {{"A (1) B = 2; C", "D", 0.1, -1}, {.source = "E", .target = "D", .gate = 2}};
  write_result(scratch / "run.h5", {run}, no_tables);
  store::Identity stored = store::open_result(scratch / "run.h5").header.identity;
  CHECK(store::read_known_edges(stored).edges == run.known_edges);
  CHECK_FALSE(difference(run, stored));
  stored.known_edges[0].sign = 1;
  CHECK(difference(run, stored) == "prior differs");
  // As release 0.2.0 kept them.
  stored = {.settings = {{"prior", "A; B (-1) D = 0.1; E (0) D = 1 in gate 2"}}};
  run.known_edges[0].source = "A; B";
  CHECK(store::read_known_edges(stored).edges == run.known_edges);
}

TEST_CASE("D-PBTN's prior comes back from its table, or from the text of release 0.2.0") {
  const data::Network prior{{"A", "A 1, B", "C"}, {{"A 1, B", "C", 0.5, -1}, {"C", "A", 1, 0}}};
  const store::Identity run = store::pbtn_identity({}, {}, {}, prior);
  CHECK(run.setting("prior") == "2 edges");
  CHECK(store::read_pbtn_prior(run, prior.nodes).edges == prior.edges);
  const store::Identity old{.settings = {{"prior", "A 1, B -1 C 0.5, C 0 A 1"}}};
  CHECK(store::read_pbtn_prior(old, prior.nodes).edges == prior.edges);
  CHECK(store::read_pbtn_prior(store::pbtn_identity({}, {}, {}, {}), prior.nodes).edges.empty());
}

TEST_CASE("a result gives back its header and its tables") {
  const Scratch scratch;
  write_result(scratch / "run.h5", {example(), true}, [](const store::Group& root) {
    root.append("a/b/rows", Array2<float>(2, 3, 1));
    root.append("a/b/rows", Array2<float>(1, 3, 2));
    root.append("none", std::vector<std::string>());
    root.append("narrow", Matrix(4, 0));
    root.append("signs", std::vector<std::int8_t>{-1, 1});
  });
  const auto [header, root] = store::open_result(scratch / "run.h5");
  CHECK(header.partial);
  CHECK(to_bytes(header.identity) == to_bytes(example()));
  CHECK(root.shape("a/b/rows") == store::Shape{3, 3});
  CHECK(root.read<double>("a/b/rows", 1, 2) == std::vector<double>{1, 1, 1, 2, 2, 2});
  CHECK(root.read<std::string>("none").empty());
  CHECK(root.read_table<double>("narrow") == Matrix(4, 0));
  CHECK(root.read<int>("signs") == std::vector{-1, 1});
}

TEST_CASE("a truncated, damaged or foreign file is named as such") {
  const Scratch scratch;
  write_result(scratch / "run.h5", {example()}, no_tables);
  std::string bytes = scratch.read("run.h5");
  CHECK_REFUSED(store::open_result(scratch / "absent.h5"), "No such file");
  CHECK_REFUSED(store::open_result(scratch.write("text.h5", "TR:a,DA:ALL")), "not an HDF5 file");
  CHECK_REFUSED(store::open_result(scratch.write("cut.h5", bytes.substr(0, bytes.size() - 9))),
                "truncated");
  store::Group::create_file(scratch / "other.h5", "other.h5").set("title", 1.0);
  CHECK_REFUSED(store::open_result(scratch / "other.h5"), "not a sigweave result");
  const double dose = 0.5;
  bytes.at(bytes.find(reinterpret_cast<const char*>(&dose), 0, sizeof dose)) = 1;
  CHECK_REFUSED(store::open_result(scratch.write("flipped.h5", bytes)), "damaged");
}

TEST_CASE("a journal cut at any byte keeps its whole records and takes more") {
  const Scratch scratch;
  const store::Lock lock(scratch / "run.h5");
  const auto open = [&](const std::filesystem::path& path) { return store::Journal(path, lock); };
  std::vector<std::size_t> ends;
  for (store::Journal journal = open(scratch / "whole"); journal.size() < 3;) {
    journal.append(to_bytes(std::string(journal.size(), 'x')));
    ends.push_back(file_size(scratch / "whole"));
  }
  const std::string whole = scratch.read("whole");
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    const std::size_t kept = std::ranges::upper_bound(ends, size) - ends.begin();
    open(scratch.write("cut", whole.substr(0, size))).append(to_bytes(7));
    const store::Journal journal = open(scratch / "cut");
    REQUIRE(journal.size() == kept + 1);
    CHECK(from_bytes<int>(journal.read(kept)) == 7);
  }
  CHECK(open(scratch.write("zeros", whole + std::string(64, '\0'))).size() == 3);
  CHECK(open(scratch.write("flip", whole.substr(0, whole.size() - 1) + "y")).size() == 2);
  CHECK_REFUSED(open(scratch.write("notes", "my notes")), "not a sigweave journal");
  CHECK(scratch.read("notes") == "my notes");
}

TEST_CASE("a run keeps its work unless told to replace it") {
  const Scratch scratch;
  const Output out{scratch / "run.h5"};
  store::Identity other = example();
  other.settings[0].value = "2";
  {
    store::Run crashed(out, false, example());
    crashed.add_record(to_bytes(1));
    CHECK_REFUSED(store::Run({out.path, true}, false, example()), "another run");
  }
  CHECK_REFUSED(store::Run(out, false, example()), "unfinished run");
  CHECK_REFUSED(store::Run(out, true, other), "seed is '2', not '1'");
  {
    store::Run resumed(out, true, example());
    CHECK(resumed.records() == 1);
    resumed.save(false, {}, no_tables);
  }
  CHECK_REFUSED(store::Run(out, false, example()), "--overwrite");
  CHECK(!exists(store::journal_path(out.path)));
  CHECK(store::Run(out, true, example()).earlier().has_value());

  SECTION("changed data are named") {
    other = example();
    other.data.experiments[1].samples[0].values[1] = 6;
    CHECK_REFUSED(store::Run(out, true, other), "a/b at time 5 of experiment 2 is 6, not 5");
  }
  SECTION("a crashed overwrite resumes without the result that it was replacing") {
    store::Run({out.path, true}, false, other).add_record(to_bytes(2));
    const store::Run resumed(out, true, other);
    CHECK(!resumed.earlier().has_value());
    CHECK(from_bytes<int>(resumed.record(0)) == 2);
  }
}

TEST_CASE("an output is checked first, and replaced only when allowed") {
  const Scratch scratch;
  CHECK_REFUSED(Output{scratch / "no/such.tsv"}.check(), "No such file");
  CHECK_REFUSED(Output{scratch.path()}.check(), "is a folder");
  const Output out{scratch / "edges.tsv"};
  out.write("first");
  CHECK_REFUSED(out.write("second"), "--overwrite");
  create_symlink(out.path, scratch / "link");
  Output{scratch / "link", true}.write("third");
  CHECK(scratch.read("edges.tsv") == "third");
  CHECK(std::distance(std::filesystem::directory_iterator(scratch.path()), {}) == 2);
}

TEST_CASE("a link to a file that is not there yet is followed") {
  const Scratch scratch;
  create_directory(scratch / "big disk");
  std::filesystem::create_symlink("big disk/run.h5", scratch / "near");
  std::filesystem::create_symlink("near", scratch / "run.h5");
  {
    store::Run run({scratch / "run.h5"}, false, example());
    CHECK(exists(scratch / "big disk/run.h5.journal"));
    run.save(false, {}, no_tables);
  }
  CHECK(is_symlink(scratch / "run.h5"));
  CHECK_NOTHROW(store::open_result(scratch / "big disk/run.h5"));

  std::filesystem::create_symlink("no/such.tsv", scratch / "astray");
  CHECK_REFUSED(Output{scratch / "astray"}.check(), "No such file");
  std::filesystem::create_symlink("loop", scratch / "loop");
  CHECK_REFUSED(Output{scratch / "loop"}.check(), "symbolic links");
}
