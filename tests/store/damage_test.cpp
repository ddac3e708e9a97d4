#include <cstdint>
#include <numeric>

#include "base/bytes.hpp"
#include "base/random.hpp"
#include "example.hpp"
#include "support/program.hpp"

using namespace sigweave;
using namespace sigweave::testing;

namespace {

/// Arrays of one chunk and of many, and more attributes than fit in a group's header.
void fill(const store::Group& root) {
  std::vector<double> numbers(16);
  std::iota(numbers.begin(), numbers.end(), 1);
  for (int chunk = 0; chunk < 20; ++chunk) {
    root.append("tables/long", numbers);
    root.append("tables/wide", Array2<std::int8_t>(16, 2, 3));
  }
  for (int i = 0; i < 10; ++i) root.open("tables").set("a" + std::to_string(i), i + 1);
}

Bytes content_of(const std::filesystem::path& path) {
  const auto [header, root] = store::open_result(path);
  const store::Group tables = root.open("tables");
  std::vector<int> attributes;
  for (int i = 0; i < 10; ++i) {
    const std::string name = "a" + std::to_string(i);
    if (tables.has_attribute(name)) attributes.push_back(tables.get<int>(name));
  }
  return to_bytes(std::tuple(header, attributes, root.has("tables/long"), root.has("no/such"),
                             tables.read<double>("long"), tables.read<int>("wide")));
}

}  // namespace

TEST_CASE("a flipped bit gives the right content or an error") {
  const Scratch scratch;
  write_result(scratch / "run.h5", {example()}, fill);
  const Bytes right = content_of(scratch / "run.h5");
  std::string bytes = scratch.read("run.h5");
  // Most of a small file is unused room, so aim at the bytes near others that are not zero.
  std::vector<std::size_t> used;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (bytes.find_first_not_of('\0', at - std::min<std::size_t>(at, 8)) <= at) used.push_back(at);
  }
  Random random(1);
  int errors = 0;
  for (int flip = 0; flip < 2000; ++flip) {
    const std::size_t at = used[random.below(used.size())];
    const auto bit = static_cast<char>(1 << random.below(8));
    CAPTURE(at, int{bit});
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ bit);
    // A new name each time: HDF5 may keep a file open that it failed to read.
    const auto path = scratch.write(std::to_string(flip), damaged);
    try {
      const bool same = content_of(path) == right;
      REQUIRE(same);
    } catch (const InputError&) {
      ++errors;
    }
    remove(path);
  }
  CHECK(errors > 1000);
}

TEST_CASE("a result of 0.2.0 opens, and a chunk that its index has lost is noticed") {
  const Scratch scratch;
  const std::string bytes =
      Process({"gzip", "-dc", SIGWEAVE_OLD_RESULT}, scratch.path()).wait().out;
  const auto content = [&](const std::string& file) {
    const auto [header, root] = store::open_result(scratch.write("old.h5", file));
    CHECK(header.identity.method == "seldom");
    CHECK(header.identity.data.signals.at(7) == "P8");
    CHECK(header.identity.data.sites.at(7).protein == "P8");
    return to_bytes(std::pair(header, root.read<double>("seldom/edges/gain")));
  };
  const Bytes right = content(bytes);
  int errors = 0;
  for (auto node = bytes.find("TREE"); node != std::string::npos;
       node = bytes.find("TREE", node + 1)) {
    std::string damaged = bytes;
    constexpr std::size_t first_row_of_first_chunk = 32;
    damaged[node + first_row_of_first_chunk + 2] = 1;
    try {
      const bool same = content(damaged) == right;
      CHECK(same);
    } catch (const InputError&) {
      ++errors;
    }
  }
  CHECK(errors > 0);
}
