#include <algorithm>
#include <cmath>
#include <csignal>
#include <map>
#include <set>
#include <string>

#include "base/random.hpp"
#include "data/midas.hpp"
#include "data/table.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

using namespace sigweave::testing;
using sigweave::data::parse_table;
using sigweave::data::Table;

namespace {

const Words training{"seldom", "sim/training.csv", "--panel", "--members=12"};

/// Four lines, each with two of three drugs; C2 and C4 have lost the edge from P4 to P1.
struct Panel : Scratch {
  Panel() {
    succeed({"simulate", "--lines=4", "--proteins=5", "--feedbacks=0", "--inhibitors=3",
             "--test-inhibitors=0", "--inhibitors-a-line=2", "--rewired=1", "--times=0,5,15,45",
             "--seed=2", "--out=sim"});
    succeed(training + Words{"--out=panel.h5"});
  }
  Table table(const Words& arguments) const {
    return parse_table(succeed(arguments).out, "output");
  }
};

const Panel& panel() {
  static const Panel shared;
  return shared;
}

std::vector<std::string> column(const Table& table, std::string_view name) {
  std::vector<std::string> cells;
  cells.reserve(table.rows.size());
  for (const auto& row : table.rows) cells.push_back(row.cells[table.column(name)]);
  return cells;
}

std::set<std::string> values(const Table& table, std::string_view name) {
  const std::vector<std::string> cells = column(table, name);
  return {cells.begin(), cells.end()};
}

std::map<std::string, double> scores(const Table& table) {
  std::map<std::string, double> all;
  for (const auto& row : table.rows) all[row.cells[0]] = table.number(row, 1);
  return all;
}

}  // namespace

TEST_CASE("a panel predicts a drug in a line that never had it, better than the others' effect") {
  const auto score = scores(panel().table({"score", "panel.h5", "sim/test.csv", "--log2"}));
  CHECK(score.at("additive_rmse") < 0.9 * score.at("control_rmse"));
  CHECK(score.at("ratio_to_best") < 0.9);
  CHECK(score.at("coverage") > 0.8);
  CHECK(score.at("unpredicted") == 0);
}

TEST_CASE("a design that mixes lines gives each row what its line gives alone") {
  const Panel& p = panel();
  p.write("mixed.csv", "cell line,L1,time\nC3,1,15\nc1,1,15\nOther,1,15\nC3,1,45\n");
  const Table mixed = p.table({"predict", "panel.h5", "mixed.csv", "--bands=bands.csv"});
  const auto alone = [&](const char* line) {
    const Table own =
        p.table({"predict", "panel.h5", "--cell-line", line, "--condition=L1", "--times=15,45"});
    return own.number(own.rows[0], own.column("DV:P1"));
  };
  const std::size_t p1 = mixed.column("DV:P1");
  CHECK(mixed.number(mixed.rows[0], p1) == Approx(alone("C3")));
  CHECK(mixed.number(mixed.rows[1], p1) == Approx(alone("C1")));
  CHECK(alone("C1") != Approx(alone("C3")));
  CHECK(mixed.rows[2].cells[p1] == "NaN");
  const std::vector<std::string> lines =
      column(parse_table(p.read("bands.csv"), "bands"), "cell_line");
  REQUIRE(lines.size() == 15);
  CHECK(std::vector{lines[0], lines[5], lines[10]} == Words{"C3", "C1", "C3"});
  CHECK(column(p.table({"predict", "panel.h5", "--condition=L1", "--times=15"}), "ID:CellLine") ==
        Words{"C1", "C2", "C3", "C4"});
}

TEST_CASE("every command takes a panel, or one of its lines") {
  const Panel& p = panel();
  CHECK(scores(p.table({"score", "panel.h5", "sim/truth.sif"})).at("aupr") > 0.8);
  CHECK(p.succeed({"network", "panel.h5"}).out !=
        p.succeed({"network", "panel.h5", "--cell-line=C2"}).out);
  CHECK(values(p.table({"suggest", "panel.h5"}), "cell_line").size() == 4);
  CHECK(values(p.table({"treatments", "panel.h5"}), "cell_line").size() == 4);
  CHECK(values(p.table({"readings", "panel.h5"}), "cell_line").size() == 4);
  CHECK(values(p.table({"design", "panel.h5"}), "ID:CellLine").size() == 4);
  CHECK(p.succeed({"design", "panel.h5", "--cell-line=C2"}).out ==
        p.succeed({"design", "sim/training.csv", "--cell-line=C2"}).out);
  const auto inspected = [&](const char* file) {
    const std::string text = p.succeed({"inspect", file, "--cell-line=c2"}).out;
    return text.substr(0, text.find("Notes"));
  };
  CHECK(inspected("panel.h5") == inspected("sim/training.csv"));
  CHECK(p.run({"inspect", "panel.h5", "--cell-line=C9"}).status == 2);
  for (const Words& command :
       {Words{"screen", "panel.h5", "--lower=P1"}, {"export", "panel.h5", "--out=model.xml"}}) {
    const Outcome refused = p.run(command);
    CHECK(refused.status == 2);
    CHECK(refused.mentions("--cell-line") == 1);
    CHECK(p.run(command + Words{"--cell-line=C9"}).status == 2);
    p.succeed(command + Words{"--cell-line=c4"});
  }
  // C1 has had two of the three drugs.
  CHECK(p.table({"screen", "panel.h5", "--lower=P1", "--cell-line=C1", "--no-pairs",
                 "--no-new-inhibitors"})
            .rows.size() == 3);
  const Table validation =
      p.table({"validate", "sim/training.csv", "--panel", "--cell-line=C2", "--members=4"});
  const std::set<std::string> parts = values(validation, "left_out");
  CHECK(parts.size() == 3);
  CHECK(std::ranges::count_if(
            parts, [](const std::string& name) { return name.ends_with("i in C2"); }) == 2);
}

TEST_CASE("a panel is the same on any ranks, in parts, and after a kill") {
  const Panel& p = panel();
  for (const int ranks : {2, 3}) {
    p.succeed(training + Words{"--out=ranks.h5", "--overwrite", "--threads=1"}, ranks);
    CHECK((p.read("ranks.h5") == p.read("panel.h5")));
  }
  const Words resumed = training + Words{"--out=killed.h5", "--resume", "--threads=1"};
  Process job(::sigweave::testing::sigweave(Words{"--json-messages"} + resumed), p.path());
  job.await("progress");
  job.signal(SIGKILL);
  job.wait();
  p.succeed(resumed);
  CHECK((p.read("killed.h5") == p.read("panel.h5")));
  for (const std::string part : {"0", "1"})
    p.succeed({"seldom", "sim/training.csv", "--panel", "--members=6", "--part", part, "--out",
               part + ".h5"});
  p.succeed({"merge", "0.h5", "1.h5", "--out=merged.h5"});
  CHECK((p.read("merged.h5") == p.read("panel.h5")));
}

TEST_CASE("files with their own drugs, signals and times make one panel") {
  const Scratch s;
  const auto a = s.write(
      "A.csv", "TR:EGF,TR:MEKi,DA:ALL,DV:MEK,DV:ERK\n0,0,0,1,1\n1,0,5,6,8\n1,1,5,6,2\n1,0,9,5,7\n");
  const auto b = s.write("B.csv", "TR:EGF,DA:ALL,DV:AKT,DV:ERK\n0,0,3,2\n1,7,9,14\n");
  const auto joined =
      sigweave::data::read_panel(std::vector{a, b}, {.exclude = {.times = {9}}}).dataset;
  CHECK(joined.lines == Words{"A", "B"});
  CHECK(joined.signals == Words{"MEK", "ERK", "AKT"});
  CHECK(joined.times() == std::vector<double>{0, 5, 7});
  const auto& lone = joined.experiments.back();
  CHECK(lone.doses == std::vector<double>{1, 0});
  CHECK(lone.samples.back().values[1] == 14);

  // B has a single experiment, and borrows the drug.
  s.succeed({"seldom", "A.csv", "B.csv", "--panel", "--members=6", "--out=run.h5"});
  const Table table =
      parse_table(s.succeed({"predict", "run.h5", "--cell-line=B", "--condition=EGF",
                             "--condition=EGF,MEKi", "--times=7"})
                      .out,
                  "");
  CHECK(table.number(table.rows[1], table.column("DV:ERK")) <
        0.7 * table.number(table.rows[0], table.column("DV:ERK")));

  s.write("cut.sif", "and1 1 MEK\nMEK 1 ERK\n");
  s.succeed({"seldom", "A.csv", "B.csv", "--panel", "--prior=cut.sif", "--target=MEKi=MEK",
             "--members=1", "--out=prior.h5"});

  s.write("apart.csv", "TR:EGF,DA:ALL,DV:JNK\n0,0,3\n1,7,9\n");
  s.write("twin.csv", "TR:a:CellLine,TR:EGF,DA:ALL,DV:ERK\n1,0,0,3\n1,1,7,9\n");
  s.write("both.csv", "ID:cell line,TR:EGF,DA:ALL,DV:ERK\nX,1,5,3\nY,1,5,9\n");
  for (const auto& [arguments, cause] : std::map<Words, std::string>{
           {{"A.csv", "apart.csv", "--panel"}, "no signal in common"},
           {{"A.csv", "twin.csv", "--panel"}, "the one name"},
           {{"A.csv", "B.csv"}, "--panel"},
           {{"both.csv"}, "--cell-line, or for seldom take all with --panel"},
           {{"A.csv", "B.csv", "--panel", "--target=PLX=MEK"}, "no line has such a treatment"},
           {{"A.csv", "B.csv", "--panel", "--exclude-time=3"}, "no such time"},
           {{"A.csv", "B.csv", "--panel", "--protocol=paper"}, "one cell line"}}) {
    const Outcome refused = s.run(Words{"seldom", "--out=refused.h5"} + arguments);
    CAPTURE(refused);
    CHECK(refused.status == 2);
    CHECK(refused.mentions(cause) == 1);
  }
}

TEST_CASE("compare gives each edge and treatment in each line, and by groups") {
  const Panel& p = panel();
  const Table edges = p.table({"compare", "panel.h5", "--effects=drugs.csv"});
  CHECK(values(edges, "cell_line").size() == 4);
  std::map<std::string, double> of_lost_edge;
  for (const auto& row : edges.rows) {
    if (row.cells[0] == "P4" && row.cells[1] == "P1")
      of_lost_edge[row.cells[edges.column("cell_line")]] =
          edges.number(row, edges.column("effect"));
  }
  CHECK(std::max(of_lost_edge.at("C2"), of_lost_edge.at("C4")) <
        std::min(of_lost_edge.at("C1"), of_lost_edge.at("C3")) / 3);
  CHECK(values(parse_table(p.read("drugs.csv"), "drugs"), "condition").size() == 12);
  p.write("groups.csv", "Line;Status\nc1;mutant\nC2;Mutant\nC3;wild\nC4;wild\nC5;wild\n");
  const Table groups = p.table({"compare", "panel.h5", "--groups=groups.csv"});
  CHECK(groups.rows.size() * 4 == edges.rows.size());
  CHECK(values(groups, "against") == std::set<std::string>{"wild"});
  p.write("strangers.csv", "line,status\nX,a\nY,b\n");
  CHECK(p.run({"compare", "panel.h5", "--groups=strangers.csv"}).status == 2);
}

TEST_CASE("an edge that two of six lines have gained is in the common network, and differs") {
  const Scratch s;
  std::string text = "cell line,TR:S,TR:T,DA:ALL,DV:A,DV:B,DV:C\n";
  sigweave::Random random(1);
  for (int line = 0; line < 6; ++line) {
    for (const auto& [by_s, by_t] : {std::pair(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      for (const double time : {0, 4, 10, 25, 60}) {
        // S drives A, and T drives B. C follows A, and in the first two lines B too.
        const double early = -std::expm1(-time / 8), late = early - time / 8 * (1 - early);
        text += fmt::format("X{},{},{},{}", line, by_s, by_t, time);
        for (const double rise :
             {by_s * early, by_t * early, (by_s + (line < 2 ? by_t : 0)) * late})
          text += fmt::format(",{}", (1 + 4 * rise) * std::exp(0.04 * random.normal()));
        text += '\n';
      }
    }
  }
  s.write("lines.csv", text);
  s.succeed({"seldom", "lines.csv", "--panel", "--members=12", "--out=run.h5"});
  std::set<std::string> differing;
  const Table table = parse_table(s.succeed({"compare", "run.h5"}).out, "");
  for (const auto& row : table.rows) {
    if (row.cells[table.column("differs")] == "yes")
      differing.insert(row.cells[0] + " " + row.cells[1]);
  }
  CHECK(differing == std::set<std::string>{"B C"});
}
