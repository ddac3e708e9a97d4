#include <algorithm>

#include "base/random.hpp"
#include "data/examples.hpp"
#include "data/network_io.hpp"
#include "data/prior.hpp"
#include "data/sites.hpp"
#include "data/text.hpp"
#include "support/program.hpp"
#include "support/reference.hpp"

using namespace sigweave;
using namespace sigweave::data;
using namespace sigweave::testing;

namespace {

using Edges = std::vector<Edge>;

Edges edges_of(const std::string& text, const std::string& name) {
  return parse_network(text, name).edges;
}

}  // namespace

TEST_CASE("an edge without a source is refused") {
  check_refused([] { edges_of("A,1,B\n,1,C\nB,1,C\n", "x.csv"); }, "line 2, column 1");
}

TEST_CASE("a repeated edge keeps its first place and its highest score") {
  CHECK(edges_of("source,target,score\nA,B,1\nA,C,5\nA,B,3\nA,B,2\n", "x.csv") ==
        Edges{{"A", "B", 3}, {"A", "C", 5}});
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
  check_refused([] { edges_of("A 1 B\nA likes B\n", "x.sif"); }, "line 2, column 2: the sign");
  check_refused([] { edges_of("A 1 and1\nand1 -1 B\n", "x.sif"); }, "must be positive");
  check_refused([] { edges_of("A B\n", "x.sif"); }, "SOURCE SIGN TARGET");
}

TEST_CASE("networks edited by hand, and databases' tables, keep their edges and signs") {
  const Edges chain{{"EGF", "MEK", 1, 1}, {"MEK", "ERK", 1, 1}, {"ERK", "GSK3", 1, -1}};
  const auto check = [&](const std::string& text, const std::string& name) {
    CAPTURE(text, name);
    CHECK(edges_of(text, name) == chain);
  };
  for (const char* text :
       {"EGF\tactivates\tMEK\nMEK\t->\tERK\nERK\tInhibits\tGSK3\n",
        "source\tinteraction\ttarget\nEGF\t1\tMEK\nMEK\t+1\tERK\nERK\t-1\tGSK3\n",
        "#my network\nEGF 1 MEK # sure\n  #EGF 1 ERK\nMEK 1 ERK\nERK -1 GSK3\n",
        "EGF 1 MEK\nMEK\t1\tERK\nERK\t-1\tGSK3\n", "EGF,1,MEK\nMEK,1,ERK\nERK -1\tGSK3\n",
        "\"EGF\" \"1\" \"MEK\"\n\"MEK\" \"1\" \"ERK\"\n\"ERK\" \"-1\" \"GSK3\"\n",
        "from,to,sign\nEGF,MEK,+\n#EGF,ERK,+\nMEK,ERK,+\nERK,GSK3,-\n"}) {
    check(text, "x.sif");
    check(text, "x.txt");
  }
  for (const char* text :
       {"source,target,mor\nEGF,MEK,1\nMEK,ERK,1\nERK,GSK3,-1\n",
        "\"\",\"tf\",\"confidence\",\"target\",\"mor\"\n1,EGF,A,MEK,1\n2,MEK,A,ERK,1\n3,ERK,A,GSK3,"
        "-1\n",
        "Gene1,Gene2,Type\nEGF,MEK,+\nMEK,ERK,+\nERK,GSK3,-\n",
        "EGF\tMEK\tActivation\t101\nMEK\tERK\tActivation\t102\nERK\tGSK3\tRepression\t103\n",
        "source,target,is_directed,is_stimulation,is_inhibition\nEGF,MEK,True,True,False\n"
        "MEK,ERK,True,True,False\nERK,GSK3,True,False,True\n",
        "source,target,source_genesymbol,target_genesymbol,is_stimulation,is_inhibition,"
        "consensus_stimulation,consensus_inhibition,type\nEGF,P2,,MEK,1,0,1,0,post_translational\n"
        "P2,P3,MEK,ERK,1,1,1,0,post_translational\nP3,P4,ERK,GSK3,0,1,0,1,post_translational\n",
        "ENTITYA\tIDA\tENTITYB\tIDB\tEFFECT\tSCORE\nEGF\tP1\tMEK\tP2\tup-regulates activity\t1\n"
        "MEK\tP2\tERK\tP3\tup-regulates\t\nERK\tP3\tGSK3\tP4\tdown-regulates quantity\t1\n"}) {
    check(text, "x.tsv");
  }
  CHECK(edges_of("source,target,sign\nA 1,B,\nB,C,1\n", "x.csv").at(0) == Edge{"A 1", "B"});
  CHECK(edges_of("A pp B\nA inhibits B\nA unknown B\n", "x.sif") == Edges{{"A", "B", 1, -1}});
  CHECK(edges_of("A pp B\n", "x.sif") == Edges{{"A", "B"}});
  CHECK(edges_of("A 1 B 0.5\n", "x.sif") == Edges{{"A", "B", 0.5, 1}});
  CHECK(edges_of("A\t1\tB C\nB\t1\tC\n", "x.sif").size() == 3);
  CHECK(edges_of("#node1\tnode2\nA\tB\n", "x.tsv") == Edges{{"A", "B"}});
  CHECK(edges_of("source,target,is_directed\nA,B,0\n", "x.csv") == Edges{{"A", "B"}, {"B", "A"}});
  CHECK(edges_of("source,sign,target\nA,1,and1\nB,1,and1\nand1,1,C\n", "x.csv").at(1) ==
        Edge{"B", "C", 1, 1, 1, 1});
  check_refused([] { edges_of("source,target,effect\nA,B,odd\n", "x.csv"); }, "line 2, column 3");
}

TEST_CASE("an edge is never taken for a header or a title") {
  CHECK(edges_of("node0\tnode1\nnode1\tnode2\nnode2\tnode3\n", "x.tab").size() == 3);
  CHECK(edges_of("node1\tnode2\nnode2\tnode3\n", "x.tab").size() == 2);
  CHECK(edges_of("Gene1,Gene2,Type\nGene1,Gene2,+\nGene2,Gene3,-\n", "x.csv").size() == 2);
  CHECK(edges_of("A B\nB\tC\nC\tD\nD\tE\n", "x.txt").size() == 4);
  CHECK(edges_of("My network\nB\tC\nC\tD\nD\tE\n", "x.txt").size() == 3);
  CHECK(edges_of(",Gene1,Gene2\nGene1,0,1\nGene2,0,0\n", "x.csv") == Edges{{"Gene1", "Gene2"}});
}

TEST_CASE("written SIF splits at blanks into the same edges, and reads back with the true names") {
  const Network network{{"AKT (75)", "AKT_(75)", "and1", "no pep"},
                        {{"AKT (75)", "AKT_(75)", 1, -1}, {"AKT_(75)", "and1", 1, 1}}};
  const std::string text = format_network(network, NetworkFormat::sif);
  CHECK(text.starts_with("AKT_(75)_\t-1\tAKT_(75)\nAKT_(75)\t1\tand1_\nno_pep\n#"));
  CHECK(!text.contains(' '));
  CHECK(parse_network(text, "x.sif") == network);
  const Network hashed{{"#2", "B"}, {{"#2", "B", 1, 1}}};
  for (const char* file : {"x.sif", "x.tsv"}) {
    CHECK(parse_network(format_network(hashed, network_format(file)), file) == hashed);
  }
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

TEST_CASE("a broken gate is refused in a model, and a step on a path in a prior") {
  const Scratch scratch;
  const auto file = scratch.write("p.sif", "and1 1 A\nA 1 and2\nand2 -1 B\nB 1 and3\nand3 1 C\n");
  check_refused([&] { read_network(file); }, "gate");
  std::vector<std::string> found;
  for (const Edge& edge : read_prior(PriorFile(file), Names{"A", "B", "C"}).network.edges)
    found.push_back(fmt::format("{} {} {}", edge.source, edge.sign, edge.target));
  std::ranges::sort(found);
  CHECK(found == Names{"A -1 B", "B 1 C"});
}

TEST_CASE("a prior keeps the data's nodes and names the rest") {
  const Scratch scratch;
  const auto file = scratch.write("p.csv", "from,to,weight\nmek,ERK,800\nERK,mek,200\nRAF,mek,9\n");
  const Prior prior = read_prior(PriorFile(file), Names{"ERK", "MEK"});
  CHECK(prior.network.edges == Edges{{"MEK", "ERK", 1}, {"ERK", "MEK", 0.25}});
  CHECK(prior.ignored == Names{"RAF"});
  check_refused([&] { read_prior(PriorFile(file), Names{"A", "B"}); }, "no edge or path joins");
}

TEST_CASE("a prior's paths through unmeasured proteins are edges") {
  const Scratch scratch;
  const auto file = scratch.write("p.sif",
                                  "EGF 1 EGFR\nEGFR -1 GAP\nGAP -1 MEK\nMEK 1 ERK\nMEK -1 X\n"
                                  "X 1 ERK\nERK 1 RSK\nRSK -1 GSK3\nRSK 1 ERK\nRSK 1 FOS\n"
                                  "GSK3 1 U\nGSK3 1 V\nU 1 MEK\nV -1 MEK\n");
  const Prior prior = read_prior(PriorFile(file), Names{"EGF", "MEK", "ERK", "GSK3"});
  CHECK(prior.network.edges == Edges{{"MEK", "ERK", 1, 1},
                                     {"EGF", "MEK", 0.85 * 0.85, 1},
                                     {"ERK", "GSK3", 0.85, -1},
                                     {"GSK3", "MEK", 0.85, 0}});
  CHECK(prior.interactions == 14);
  CHECK(prior.used == 8);
  CHECK(prior.indirect == 3);
}

TEST_CASE("a prior's unsound gate is a step on a path, in every format that has gates") {
  const Scratch scratch;
  for (const auto& [name, text] : {std::pair("p.sif", "A 1 and1\nand1 -1 B\n"),
                                   {"p.tsv", "A\t1\tand1\nand1\t-1\tB\n"},
                                   {"p.csv", "source,sign,target\nA,1,and1\nand1,-1,B\n"}}) {
    const auto file = scratch.write(name, text);
    CHECK(read_prior(PriorFile(file), Names{"A", "B"}).network.edges ==
          Edges{{"A", "B", 0.85, -1}});
    check_refused([&] { read_network(file); }, "must be positive");
  }
}

TEST_CASE("a hub does not join everything that it touches") {
  std::string text = "A0 1 X\nX 1 B0\n";
  Names nodes;
  for (int i = 0; i < 60; ++i) {
    text += fmt::format("A{0} 1 HUB\nHUB 1 B{0}\n", i);
    nodes.insert(nodes.end(), {fmt::format("A{}", i), fmt::format("B{}", i)});
  }
  const Scratch scratch;
  CHECK(read_prior(PriorFile(scratch.write("p.sif", text)), nodes).network.edges ==
        Edges{{"A0", "B0", 0.85, 1}});
}

TEST_CASE("usual names give protein and site") {
  for (const std::string name :
       {"AKT_pS473", "pAKT_S473", "AKTpS473", "AKT_S473", "p-AKT (Ser473)", "AKT_PS473_T308"}) {
    CHECK(site_of(name) == Site{"AKT", "S473", {"AKT1", "AKT2", "AKT3"}});
  }
  CHECK(site_of("pp70S6K_T389") == Site{"p70S6K", "T389", {"RPS6KB1"}});
  CHECK(site_of("p38pT180") == Site{"p38", "T180", {"MAPK14", "MAPK11"}});
  CHECK(site_of("pS6_S235_236") == Site{"S6", "S235", {"RPS6"}});
  CHECK(site_of("p4EBP1") == Site{"4EBP1", "", {"EIF4EBP1"}});
  for (const std::string name : {"p70S6", "p70-S6K", "RPS6", "PI3Kp85", "p53", "paxillin"}) {
    CHECK(site_of(name).protein == name);
    CHECK(site_of(name).residue.empty());
  }
}

TEST_CASE("a prior's protein reaches the sites that the prior does not name") {
  const Scratch scratch;
  const auto file = scratch.write("p.sif", "L 1 Akt\nAkt 1 Akt\nAkt -1 GSK3_S9\nL 1 GSK3\n");
  CHECK(
      read_prior(PriorFile(file), Names{"L", "AKT_pS473", "pAKT_T308", "GSK3pS9"}).network.edges ==
      Edges{{"L", "AKT_pS473", 1, 1},
            {"L", "pAKT_T308", 1, 1},
            {"AKT_pS473", "AKT_pS473", 1, 1},
            {"pAKT_T308", "pAKT_T308", 1, 1},
            {"AKT_pS473", "GSK3pS9", 1, -1},
            {"pAKT_T308", "GSK3pS9", 1, -1}});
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
      CAPTURE(format_network(network, network_format(file)));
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
