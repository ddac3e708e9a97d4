#include <algorithm>

#include "base/random.hpp"
#include "data/design.hpp"
#include "data/examples.hpp"
#include "data/network_io.hpp"
#include "data/table.hpp"
#include "data/text.hpp"
#include "support/program.hpp"
#include "support/reference.hpp"

using namespace sigweave;
using namespace sigweave::data;
using namespace sigweave::testing;

namespace {

using Edges = std::vector<Edge>;

Design design_from(const std::string& text, const TreatmentFacts& facts = {}) {
  return parse_design(text, "design.csv", dataset_of(clean_midas), facts);
}

Edges edges_of(const std::string& text, const std::string& name) {
  return parse_network(text, name).edges;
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
  check_refused([] { dataset_of(clean_midas, {.exclude = {.treatments = {"MEK"}}}); }, "EGF, MEKi");
  check_refused([] { dataset_of(clean_midas, {.facts = {.stimuli = {"MEK"}}}); }, "EGF, MEKi");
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

TEST_CASE("an edge without a source is refused") {
  check_refused([] { edges_of("A,1,B\n,1,C\nB,1,C\n", "x.csv"); }, "line 2, column 1");
}

TEST_CASE("a repeated edge keeps its first place and its highest score") {
  CHECK(edges_of("source,target,score\nA,B,1\nA,C,5\nA,B,3\nA,B,2\n", "x.csv") ==
        Edges{{"A", "B", 3}, {"A", "C", 5}});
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

TEST_CASE("SIF has several targets a line, isolated nodes and AND gates") {
  const Network network =
      parse_network("A 1 B  C\r\n\r\nD\nno pep\t-1\tA\nand1 1 C\nB 1 and1\nD -1 and1\n", "x.SIF");
  CHECK(network.nodes == Names{"A", "B", "C", "D", "no pep"});
  CHECK(network.edges == Edges{{"A", "B", 1, 1},
                               {"A", "C", 1, 1},
                               {"no pep", "A", 1, -1},
                               {"B", "C", 1, 1, 1, 1},
                               {"D", "C", 1, -1, 1, 1}});
  CHECK(edges_of(format_network(network, NetworkFormat::sif), "x.sif") == network.edges);
  check_refused([] { edges_of("A 1 B\nA inhibits B\n", "x.sif"); }, "line 2, column 2: the sign");
  check_refused([] { edges_of("A 1 and1\nand1 -1 B\n", "x.sif"); }, "must be positive");
  check_refused([] { edges_of("A,1,B\n", "x.sif"); }, "SOURCE SIGN TARGET");
}

TEST_CASE("an edge list and a matrix give the same network") {
  const Edges expected{{"A", "B", 0.5, 1}, {"B", "C", 2, -1}};
  for (const std::string text :
       {"Title\nTo\tFrom\tWeight\nB\tA\t0.5\nC\tB\t-2\n",
        "source;target;score;sign\nA;B;0,5;activates\nB;C;2;-\n", "A B 0.5\nB C -2\n",
        ",A,B,C\nA,NA,0.5,\nb,0,0,-2\nC,,,\n", "A,B,C\n0,0.5,0\n0,0,-2\n0,0,0\n",
        "\"A\" \"B\" \"C\"\n\"A\" 0 0.5 0\n\"B\" 0 0 -2\n\"C\" 0 0 0\n"}) {
    CAPTURE(text);
    CHECK(edges_of(text, "x.txt") == expected);
  }
  CHECK(parse_network("NaN,1\n0,NaN\n", "x.csv", Names{"A", "B"}).edges == Edges{{"A", "B"}});
  check_refused([] { edges_of(",A,B\nA,0,1\nC,0,0\n", "x.csv"); }, "\"C\"");
}

TEST_CASE("a prior keeps the data's nodes and names the rest") {
  const Scratch scratch;
  const auto file = scratch.write("p.csv", "from,to,weight\nmek,ERK,800\nERK,mek,200\nRAF,mek,9\n");
  const Prior prior = read_prior(file, Names{"ERK", "MEK"});
  CHECK(prior.network.edges == Edges{{"MEK", "ERK", 1}, {"ERK", "MEK", 0.25}});
  CHECK(prior.warnings.at(0).ends_with(": RAF"));
  check_refused([&] { read_prior(file, Names{"A", "B"}); }, "no edge joins");
}

TEST_CASE("random networks survive each format that is read back") {
  Names names{"a b", "x;y", "\"q\"", "<β>&", "=1+1", "AKT (75)", "MK08/MK09", "a,b", "14-3-3"};
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    random.shuffle(names);
    Network network{names};
    for (std::size_t i = 0; i <= seed % 7; ++i) {
      network.edges.push_back({names[i], names[random.below(names.size())], random.uniform(),
                               random.chance(0.5) ? 1 : -1, random.uniform()});
    }
    for (const std::string file : {"x.tsv", "x.csv", "x.eda", "x.sif"}) {
      for (Edge& edge : network.edges) {
        if (file == "x.eda") edge.frequency = 1;
        if (file == "x.sif") edge.score = 1;
      }
      REQUIRE(edges_of(format_network(network, network_format(file)), file) == network.edges);
    }
    const Names nodes = parse_network(format_network(network, NetworkFormat::sif), "x.sif").nodes;
    REQUIRE(std::is_permutation(nodes.begin(), nodes.end(), names.begin(), names.end()));
  }
}

TEST_CASE("names stay text in GraphML and DOT") {
  const Network network{{"<a\"&\\"}};
  CHECK(format_network(network, NetworkFormat::graphml).find("id=\"&#60;a&#34;&#38;\\\"") !=
        std::string::npos);
  CHECK(format_network(network, NetworkFormat::dot).find(R"("<a\"&\\";)") != std::string::npos);
  check_refused([] { network_format("x.png"); }, ".graphml");
}

TEST_CASE("the reference networks have their published sizes", "[reference]") {
  CHECK(read_network(reference_file("data/erbb/PKN-ERBB.sif")).edges.size() == 44);
  CHECK(read_network(reference_file("data/erbb/STRING-ERBB.tsv")).edges.size() == 54);
  CHECK(read_network(reference_file("data/hpn-dream/prior.csv")).nodes.size() == 46);
  for (const auto& file : std::filesystem::directory_iterator(reference_file("reference/midas"))) {
    if (file.path().extension() == ".sif") CHECK(read_network(file).edges.size() > 5);
  }
}
