// D-PBTN through the real program. runs_test.cpp covers stops, kills and resumes.

#include <fmt/core.h>

#include <set>
#include <sstream>

#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/reference.hpp"

using namespace sigweave::testing;

namespace {

const Words brief{"--warm-up", "4", "--generations", "20", "--sweeps", "2", "--migration", "0.5"};

/// R -> A -> B -> C and R -> D, with a knock-down of each.
struct Chain : Scratch {
  Chain() {
    write("chain.sif", "R 1 D\nR 1 A\nA 1 B\nB 1 C\n");
    succeed({"simulate", "--boolean", "chain.sif", "--replicates", "8", "--out", "."});
  }
};

void check_same_bits(const Scratch& scratch, const Words& run, std::initializer_list<int> ranks) {
  scratch.succeed(run + Words{"--out", "alone.h5", "--overwrite"});
  for (const int count : ranks) {
    const Outcome outcome =
        scratch.succeed(run + Words{"--out", "spread.h5", "--overwrite"}, count);
    INFO(outcome);
    CHECK((scratch.read("alone.h5") == scratch.read("spread.h5")));
    // Two ranks hold a whole set each.
    if (count > 2) CHECK(outcome.mentions("migrants crossed between ranks") == 1);
    if (count > 2) CHECK(outcome.mentions("\n0 migrants") == 0);
  }
}

}  // namespace

TEST_CASE("pbtn converges on a chain, whose edges and knock-downs are then known") {
  const Chain scratch;
  const Outcome run =
      scratch.succeed({"pbtn", "training.csv", "--out", "run.h5", "--rhat", "1.05"});
  CHECK(run.mentions("\nconverged after") == 1);
  for (const Words& more : {Words{}, Words{"--cluster", "1"}}) {
    scratch.succeed(Words{"network", "run.h5", "--out", "net.sif", "--overwrite"} + more);
    for (const char* edge : {"R\t1\tA", "A\t1\tB", "B\t1\tC"}) {
      CHECK(scratch.read("net.sif").find(edge) != std::string::npos);
    }
  }
  const auto last_value = [&](const std::string& condition) {
    const std::string text =
        scratch.succeed({"predict", "run.h5", "--condition", condition, "--times", "6"}).out;
    return std::stod(text.substr(text.rfind(',') + 1));
  };
  CHECK(last_value("control") > 0.7);
  CHECK(last_value("Ai,Bi") < 0.3);
}

TEST_CASE("pbtn gives the same bits when groups of ranks share subpopulations") {
  const Chain scratch;
  const Words run = Words{"pbtn", "training.csv"} + brief;
  check_same_bits(scratch, run + Words{"--crossover", "1"}, {3, 7});
  check_same_bits(scratch, run + Words{"--temperatures", "5"}, {4, 5});
  check_same_bits(scratch, run + Words{"--protocol", "paper", "--particles", "16"}, {5});
}

TEST_CASE("pbtn says when ranks have no chain to run") {
  const Chain scratch;
  const Words run = Words{"pbtn", "training.csv", "--out", "run.h5", "--overwrite"} + brief +
                    Words{"--subpopulations", "1", "--chains", "1"};
  CHECK(scratch.succeed(run, 3).mentions("idle, with no chain to run: 1 of 3 ranks") == 1);
  CHECK(scratch.succeed(run + Words{"--temperatures", "2"}, 3).mentions("of 3 ranks") == 0);
}

TEST_CASE("pbtn gives the same bits for ERBB on 1, 2, 4 and 5 ranks", "[reference]") {
  check_same_bits({}, Words{"pbtn", reference_file("data/erbb/MD-ERBB.csv")} + brief, {1, 2, 4, 5});
}

TEST_CASE("pbtn calls the same edges with one cell ten times too large", "[reference]") {
  const Scratch scratch;
  const auto called = [&](const std::string& name, int warnings) {
    const Outcome run =
        scratch.succeed({"pbtn", reference_file("cases/outlier-pbtn/" + name + ".csv"), "--out",
                         name + ".h5", "--generations", "600"});
    CHECK(run.mentions("P4 = 10.19 at time 6") == warnings);
    std::istringstream text(scratch.succeed({"network", name + ".h5", "--min-score", "0.7"}).out);
    std::set<std::string> edges;
    for (std::string source, target, rest; text >> source >> target && getline(text, rest);) {
      edges.insert(source.append(">").append(target));
    }
    return edges;
  };
  const std::set<std::string> clean = called("clean", 0);
  CHECK(clean.contains("P1>P4"));
  CHECK(called("outlier", 1) == clean);
}

TEST_CASE("pbtn takes a prior's inhibition from each kind of file", "[reference]") {
  const Scratch scratch;
  const std::string folder = "cases/signs-dropped/";
  const std::string prior = GENERATE("mor.csv", "omnipath.tsv", "signed.sif");
  scratch.succeed({"pbtn", reference_file(folder + "data.csv"), "--prior",
                   reference_file(folder + prior), "--generations", "120", "--out", "run.h5"});
  const std::string table = scratch.succeed({"network", "run.h5"}).out;
  std::istringstream row(table.substr(table.find("\nERK\tGSK3\t")));
  std::string source, target;
  double score = 0, sign = 0, frequency = 0, probability = 0, evidence = 0, effect = 0;
  row >> source >> target >> score >> sign >> frequency >> probability >> evidence >> effect;
  CHECK(sign == -1);
  CHECK(effect < 0);
  CHECK(evidence < probability / 2);
}

TEST_CASE("validate finds skill in a chain's knock-downs, and none in tossed coins") {
  const Scratch scratch;
  scratch.write("chain.sif", "R 1 D\nR 1 A\nA 1 B\nB 1 C\n");
  const auto validate = [&](const Words& noise, int ranks) {
    scratch.succeed(Words{"simulate", "--boolean", "chain.sif", "--replicates", "8", "--steps",
                          "1,2,3", "--out", ".", "--overwrite"} +
                    noise);
    return scratch.succeed({"validate", "training.csv", "--method", "pbtn", "--generations", "160"},
                           ranks);
  };
  const auto skill = [](const Outcome& outcome) {
    std::istringstream row(outcome.out.substr(outcome.out.find("all\tall\t") + 8));
    double readings = 0, brier = 0, frequency_brier = 0, saved = 0;
    row >> readings >> brier >> frequency_brier >> saved;
    CHECK(saved == Approx(1 - brier / frequency_brier).margin(1e-3));
    return saved;
  };
  const Outcome clean = validate({}, 1);
  CHECK(skill(clean) > 0.5);
  CHECK(validate({}, 3).out == clean.out);
  CHECK(skill(validate({"--flipped", "0.5"}, 1)) < 0.1);
}

TEST_CASE("the edges of a stimulus that was never given are unknown in every output") {
  const Scratch scratch;
  std::string data = "TR:EGF,TR:TNF,DA:ALL,DV:A\n";
  for (int copy = 0; copy < 8; ++copy) data += "1,0,0,0\n1,0,5,1\n0,0,0,0\n0,0,5,0\n";
  scratch.write("data.csv", data);
  scratch.write("prior.sif", "TNF 1 A\n");
  scratch.succeed({"pbtn", "data.csv", "--prior", "prior.sif", "--out", "run.h5"});
  const Outcome table = scratch.succeed({"network", "run.h5"});
  INFO(table);
  const auto mark = [&](const std::string& edge) {
    return table.out[table.out.find('\n', table.out.find(edge)) - 1];
  };
  CHECK(table.out.contains("in_prior\tunknown\n"));
  CHECK(mark("TNF\tA") == '1');
  CHECK(mark("EGF\tA") == '0');
  CHECK(table.mentions("1 of those are called") == 1);
  for (const auto& [command, file, text] : {std::tuple("network", "net.dot", "unknown=true"),
                                            {"network", "net.graphml", "\"unknown\">true"},
                                            {"report", "report.html", "TNF → A (unknown)"}}) {
    scratch.succeed({command, "run.h5", "--out", file});
    CHECK(scratch.read(file).find(text) != std::string::npos);
  }
}

TEST_CASE("pbtn refuses bad input and names the cause") {
  const Chain scratch;
  const auto check = [&](const std::string& data, const Words& more, const std::string& cause) {
    if (!data.empty()) scratch.write("bad.csv", data);
    const Outcome outcome = scratch.run(
        Words{"pbtn", data.empty() ? "training.csv" : "bad.csv", "--out", "run.h5"} + more);
    INFO(outcome);
    CHECK(outcome.status == 2);
    CHECK(outcome.mentions(cause) == 1);
    CHECK_FALSE(exists(scratch / "run.h5"));
  };
  const auto wide = [](int signals) {
    std::string header = "TR:EGF,DA:ALL", start = "1,0", end = "1,5";
    for (int s = 0; s < signals; ++s)
      header += fmt::format(",DV:S{}", s), start += ",0", end += ",1";
    return fmt::format("{}\n{}\n{}\n", header, start, end);
  };
  check("TR:Ai,DA:ALL,DV:A,DV:B\n0,5,1,1\n1,5,0,0\n", {}, "single time point");
  check("TR:Ai,TR:A:Overexpression,DA:ALL,DV:A,DV:B\n1,1,0,0,0\n1,1,5,0,1\n", {},
        "both knocked down and overexpressed");
  check(wide(128), {}, "limit of 128");
  check(wide(10), {"--likelihood", "exact"}, "limit of 10");
  check("", {"--edge-q", "0"}, "edge-q");
  check("", {"--steps-p", "1.5"}, "steps-p");
  check("", {"--misreading", "0"}, "at least 0.001");
  check("", {"--generations", "50"}, "--warm-up");
}
