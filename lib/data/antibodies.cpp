#include "data/antibodies.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <string_view>
#include <utility>

#include "data/dataset.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

/// Each field is a list parted by blanks.
struct Entry {
  std::string_view names;
  std::string_view genes;
  /// The residues whose phosphorylation switches the protein off.
  std::string_view inhibiting = {};
};

constexpr Entry entries[] = {
    // Ligands
    {"Insulin", "INS"},
    {"TNFa", "TNF"},
    {"TGFa", "TGFA"},
    {"TGFb TGFb1", "TGFB1"},
    {"IFNg", "IFNG"},
    {"IL1a", "IL1A"},
    {"IL1b", "IL1B"},
    {"HRG Heregulin", "NRG1"},
    {"FASL", "FASLG"},
    {"TRAIL", "TNFSF10"},
    {"VEGF", "VEGFA"},
    // Receptors, and what they bind
    {"ERBB1 HER1", "EGFR"},
    {"HER2", "ERBB2"},
    {"HER3", "ERBB3"},
    {"cMet", "MET"},
    {"cKit", "KIT"},
    {"IGF1Rb IGFR", "IGF1R"},
    {"VEGFR2", "KDR"},
    {"ERa", "ESR1"},
    {"SHC", "SHC1"},
    {"SHP2", "PTPN11"},
    {"", "IRS1", "S307 S312 S636 S1101"},
    {"cSrc", "SRC", "Y527 Y530"},
    {"", "LCK", "Y505"},
    {"FAK", "PTK2"},
    {"Paxillin", "PXN"},
    {"PLCg PLCg1", "PLCG1"},
    {"PLCg2", "PLCG2"},
    {"PKCa", "PRKCA"},
    {"PKCb", "PRKCB"},
    {"PKCd", "PRKCD"},
    // MAP kinases
    {"RAS", "HRAS KRAS NRAS"},
    {"RAF", "ARAF BRAF RAF1"},
    {"cRaf", "RAF1", "S259"},
    {"MEK MEK12", "MAP2K1 MAP2K2"},
    {"MEK1", "MAP2K1"},
    {"MEK2", "MAP2K2"},
    {"ERK ERK12 MAPK p4442 p4442MAPK", "MAPK1 MAPK3"},
    {"ERK1", "MAPK3"},
    {"ERK2", "MAPK1"},
    {"RSK p90RSK RSKp90", "RPS6KA1 RPS6KA2 RPS6KA3"},
    {"MKK36", "MAP2K3 MAP2K6"},
    {"MKK4 SEK1", "MAP2K4"},
    {"TAK1", "MAP3K7"},
    {"p38 p38MAPK", "MAPK14 MAPK11"},
    {"JNK JNK12 SAPKJNK", "MAPK8 MAPK9"},
    {"MK2", "MAPKAPK2"},
    {"HSP27", "HSPB1"},
    {"cJun", "JUN"},
    {"cFos", "FOS"},
    {"cMyc", "MYC", "T58"},
    {"CREB", "CREB1"},
    // PI3K, AKT and mTOR
    {"PI3K", "PIK3CA PIK3CB PIK3R1"},
    {"PI3Kp85", "PIK3R1"},
    {"PI3Kp110a", "PIK3CA"},
    {"PDK1", "PDPK1"},
    {"AKT PKB", "AKT1 AKT2 AKT3"},
    {"GSK3 GSK3ab", "GSK3A GSK3B", "S9 S21"},
    {"", "GSK3A", "S21"},
    {"", "GSK3B", "S9"},
    {"PRAS40", "AKT1S1", "T246"},
    {"Tuberin", "TSC2", "S939 T1462"},
    {"", "MTOR"},
    {"", "RICTOR", "T1135"},
    {"p70S6K p70S6 S6K S6K1", "RPS6KB1"},
    {"S6 S6RP", "RPS6"},
    {"4EBP1", "EIF4EBP1", "T37 T46 S65 T70"},
    {"", "FOXO1", "T24 S256"},
    {"FOXO3a", "FOXO3", "T32 S253 S318"},
    {"", "BAD", "S112 S136"},
    {"AMPK AMPKa", "PRKAA1 PRKAA2"},
    {"ACC", "ACACA ACACB", "S79"},
    {"ACC1", "ACACA", "S79"},
    {"LKB1", "STK11"},
    {"YB1", "YBX1"},
    // Other pathways
    {"IKK IKKab", "CHUK IKBKB"},
    {"IkB IkBa", "NFKBIA", "S32 S36"},
    {"NFkB NFkBp65 p65", "RELA"},
    {"STAT5", "STAT5A STAT5B"},
    {"SMAD23", "SMAD2 SMAD3"},
    {"bCatenin", "CTNNB1", "S33 S37 T41 S45"},
    {"YAP", "YAP1", "S127"},
    {"TAZ", "WWTR1", "S89"},
    {"Cofilin", "CFL1", "S3"},
    // The cell cycle, and death
    {"Rb", "RB1", "S780 S795 S807 S811"},
    {"cdc2", "CDK1", "T14 Y15"},
    {"CyclinB CyclinB1", "CCNB1"},
    {"CyclinD1", "CCND1"},
    {"CyclinE1", "CCNE1"},
    {"p21", "CDKN1A"},
    {"p27 p27Kip1", "CDKN1B", "T157"},
    {"p53", "TP53"},
    {"CHK1", "CHEK1"},
    {"CHK2", "CHEK2"},
    {"BIM", "BCL2L11"},
    {"BCLXL", "BCL2L1"},
    {"Ki67", "MKI67"},
};

constexpr std::string_view phenotypes = "viability cellviability cellviab cellcount cellnumber";

/// "GSK3-alpha-beta" and "GSK-3α/β" are "gsk3ab".
std::string key_of(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> letters[] = {
      {"alpha", "a"}, {"α", "a"}, {"beta", "b"},  {"β", "b"}, {"gamma", "g"},
      {"γ", "g"},     {"δ", "d"}, {"delta", "d"}, {"κ", "k"}, {"kappa", "k"}};
  std::string key = simplified(name);
  for (const auto& [letter, initial] : letters) boost::replace_all(key, letter, initial);
  return key;
}

struct Facts {
  std::vector<std::string> genes;
  std::vector<std::string> inhibiting;
  bool is_phenotype = false;
};

std::map<std::string, Facts> facts_by_name() {
  std::map<std::string, Facts> facts;
  for (const Entry& entry : entries) {
    const Facts known{split(entry.genes, " "), split(entry.inhibiting, " ")};
    for (const std::string& name : split(entry.names, " ")) facts[key_of(name)] = known;
    if (known.genes.size() == 1) facts[key_of(known.genes[0])] = known;
  }
  for (const std::string& name : split(phenotypes, " ")) facts[name].is_phenotype = true;
  return facts;
}

}  // namespace

Site known_site(std::string protein, std::string residue) {
  static const std::map<std::string, Facts> facts = facts_by_name();
  Site site{std::move(protein), std::move(residue)};
  if (const auto found = facts.find(key_of(site.protein)); found != facts.end()) {
    site.genes = found->second.genes;
    site.is_phenotype = found->second.is_phenotype;
    if (index_of(found->second.inhibiting, site.residue)) site.effect = SiteEffect::inhibiting;
  }
  return site;
}

bool is_another_gene(const std::string& name) {
  static const std::vector<std::string> homonyms{"pdk1", "taz", "hrg"};
  return index_of(homonyms, key_of(name)).has_value();
}

}  // namespace sigweave::data
