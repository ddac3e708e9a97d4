#include <algorithm>

#include "data/design.hpp"
#include "data/examples.hpp"
#include "data/network_io.hpp"
#include "data/table.hpp"
#include "data/text.hpp"

using namespace sigweave;
using namespace sigweave::data;
using namespace sigweave::testing;

namespace {

Design design_from(const std::string& text, const TreatmentFacts& facts = {}) {
  return parse_design(text, "design.csv", dataset_of(clean_midas), facts);
}

}  // namespace

TEST_CASE("a written name stays text in a spreadsheet, and reads back") {
  const Names names{"=SUM(A1)", "+x", "@y", "'=z", "it's", "a\"b,c"};
  TableWriter out;
  out.cells(names).cell(-1.5).end_row();
  CHECK(out.text() == "'=SUM(A1),'+x,'@y,''=z,it's,\"a\"\"b,c\",-1.5\n");
  CHECK(join(parse_table(out.text(), "x").header.cells) == join(names) + ", -1.5");
}

TEST_CASE("a design is read against the training data") {
  const Design design =
      design_from("TR:PLX,TR:ERKi,TR:MEK:Inhibitors,TR:idle,DA:ALL,DV:MEK\n1,0,0.5,0,5,7\n",
                  {{{"PLX", {"ERK", "MEK"}}, {"MEKi", {"MEK"}}}});
  CHECK(names_of(design.treatments) == Names{"EGF", "MEKi", "PLX"});
  CHECK(design.treatments[2] == Treatment{"PLX", TreatmentKind::inhibitor, {"ERK", "MEK"}});
  CHECK(design.rows[0].doses == Numbers{0, 0.5, 1});
  CHECK(design.rows[0].values[1] == 7);
  CHECK(design_from("egf,ERKi,time\n1,1,5\n").rows[0].doses == Numbers{1, 0, 1});
  CHECK(design_from("RAFi,time\n1,5\n", {.known_nodes = {"RAF"}}).treatments.size() == 3);
  for (const std::string column : {"TR:TNF", "TR:RAFi", "TR:PLX:Inhibitors"}) {
    check_refused([&] { design_from(column + ",DA:ALL\n1,5\n"); }, "knows no target");
  }
  check_refused([] { design_from("TR:Erki,DA:ALL\n1,5\n"); }, "nearly matches ERK");
  check_refused([] { design_from("DA:ALL\n5\n", {{{"MEKi", {"ERK"}}}}); }, "other targets");
  check_refused([] { design_from("DA:ALL\n5\n", {{{"PLX", {"ERK"}}}}); }, "no such treatment");
  check_refused([] { design_from("TR:HeLa:CellLine,DA:ALL\n1,5\n"); }, "rows are of HeLa");
  check_refused([] { design_from("DA:ERK,DA:MEK\n5,6\n"); }, "needs one time");
}

TEST_CASE("a design needs no times where the data have one") {
  const Dataset steady = dataset_of("TR:EGF,DV:A\n0,2\n1,9\n");
  for (const char* text : {"EGF,Ai\n1,1\n", "TR:EGF\n1\n", "TR:EGF,DA:ALL,DV:A\n1,0,9\n"}) {
    CHECK(parse_design(text, "design.csv", steady).rows.at(0).time == 1);
  }
  CHECK(design_from("EGF\n1\n").rows.at(0).time == 7.5);
  CHECK(design_from("EGF,time\n1,0\n").rows.at(0).time == 0);
  const Dataset course = dataset_of("TR:EGF,DA:ALL,DV:A\n1,5,2\n1,9,3\n");
  check_refused([&] { parse_design("EGF\n1\n", "design.csv", course); }, "no column \"time\"");
}

TEST_CASE("a prediction repeats the design's rows, with new values") {
  const Design design = design_from(
      "ID:x;TR:A549:CellLine;TR:HeLa:CellLine;TR:EGF;DA:ALL;DV:ERK\n"
      "=a;1;;0,5;9;111\nb;;1;1;5;111\nc;1;;1;0;111\n");
  Matrix values(2, 2);
  std::ranges::copy(Numbers{1, 2, 3, 4}, values.flat().begin());
  CHECK(format_prediction(design, values) ==
        "ID:x,TR:A549:CellLine,TR:HeLa:CellLine,TR:EGF,DA:ALL,DV:ERK,DV:MEK\n"
        "'=a,1,,0.5,9,1,2\nb,,1,1,5,NaN,NaN\nc,1,,1,0,3,4\n");
}

TEST_CASE("conditions and times make a design that reads back") {
  const Design design = design_of(Names{"control", "EGF=2 + TR:MEKi=1, ERKi=0.5"}, parse_times("5"),
                                  dataset_of(clean_midas));
  CHECK(design.rows[0].doses == Numbers{0, 0, 0});
  CHECK(condition_name(design.treatments, design.rows[1].doses) == "EGF=2 + MEKi + ERKi=0.5");
  CHECK(design_from(format_design(design)).treatments == design.treatments);
  CHECK(design_of({}, {}, dataset_of(clean_midas)).rows.size() == 4);
  CHECK(parse_times("60, 0:0.1:0.3") == Numbers{0, 0.1, 0.2, 0.3, 60});
  check_refused([] { parse_times("0:60"); }, "FROM:STEP:TO");
  check_refused([] { parse_times("0:1e-9:60"); }, "over the limit");
  check_refused([] { parse_condition("EGF=0,5", {}); }, "NAME=DOSE");
}

TEST_CASE("a name without a dose has the data's, and a printed name reads back") {
  const Dataset training = dataset_of(
      "TR:EGF,TR:TNF,TR:MEKi,TR:RAFi,DA:ALL,DV:ERK,DV:MEK,DV:RAF\n"
      "100,1,1,0,5,1,2,3\n100,0,0.5,0,5,1,2,3\n");
  const auto read = [&](const std::string& text) {
    return design_of(Names{text}, Numbers{5}, training);
  };
  CHECK(read("egf,TNF,RAFi,ERKi").rows[0].doses == Numbers{100, 1, 0, 1, 1});
  CHECK(read("EGF,TNF").notes == Names{"EGF is taken at its dose in the data, 100."});
  check_refused([&] { read("EGF,MEKi"); }, "MEKi at the doses 0.5, 1");
  for (const char* text : {"EGF=1 + TNF + MEKi=1 + RAFi + ERKi", "EGF=100 + TNF=2 + MEKi=0.5"}) {
    const Design design = read(text);
    CHECK(condition_name(design.treatments, design.rows[0].doses, training) == text);
  }
}

TEST_CASE("a condition means just what it names, or is refused with advice") {
  const Dataset training = dataset_of(
      "TR:EGF,TR:Ca2+,TR:IL-6,TR:MEKi,TR:idle,DA:ALL,DV:ERK,DV:MEK,DV:=b+\n"
      "1,1,1,1,0,5,1,2,3\n");
  const auto read = [&](const std::string& text, const TreatmentFacts& facts = {}) {
    const Design design = design_of(Names{text}, Numbers{5}, training, facts);
    return condition_name(design.treatments, design.rows[0].doses);
  };
  CHECK(read("Ca2+ + EGF=1e+2") == "EGF=100 + Ca2+");
  CHECK(read("EGF,=b+i=0.5") == "EGF + =b+i=0.5");
  CHECK(read("=X", {{parse_target("=X=ERK")}}) == "=X");
  check_refused([&] { read("MEK"); }, "To inhibit MEK, write MEKi");
  check_refused([&] { read("ERK"); }, "To inhibit ERK, write ERKi");
  check_refused([&] { read("IL6"); }, "Did you mean IL-6?");
  check_refused([&] { read("idle"); }, "Its dose is 0 throughout the training data: leave it out");
  check_refused([&] { read("TNF"); }, "A new stimulus cannot be predicted");
  check_refused([&] { read("RAFi"); }, "Say --target \"RAFi=SIGNAL\", with one of ERK, MEK");
  check_refused([&] { read("EGF,EGF=2"); }, "given twice");
  check_refused([] { dataset_of(clean_midas, {.exclude = {.treatments = {"MEK"}}}); }, "MEKi, EGF");
  check_refused([] { dataset_of(clean_midas, {.facts = {.stimuli = {"MEK"}}}); }, "MEKi, EGF");
}

TEST_CASE("a name is one name in either Unicode form, and like signs are refused") {
  const std::string whole = "s\u00E9rum", parts = "se\u0301rum";
  const auto table = [](const std::string& first, const std::string& second) {
    return dataset_of("stimulus,time,signal,value\n" + first + ",5,A,1\n" + second + ",9,A,2\n");
  };
  CHECK(names_of(table(parts, whole).treatments) == Names{whole});
  CHECK(parse_network(parts + " 1 " + whole, "x.sif").nodes == Names{whole});
  check_refused([&] { table("\u00B5M", "\u03BCM"); }, "is spelled");
  check_refused([&] { table("IL-6", "IL\u20136"); }, "is spelled");
  check_refused([&] { table("TNF\u03B1", "TNF\u0391"); }, "is spelled");
}

TEST_CASE("a schedule's empty cell keeps the earlier dose") {
  const auto read = [](const char* text) {
    return parse_schedules(text, "s.csv", dataset_of(clean_midas)).courses;
  };
  const auto courses = read("schedule,time,ERKi,EGF\na,-10,1,\n,0,,2\n,30,0,\nb,0,,1\n");
  REQUIRE(courses.size() == 2);
  CHECK(courses[0].changes[0].time == -10);
  CHECK(courses[0].changes[1].doses == Numbers{2, 0, 1});
  CHECK(courses[0].changes[2].doses == Numbers{2, 0, 0});
  CHECK(courses[1].changes[0].doses == Numbers{1, 0, 0});
  CHECK(read("time,treatment,dose\n0,EGF,2\n5,MEKi,1\n")[0].changes[1].doses == Numbers{2, 1});
  check_refused([&] { read("time,EGF\n5,1\n0,1\n"); }, "line 3: the time 0 does not come after 5");
}
