#include <algorithm>

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace sigweave::testing;

namespace {

constexpr const char* two_lines =
    "TR:a:CellLine,TR:b:CellLine,TR:EGF,TR:pi3ki,TR:INH1:Inhibitors,TR:P38i,DA:ALL,DV:p38 (36)\n"
    "1,0,0,0,0,0,0,1\n1,0,1,0,0,0,30,2\n1,0,1,1,1,1,5,3\n0,1,1,0,0,0,60,4\n";

std::string without_blanks(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
  return text;
}

}  // namespace

TEST_CASE("inspect reports one cell line, and notes the near match that a run refuses") {
  const Scratch scratch;
  scratch.write("data.csv", two_lines);
  const Outcome undecided = scratch.run({"inspect", "data.csv"});
  CHECK(undecided.status == 2);
  CHECK(undecided.mentions("a, b") == 1);

  const std::string json =
      without_blanks(scratch.succeed({"inspect", "data.csv", "--cell-line", "a", "--json"}).out);
  for (const char* part : {R"("stimuli":["EGF"])", R"("inhibitors":["pi3k","INH1","P38"])",
                           R"("times":[0.0,5.0,30.0])", R"("experiments":2,)"}) {
    CAPTURE(json, part);
    CHECK(json.contains(part));
  }
  const std::string advice = "--target \"P38i=p38 (36)\"";
  CHECK(scratch.succeed({"inspect", "data.csv", "--cell-line", "a"}).out.find(advice) !=
        std::string::npos);
  const Outcome run = scratch.run({"seldom", "data.csv", "--cell-line", "a", "--out", "run.h5"});
  CHECK(run.status == 2);
  CHECK(run.mentions(advice) == 1);
}

TEST_CASE("inspect counts missing values at time zero too, and a shared baseline once") {
  const Scratch scratch;
  scratch.write(
      "data.csv",
      "TR:S,TR:T,DA:ALL,DV:A,DV:B\n0,0,0,1,NA\n1,0,0,1,NA\n0,0,5,1,NA\n1,0,5,2,3\n0,1,5,2,3\n");
  CHECK(scratch.succeed({"inspect", "data.csv"}).out.contains(" 3 missing"));
}

TEST_CASE("a wide steady-state table is trained on, predicted, scored and validated as MIDAS is") {
  const Scratch scratch;
  scratch.write(
      "midas.csv",
      "TR:EGF,TR:MEKi,DV:MEK,DV:ERK\n0,0,91,104\n1,0,904,848\n0,0.1,99,98\n1,0.1,888,188\n");
  scratch.write("wide.csv",
                "Mix,MEK,ERK,Viewer\nnone,91,104,x\nEGF,904,848,x\nMEKi 100 nM,99,98,x\nEGF + MEKi "
                "0.1 uM,888,188,x\n");
  scratch.write("design.csv", "EGF,MEKi\n1,0.1\n");
  const auto results = [&](const std::string& data) {
    const auto run = [&](Words words) {
      if (data == "wide.csv") words.insert(words.end(), {"--column", "Mix=treatment"});
      return scratch.succeed(words).out;
    };
    run({"seldom", data, "--members", "2", "--out", "run.h5", "--overwrite"});
    run({"predict", "run.h5", data, "--out", "fit.csv", "--overwrite"});
    return Words{run({"predict", "run.h5", "design.csv"}), run({"score", "run.h5", data}),
                 run({"score", "fit.csv", data}), run({"validate", data, "--members", "2"})};
  };
  const Words expected = results("midas.csv");
  CHECK(expected[0].starts_with("EGF,MEKi,DV:MEK,DV:ERK\n1,0.1,"));
  CHECK(expected[1].find("readings\t8\n") != std::string::npos);
  CHECK(results("wide.csv") == expected);
}

TEST_CASE("inspect and design read the data in a result file") {
  const Scratch scratch;
  scratch.write("data.csv", "TR:se\u0301rum,DA:ALL,DV:A\n0,0,1\n1,5,2\n");
  scratch.succeed({"seldom", "data.csv", "--members", "1", "--out", "run.hdf5"});
  CHECK(scratch.succeed({"inspect", "run.hdf5"}).out.contains("s\u00E9rum"));
  CHECK(scratch.succeed({"design", "run.hdf5", "--condition", "se\u0301rum"}).out ==
        scratch.succeed({"design", "data.csv"}).out);
}

TEST_CASE("the report of a given network predicts what predict does") {
  const Scratch scratch;
  scratch.write("data.csv", "TR:L,DA:ALL,DV:unread,DV:C\n0,0,NA,1\n1,5,NA,3\n");
  scratch.write("given.sif", "L 1 unread\nunread 1 C\n");
  scratch.succeed(
      {"seldom", "data.csv", "--network", "given.sif", "--members", "2", "--out", "run.h5"});
  scratch.succeed({"report", "run.h5", "--condition", "L,unreadi", "--out", "report.html"});
  CHECK(scratch.read("report.html").find("L + unreadi") != std::string::npos);
}

TEST_CASE("a report names a drug's inhibiting site, and warns if Graphviz is missing") {
  const Scratch scratch;
  scratch.write("data.csv", "TR:L,TR:GSK3i,DA:ALL,DV:GSK3_pS9,DV:C\n0,0,0,1,1\n1,1,5,2,3\n");
  scratch.write("given.sif", "L 1 C\n");
  scratch.succeed({"seldom", "data.csv", "--network=given.sif", "--members=1", "--out=run.h5"});
  const Words report = sigweave::testing::sigweave({"report", "run.h5", "--out=report.html"});
  const Outcome undrawn = Process(Words{"env", "PATH=."} + report, scratch.path()).wait();
  REQUIRE(undrawn.status == 0);
  CHECK(undrawn.mentions("install Graphviz") == 1);
  CHECK(scratch.read("report.html").contains("<td>acts like a rise of GSK3_pS9</td>"));
}

TEST_CASE("simulate names the options that its kind of model has no use for") {
  const Scratch scratch;
  const auto warns = [&](Words words, const std::string& unused) {
    words.insert(words.begin(), {"simulate", "--out", "made", "--overwrite", "--replicates", "1"});
    CHECK(scratch.succeed(words).mentions("has no use for " + unused + "\n") == 1);
  };
  warns({"--boolean", "random", "--noise", "1", "--proteins", "5", "--ligands", "1"},
        "noise, ligands");
  warns({"--flipped", "0.1", "--noise", "1"}, "flipped");
}

TEST_CASE("simulate refuses a design with an overexpression") {
  const Scratch scratch;
  scratch.write("design.csv", "TR:L1,TR:P2:Overexpression,DA:ALL\n1,0,10\n1,1,10\n");
  const Outcome outcome = scratch.run({"simulate", "--design=design.csv", "--out=made"});
  CHECK(outcome.status == 2);
  CHECK(outcome.mentions("overexpresses P2") == 1);
}

TEST_CASE("simulate writes how its treatments act, where it drew that") {
  const Scratch scratch;
  scratch.succeed({"simulate", "--out", "plain"});
  CHECK_FALSE(std::filesystem::exists(scratch / "plain/truth-treatments.csv"));
  scratch.succeed({"simulate", "--out", "bench", "--doses", "4", "--off-targets", "1",
                   "--switch-off", "15", "--loading-error", "0.1", "--outliers", "0.01"});
  const std::string table = scratch.read("bench/truth-treatments.csv");
  CHECK(table.starts_with("treatment,target,strength,half_dose,switch_off\nL1,P"));
  CHECK(std::ranges::count(table, '\n') == 1 + 2 + 2 * (4 + 3));
}

TEST_CASE("design writes the given conditions, with a new drug, at the given times") {
  const Scratch scratch;
  scratch.write("data.csv", "TR:EGF,TR:PLX,DA:ALL,DV:A,DV:B\n1,1,5,1,2\n");
  CHECK(scratch
            .succeed({"design", "data.csv", "--target", "PLX=A", "--target", "X=B", "--condition",
                      "EGF,X=0.5", "--times", "0,10"})
            .out ==
        "TR::CellLine,TR:EGF:Stimuli,TR:PLX:Inhibitors,TR:X:Inhibitors,DA:ALL\n"
        "1,1,0,0.5,0\n1,1,0,0.5,10\n");
  CHECK(scratch.run({"design", "data.csv", "--target", "PXL=A"}).status == 2);
}
