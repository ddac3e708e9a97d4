#include "data/sites.hpp"

#include "data/examples.hpp"
#include "data/prior.hpp"
#include "data/proteins.hpp"
#include "support/program.hpp"

using namespace sigweave;
using namespace sigweave::data;
using namespace sigweave::testing;

namespace {

const std::string panel =
    "TR:L,DA:ALL,DV:K_pS1,DV:ab7,DV:dead\n"
    "0,0,1,2,3\n"
    "1,5,2,3,4\n";

Reading with_table(const std::string& table, ReadOptions options = {}) {
  const Scratch scratch;
  options.signal_table = scratch.write("signals.csv", table);
  return parse_midas(panel, "data.csv", options);
}

}  // namespace

TEST_CASE("a signal table overrides what the names say, cell by cell") {
  const std::vector<Site> from_names{{"K", "S1"}, {"ab7", ""}, {"dead", ""}};
  CHECK(dataset_of(panel).sites == from_names);
  CHECK(Dataset{.signals = {"K_pS1", "ab7", "dead"}}.signal_sites() == from_names);

  const std::string table =
      "Phenotype,Signal,Protein,Gene,Site,Effect\n"
      "no,DV:AB7,K,\"KA, KB\",Y9,Inhibits\n"
      "TRUE,dead,,,,\n"
      ",K_pS1,NA,KA,,\n"
      ",other,,,,\n";
  const Site inhibiting{"K", "Y9", {"KA", "KB"}, SiteEffect::inhibiting};
  const Site phenotype{.protein = "dead", .is_phenotype = true};
  const Reading reading = with_table(table);
  CHECK(reading.dataset.sites == std::vector<Site>{{"K", "S1", {"KA"}}, inhibiting, phenotype});
  CHECK(index_of(reading.notes, "The data lack 1 signal of the signal table: other."));
  CHECK(with_table(table, {.exclude = {.signals = {"K_pS1"}}}).dataset.sites ==
        std::vector{inhibiting, phenotype});
}

TEST_CASE("a signal table's faults are named with their place") {
  const auto refuses = [](const std::string& table, const std::string& cause) {
    check_refused([&] { with_table(table); }, cause);
  };
  refuses("name,gene\nab7,K\n", "no column \"signal\"");
  refuses("signal,effect\nab7,up\n", "line 2, column 2");
  refuses("signal,phenotype\nother,maybe\nab7,no\n", "neither yes nor no");
  refuses("signal,gene\nab7,A\nAB7,B\n", "on line 2 already");
  refuses("signal,gene\n,A\n", "line 2, column 1");
  refuses("signal,efect\nab7,inhibiting\n", "did you mean effect");
  refuses("signal,gene,Gene\nab7,A,B\n", "twice");
  refuses("signal,gene\nab8,A\n", "no row names one of the data's signals");
}

TEST_CASE("a drug that names a protein or a gene reaches its sites, each with its sign") {
  const std::string text =
      "TR:AKTi,TR:GSK3i,TR:D,TR:E,DA:ALL,DV:AKT_pS473,DV:pAKT_T308,DV:GSK3_pS9,DV:Src_pY416,"
      "DV:Src_pY527,DV:viability\n"
      "0,0,0,0,5,1,2,3,4,5,6\n1,1,1,1,5,1,2,3,4,5,7\n";
  const auto with_rules = [&](std::vector<TargetRule> rules) {
    return parse_midas(text, "data.csv", {.facts = {std::move(rules)}}).dataset;
  };
  const Dataset data = with_rules({{"D", {"SRC", "AKT1"}}, {"E", {"GSK3_pS9"}}});
  const TreatmentKind inhibitor = TreatmentKind::inhibitor;
  const std::vector<Treatment> expected{
      {"AKTi", inhibitor, {"AKT_pS473", "pAKT_T308"}},
      {"GSK3i", inhibitor, {}, {"GSK3_pS9"}},
      {"D", inhibitor, {"Src_pY416", "AKT_pS473", "pAKT_T308"}, {"Src_pY527"}},
      {"E", inhibitor, {"GSK3_pS9"}}};
  CHECK(data.treatments == expected);
  CHECK(protein_inhibitors(data, data.signals) ==
        std::vector{expected[0], expected[1], {"Srci", inhibitor, {"Src_pY416"}, {"Src_pY527"}}});
  check_refused([&] { with_rules({{"D", {"viability"}}}); }, "a phenotype");
  check_refused([&] { with_rules({{"D", {"BRAF"}}}); }, "not a signal or its protein");
}

TEST_CASE("a drug whose inhibiting site is left out follows the prior from its protein") {
  const Scratch scratch;
  const Dataset data = dataset_of("TR:GSK3i,DA:ALL,DV:GSK3_pS9,DV:MYC\n1,5,1,2\n",
                                  {.exclude = {.signals = {"GSK3_pS9"}}});
  CHECK(data.treatments == std::vector<Treatment>{{"GSK3i", TreatmentKind::inhibitor}});
  const PriorFile file(scratch.write("p.sif", "GSK3B -1 MYC\n"));
  CHECK(read_prior(file, Names{"MYC", "GSK3i"}, data).network.edges ==
        std::vector<Edge>{{"GSK3i", "MYC", 1, 1}});
}

TEST_CASE("a database's genes reach the antibodies, with the signs between their readings") {
  const Scratch scratch;
  const auto file = scratch.write("p.sif",
                                  "AKT1 -1 GSK3B\nAKT2 1 AKT1\nGSK3B -1 MYC\nAKT1 -1 TSC2\n"
                                  "TSC2 -1 RHEB\nRHEB 1 RPS6KB1\nFGFR1 1 AKT1\nMTOR 1 RPS6KB1\n");
  Dataset data{.treatments = {{"PD", TreatmentKind::inhibitor, {"FGFR1"}},
                              {"mTORi", TreatmentKind::inhibitor},
                              {"CHIR", TreatmentKind::inhibitor, {}, {"GSK3_pS9"}}},
               .signals = {"AKT_pS473", "AKT_pT308", "GSK3_pS9", "c-Myc", "p70S6K_pT389", "ab7"}};
  std::vector<std::string> nodes = data.signals;
  nodes.insert(nodes.end(), {"PD", "mTORi", "CHIR"});
  const Prior prior = read_prior(PriorFile(file), nodes, data);
  const std::vector<Edge> expected{{"AKT_pS473", "GSK3_pS9", 1, 1},
                                   {"AKT_pT308", "GSK3_pS9", 1, 1},
                                   {"GSK3_pS9", "c-Myc", 1, 1},
                                   {"PD", "AKT_pS473", 1, -1},
                                   {"PD", "AKT_pT308", 1, -1},
                                   {"mTORi", "p70S6K_pT389", 1, -1},
                                   {"CHIR", "c-Myc", 1, 1},
                                   {"AKT_pS473", "p70S6K_pT389", 0.85 * 0.85, 1},
                                   {"AKT_pT308", "p70S6K_pT389", 0.85 * 0.85, 1}};
  CHECK(prior.network.edges == expected);
  CHECK(prior.unnamed == std::vector<std::string>{"ab7"});
  CHECK(prior.used == 7);
}
