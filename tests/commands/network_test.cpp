#include <fmt/core.h>

#include <cmath>
#include <string>

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace sigweave::testing;

namespace {

/// "C; x (75)" rises under A without B.
std::string gate_data() {
  std::string text = "TR:A,TR:B,DA:ALL,\"DV:C; x (75)\"\n";
  for (int row = 0; row < 24; ++row) {
    const int a = row / 6 % 2, b = row / 12, time = row % 6 * 4;
    text +=
        fmt::format("{},{},{},{}\n", a, b, time,
                    0.1 - 0.8 * a * (1 - b) * std::expm1(-time / 6.0) + 0.01 * std::sin(row * 7));
  }
  return text;
}

bool holds(const std::string& text, const std::string& part) { return text.contains(part); }

}  // namespace

TEST_CASE("a given network's gate survives being written and fitted again") {
  const Scratch s;
  s.write("data.csv", gate_data());
  s.write("gate.sif", "A\t1\tand1\nB\t-1\tand1\nand1\t1\tC; x (75)\n");
  s.succeed({"seldom", "data.csv", "--network=gate.sif", "--members=2", "--out=run.h5"});
  const std::string file = GENERATE("again.sif", "again.tsv");
  s.succeed({"network", "run.h5", "--out", file});
  s.succeed({"seldom", "data.csv", "--network", file, "--members=2", "--out=again.h5"});
  s.succeed({"network", "again.h5", "--out=last.sif"});
  CHECK(holds(s.read("last.sif"), "A\t1\tand1\n"));
  CHECK(holds(s.read("last.sif"), "B\t-1\tand1\n"));
}

TEST_CASE("network gives probabilities, and says which edges the prior had") {
  const Scratch s;
  s.write("data.csv", gate_data());
  s.write("prior.sif", "A\t1\tC; x (75)\n");
  s.succeed({"seldom", "data.csv", "--prior=prior.sif", "--members=8", "--out=run.h5"});
  const Outcome all = s.succeed({"network", "run.h5"});
  CHECK(
      all.out.starts_with("source\ttarget\tscore\tsign\tfrequency\tprobability\tevidence\teffect\t"
                          "effect_lower\teffect_upper\tin_prior\n"));
  const auto last_cell = [&](const std::string& source) {
    return all.out.at(all.out.find('\n', all.out.find('\n' + source) + 1) - 1);
  };
  CHECK(last_cell("A") == '1');
  CHECK(last_cell("B") == '0');
  CHECK(all.mentions("of them to be false") == 1);
  CHECK(!holds(s.succeed({"network", "run.h5", "--min-probability=1"}).out, "\nA\t"));
  CHECK(holds(s.succeed({"compare", "run.h5", "./run.h5"}).out, "\tprobability:run.h5"));
}

TEST_CASE("an unknown sign is not written as an activation without a word") {
  const Scratch s;
  s.succeed({"simulate", "--proteins=8", "--out=."});
  s.succeed({"seldom", "training.csv", "--members=2", "--out=run.h5"});
  // The pairs that only a hint ranks have no sign.
  CHECK(s.succeed({"network", "run.h5", "--min-score=0", "--out=x.sif"}).mentions("unknown sign") ==
        1);
  CHECK(s.succeed({"network", "run.h5", "--min-score=0", "--out=x.tsv"}).mentions("unknown sign") ==
        0);
}
