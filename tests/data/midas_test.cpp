#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "data/design.hpp"
#include "data/examples.hpp"
#include "data/nearest.hpp"
#include "data/text.hpp"
#include "support/reference.hpp"

using namespace sigweave;
using namespace sigweave::data;
using namespace sigweave::testing;

namespace {

/// The treatment of a file with that one column.
Treatment treatment_of(const std::string& heading, const TreatmentFacts& facts = {}) {
  return dataset_of(heading + ",DA:ALL,DV:ERK,DV:p38 (36),DV:AKT_pS473,DV:Gli\n1,5,1,1,1,1\n",
                    {.facts = facts})
      .treatments[0];
}

}  // namespace

TEST_CASE("a MIDAS file gives its treatments, samples and missing values") {
  const Dataset data = dataset_of(clean_midas);
  CHECK(data.cell_line == "A549");
  CHECK(data.treatments ==
        std::vector<Treatment>{{"EGF"}, {"MEKi", TreatmentKind::inhibitor, {"MEK"}}});
  CHECK(data.signals == Names{"ERK", "MEK"});
  REQUIRE(data.experiments.size() == 2);
  CHECK(data.experiments[0].samples[1].values == Numbers{1200.5, 3.5});
  CHECK(data.experiments[1].doses == Numbers{1, 0.5});
  CHECK(is_missing(data.experiments[1].samples[1].values[0]));
}

TEST_CASE("files as people save them read as the clean file does") {
  const std::string& clean = clean_midas;
  const std::string semicolons = replaced(clean, ",", ";");
  const std::string long_table =
      "cell line,EGF,MEKi,Time (min),Signal,Value\nA549,0,0,0,ERK,0.125\nA549,0,0,0,MEK,0.25\n"
      "A549,1,,7.5,MEK,3.5\nA549,1,0.5,7.5,MEK,-2.75\nA549,1,0,7.5,ERK,1200.5\n";
  const std::string quoted = replaced(replaced(clean, ",", "\",\""), "\n", "\"\n\"");
  for (const std::string& text :
       Names{replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
             semicolons, replaced(semicolons, ".", ","), "sep=;\n" + semicolons,
             replaced(clean, ",", "\t"), replaced(clean, ",", " ,\xC2\xA0"), '"' + quoted + '"',
             "Plate 7, March; repeat\nTime,12:00\n\n" + clean,
             replaced(clean, "\n", ",,\n,,,\n  \n# note\n"),
             replaced(replaced(replaced(clean, "TR:", "tr:"), "DV:", "Dv: "), "CellLine",
                      "cell type"),
             replaced(clean, "NaN", "#N/A"), replaced(clean, "-2.75", "\u22122.75E+00"),
             clean + clean.substr(0, clean.find('\n')), long_table}) {
    CAPTURE(text);
    CHECK(format_midas(dataset_of(text)) == format_midas(dataset_of(clean)));
  }
}

TEST_CASE("MIDAS as R, pandas and other tools write it reads as the clean file does") {
  const std::string& clean = clean_midas;
  const std::string header = clean.substr(0, clean.find('\n'));
  const auto numbered = [&](const std::string& top, const Names& names) {
    const Names lines = split(clean, "\n");
    std::string text = top + '\n';
    for (std::size_t r = 0; r < names.size(); ++r) text += names[r] + ',' + lines[r + 1] + '\n';
    return text;
  };
  const std::string quoted = '"' + replaced(header, ",", "\",\"") + '"';
  for (const std::string& text : Names{
           numbered("\"\"," + quoted, {"\"1\"", "\"2\"", "\"3\""}),
           numbered(',' + header, {"0", "1", "2"}),
           numbered("Unnamed: 0," + header, {"0", "1", "2"}), numbered(header, {"a", "b", "c"}),
           replaced(numbered(quoted, {"1", "2", "3"}), ",", " "),
           numbered("Well," + header, {"A1", "A2", "A3"}),
           numbered("TR:source:CellLine," + header, {"A1", "A2", "A3"}),
           numbered("X," + replaced(header, ":", "."), {"1", "2", "3"}), replaced(clean, ":", "_"),
           replaced(replaced(clean, "CellLine", "Cell.type"), ":", "."),
           replaced(clean, "1,0,0,0,", "1,NA,NA,0,"), replaced(clean, "\n1,1,", "\nTRUE,TRUE,"),
           replaced(replaced(clean, "TR:EGF", "TR:EGF:Cytokines"), "TR:MEKi", "TR:MEKi:siRNA"),
           replaced(clean, "A549:CellLine", "CellLine:A549")}) {
    CAPTURE(text);
    CHECK(format_midas(dataset_of(text)) == format_midas(dataset_of(clean)));
  }
  CHECK(dataset_of("ID.type,TR:S,DA:ALL,DV:A\nblank,0,0,1\nc,0,0,2\n").measured_values(0) ==
        Numbers{2});
  refused("TR:S,DA:ALL,DV:A\n0,5,1,5\n1,5,2,5\n", "has 4 cells");
}

TEST_CASE("an instrument's flags are refused, left out, or set to the limit") {
  const std::string text =
      "DA:ALL,DV:A,DV:B\n1,OOR <,1\n2,5,1\n3,9,1\n4,OOR >,1\n5,<2.5,1\n6,*12,1\n7,***,1\n";
  const auto values = [&](const SheetOptions& sheet) {
    return dataset_of(text, {.facts = {.sheet = sheet}}).measured_values(0);
  };
  refused(text,
          "line 2, column 2 (DV:A): \"OOR <\" marks a reading outside the instrument's range; say "
          "--out-of-range");
  CHECK(values({.out_of_range = OutOfRange::missing}) == Numbers{5, 9});
  CHECK(values({.out_of_range = OutOfRange::limit}) == Numbers{5, 5, 9, 9, 2.5, 12});
  CHECK(values({.out_of_range = OutOfRange::missing, .missing = {"9"}}) == Numbers{5});
  refused(replaced(clean_midas, "3.5", "lost"), "give it to --missing");
  CHECK(dataset_of("time,signal,value\n1,A,<LOD\n1,B,1\n2,A,7\n2,B,2\n",
                   {.facts = {.sheet = {.out_of_range = OutOfRange::limit}}})
            .measured_values(0) == Numbers{7, 7});
}

TEST_CASE("genes that a spreadsheet made one date are not taken for replicates") {
  refused("time,signal,value\n5,ERK,1\n5,1-Mar,2\n5,1-Mar,3\n",
          "line 3, column 2 (signal): \"1-Mar\" has 2 rows");
  refused("DA:ALL,DV:1-Mar,DV:1-Mar\n5,1,2\n", "two genes");
  CHECK(join(parse_midas("time,signal,value\n5,ERK,1\n5,2-Sep,2\n5,14-3-3,2\n", "x").notes)
            .find("names: 2-Sep.") != std::string::npos);
}

TEST_CASE("an unknown name lists the nearest names first") {
  const Names names{"AKT", "S6", "JNK", "MAPK_pERK1", "ERK2", "EKR"};
  CHECK(listed_nearest("erk", names, 3) == "ERK2, MAPK_pERK1, EKR and 3 more");
  CHECK(listed_nearest("mTOR", names, 2) == "AKT, S6 and 4 more");
  refused(clean_midas, "signals: MEK, ERK", {.exclude = {.signals = {"MEK1"}}});
}

TEST_CASE("a cell line is written as CellNOptR finds it, and read back as the same") {
  const Dataset data = dataset_of(replaced(clean_midas, "A549", "MDA-MB 231"));
  const std::string text = format_midas(data);
  CHECK(text.starts_with("TR:MDA_MB_231:CellLine,"));
  CHECK(dataset_of(text, {.cell_line = "MDA-MB 231"}).experiments.size() == 2);
  CHECK(parse_design(text, "design.csv", data).rows.size() == 3);
}

TEST_CASE("bad data are refused with their place and cause") {
  const std::string& clean = clean_midas;
  refused(replaced(clean, "3.5", "high"), "data.csv, line 3, column 6 (DV:MEK): \"high\"");
  refused(replaced(clean, "3.5", "inf"), "\"inf\" is not a finite number");
  refused(replaced(clean, "3.5", "1e999"), "\"1e999\"");
  refused(replaced(clean, "3.5", "3,5"), "has 7 cells");
  refused(replaced(clean, ",3.5", ""), "has 5 cells");
  refused(replaced(clean, "3.5", "\"3,500\""), "decimal or thousands");
  refused("TR:EGF;DA:ALL;DV:A\n1;5;3.500\n", "decimal or thousands");
  refused(replaced(clean, "DV:MEK", "DV:ERK"), "(DV:ERK): duplicate of column 5");
  refused(replaced(clean, "DV:MEK", "MEK"), "(MEK): unknown column");
  refused(replaced(clean, "TR:EGF", "TR:EGF:Ligands?x"), "unknown tag");
  refused(replaced(clean, "DV:", "ID:"), "no DV: column");
  refused("PK\x03\x04\x14", "data.csv is a workbook");
  refused("\x89HDF\r\n", "as a result of a run is");
  refused("\xFF\xFET", "UTF-16");
  refused(replaced(clean, "1,0.5", "1,-0.5"), "dose -0.5 is negative");
  refused(replaced(clean, "7.5", "-5"), "--exclude-time=-5");
  refused(clean, "after time zero", {.exclude = {.times = {7.5}}});
  refused(replaced(clean, "\n1,1,0,", "\n0,1,0,"), "no cell line");
  refused(replaced(clean, "ERK", "\xB5"), "line 1: this is not UTF-8");
  refused("1,1,0,5,1,2\n" + clean, "above the header");
  refused("ID:x,DA:ALL,DV:A\n\",5,1\n\",6,1\n", "a quote opens here");
  refused("", "empty");
  refused("time,signal,value\n5,ERK,1\n5,Erk,2\n", "\"Erk\" is spelled \"ERK\" on line 2");
  refused("cv,time,signal,value\n0.1,5,A,1\n0.2,5,B,2\n", "with ID:");
  refused("ligand,drug,dose,time,signal,value\nEGF,PLX,2,5,A,1\n", "whose dose");
  std::string header = "DA:ALL";
  for (int s = 0; s < 50'000; ++s) header += ",DV:S" + std::to_string(s);
  refused(header, "50000 signals is over the limit of 5000");
}

TEST_CASE("a treatment's kind and targets come from its heading, or from the user") {
  using enum TreatmentKind;
  CHECK(treatment_of("TR:ERKi") == Treatment{"ERKi", inhibitor, {"ERK"}});
  CHECK(treatment_of("TR:ERK:Inhibitors") == Treatment{"ERK", inhibitor, {"ERK"}});
  CHECK(treatment_of("TR:pi3ki") == Treatment{"pi3ki", inhibitor, {"pi3k"}});
  CHECK(treatment_of("TR:EGFRi-Gefin") == Treatment{"EGFRi-Gefin", inhibitor, {"EGFR"}});
  CHECK(treatment_of("TR:INH1:Inhibitors") == Treatment{"INH1", inhibitor});
  CHECK(treatment_of("TR:MYC:Overexpression") == Treatment{"MYC", overexpression, {"MYC"}});
  CHECK(treatment_of("TR:Gli") == Treatment{"Gli"});
  CHECK(treatment_of("TR:anti-CD3") == Treatment{"anti-CD3"});
  CHECK(treatment_of("TR:Coli:Stimuli") == Treatment{"Coli"});
  CHECK(treatment_of("TR:Coli", {.stimuli = {"Coli"}}) == Treatment{"Coli"});
  CHECK(treatment_of("TR:PLX", {{parse_target("PLX=ERK, Gli")}}) ==
        Treatment{"PLX", inhibitor, {"ERK", "Gli"}});
  CHECK(treatment_of("TR:P38i", {{parse_target("P38=none")}}) == Treatment{"P38i", inhibitor});
  CHECK(treatment_of("TR:PLX", {.targets = {{"PLX", {"RAF"}}}, .known_nodes = {"RAF"}}).targets ==
        Names{"RAF"});
  check_refused([] { treatment_of("TR:PLX", {{{"PLX", {"RAF"}}}}); }, "\"RAF\" is not a signal");
  check_refused([] { treatment_of("TR:PLX", {{{"PXL", {"ERK"}}}}); }, "PXL: there is no such");
  check_refused([] { treatment_of("TR:P38i"); }, "--target \"P38i=p38 (36)\"");
  CHECK(treatment_of("TR:Akti").targets == Names{"AKT_pS473"});
  check_refused([] { treatment_of("TR:ERKI"); }, "--target \"ERKI=ERK\"");
}

TEST_CASE("time zero is found by the four conventions in order") {
  const auto start = [](const std::string& zeros) {
    const Experiment e = dataset_of("TR:EGF,TR:Ai,DA:A,DV:A\n1,1,5,9\n" + zeros).experiments[0];
    return std::pair(e.time_zero, e.samples[0].values[0]);
  };
  CHECK(start("0,0,0,3\n0,1,0,2\n1,1,0,1\n") == std::pair(TimeZero::own, 1.0));
  CHECK(start("0,0,0,3\n0,1,0,2\n") == std::pair(TimeZero::same_inhibitors, 2.0));
  CHECK(start("0,0,0,3\n1,0,0,4\n") == std::pair(TimeZero::common, 3.0));
  CHECK(start("") == std::pair(TimeZero::absent, 9.0));
}

TEST_CASE("data without times are a steady state at time 1") {
  for (const std::string text :
       {"TR:EGF,DV:A\n0,2\n1,9\n", "ID:type,TR:EGF,DA:ALL,DV:A\nc,0,0,2\nt,1,0,9\n",
        "EGF,signal,value\n0,A,2\n1,A,9\n", "EGF,DV:A\n0,2\n1,9\n"}) {
    CAPTURE(text);
    const Reading reading = parse_midas(text, "data.csv");
    CHECK(format_midas(reading.dataset) ==
          "TR::CellLine,TR:EGF:Stimuli,DA:ALL,DV:A\n1,0,1,2\n1,1,1,9\n");
    CHECK(join(reading.notes).find("steady state") != std::string::npos);
  }
  refused("TR:EGF,elapsed,DV:A\n1,5,9\n", "(elapsed)");
}

TEST_CASE("times are paired with values by name") {
  const auto samples = dataset_of("DA:p-B,DA:A,DV:A,DV:B\n10,5,1,2\n").experiments[0].samples;
  REQUIRE(samples.size() == 2);
  CHECK((samples[0].time == 5 && samples[0].values[0] == 1 && is_missing(samples[0].values[1])));
  CHECK((samples[1].time == 10 && samples[1].values[1] == 2));
}

TEST_CASE("cell lines are never mixed") {
  for (const std::string text : {"TR:a:CellLine,TR:b:CellLine,DA:X,DV:X\n1,,5,1\n,1,5,2\n",
                                 "TR:primary:CellLine,DA:X,DV:X\na,5,1\nb,5,2\n"}) {
    refused(text, "2 cell lines: a, b");
    refused(text, "holds only a, b", {.cell_line = "c"});
    CHECK(dataset_of(text, {.cell_line = "B"}).measured_values(0) == Numbers{2});
  }
}

TEST_CASE("a long table may name its treatments in cells, and keeps replicates") {
  const Dataset data = dataset_of(
      "stimulus,inhibitor,time,signal,value\nEGF + TNF,DMSO,5,A,1\nEGF + TNF,DMSO,5,A,2\n"
      "EGF + TNF,DMSO,5,B,3\nEGF + TNF,DMSO,5,B,4\nEGF,A,5,A,5\nEGF,A,5,B,6\n");
  CHECK(format_midas(data) ==
        "TR::CellLine,TR:EGF:Stimuli,TR:TNF:Stimuli,TR:A:Inhibitors,DA:ALL,DV:A,DV:B\n"
        "1,1,1,0,5,1,3\n1,1,1,0,5,2,4\n1,1,0,1,5,5,6\n");
  CHECK(dataset_of("ligand,dose,time,signal,value\nEGF,2.5,5,A,1\n").highest_dose(0) == 2.5);
}

TEST_CASE("signals, treatments, conditions, times and wells can be left out") {
  const std::string text =
      "ID:type,ID:well,TR:EGF,TR:Ai,DA:ALL,DV:A,DV:B\n,A1,1,0,5,1,7\n,A2,1,1,5,2,7\n"
      ",A3,1,0,9,3,7\nBlank,A4,1,0,5,99,99\n";
  const auto values = [&](Exclusions exclude) {
    return dataset_of(text, {.exclude = std::move(exclude)}).measured_values(0);
  };
  CHECK(values({}) == Numbers{1, 3, 2});
  CHECK(values({.signals = {"A"}}) == Numbers{7, 7, 7});
  CHECK(values({.treatments = {"Ai"}}) == Numbers{1, 3});
  CHECK(values({.conditions = {"EGF"}}) == Numbers{2});
  CHECK(values({.times = {5}}) == Numbers{3});
  CHECK(values({.rows = {"well=A1"}}) == Numbers{2, 3});
  refused(text, "\"C\" is not among the signals", {.exclude = {.signals = {"C"}}});
  refused(text, "no experiment has", {.exclude = {.conditions = {"Ai"}}});
  refused(text, "no such time", {.exclude = {.times = {6}}});
  refused(text, "no row", {.exclude = {.rows = {"well=B1"}}});
}

TEST_CASE("an excluded condition's bare name has the data's dose") {
  const std::string text = "TR:EGF,TR:HGF,DA:ALL,DV:A\n50,0,5,1\n0,1,5,2\n0,3,5,3\n";
  CHECK(dataset_of(text, {.exclude = {.conditions = {"EGF"}}}).measured_values(0) == Numbers{2, 3});
  refused(text, "say which is meant", {.exclude = {.conditions = {"HGF=3", "HGF"}}});
}

TEST_CASE("the loading correction removes a factor a sample and keeps a response") {
  std::string text = "DA:ALL";
  for (int s = 0; s < 11; ++s) text += fmt::format(",DV:S{}", s);
  for (const auto& [time, loading] : {std::pair(1, 1.0), {2, 0.5}, {3, 2.0}}) {
    text += fmt::format("\n{},{}", time, time * loading);
    for (int s = 1; s < 11; ++s) text += fmt::format(",{}", s * loading);
  }
  const Dataset data = dataset_of(text, {.correct_loading = true});
  CHECK_THAT(data.measured_values(0), Catch::Matchers::Approx(Numbers{1, 2, 3}));
  CHECK_THAT(data.measured_values(4), Catch::Matchers::Approx(Numbers{4, 4, 4}));
  refused(clean_midas, "negative value -2.75", {.correct_loading = true});
}

TEST_CASE("the batch correction uses shared samples, and so keeps a treatment's effect") {
  const std::string text = "ID:gel,TR:EGF,DA:ALL,DV:A\nx,0,5,2\nx,1,5,20\ny,0,5,8\ny,0,9,40\n";
  CHECK_THAT(dataset_of(text, {.batch_column = "gel"}).measured_values(0),
             Catch::Matchers::Approx(Numbers{4, 4, 20, 40}));
  refused(text + "z,1,9,1\n", "\"z\" shares no condition", {.batch_column = "gel"});
}

TEST_CASE("random data survive writing and reading, whatever their names") {
  const Names odd{"a,b", "x;y",       "say \"hi\"", "<β>&", "=1+1",
                  "'=w", "MK08/MK09", "c:d",        "-z",   "#2"};
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Names names = odd;
    random.shuffle(names);
    Dataset data{.cell_line = names[0], .signals = {names.begin() + 4, names.end()}};
    data.treatments = {{names[1]},
                       {names[2], TreatmentKind::inhibitor},
                       {names[3], TreatmentKind::overexpression, {names[3]}}};
    for (std::size_t e = 1 + random.below(4); e > 0; --e) {
      Experiment experiment{{random.uniform(), 1.0 * random.chance(0.5), 1.0 * random.chance(0.5)}};
      for (const double time : {0.0, 0.0, random.uniform(1, 2), random.uniform(2, 9999)}) {
        Sample& sample = experiment.samples.emplace_back(Sample{time, {1.234}});
        while (sample.values.size() < data.signals.size()) {
          const double value = random.normal() * std::exp(20 * random.normal());
          sample.values.push_back(random.chance(0.1) ? missing : value);
        }
      }
      data.experiments.push_back(experiment);
    }
    const Dataset read = dataset_of(format_midas(data, ",;\t"[seed % 3]));
    REQUIRE(read.treatments == data.treatments);
    REQUIRE(read.signals == data.signals);
    REQUIRE(read.measured_values(1) == data.measured_values(1));
    REQUIRE(format_midas(read) == format_midas(data));
  }
}

TEST_CASE("the reference files give the counts and sums of another reader", "[reference]") {
  const auto folder = reference_file("reference/midas");
  const auto expected = nlohmann::json::parse(read_file(folder / "expected.json"));
  for (const auto& [name, facts] : expected["files"].items()) {
    CAPTURE(name);
    const auto& counts = facts["counted_from_file"];
    const ReadOptions options{.cell_line = counts["cell_lines"][0], .allow_near_matches = true};
    const Dataset data = read_midas(folder / name, options).dataset;
    CHECK(data.signals.size() == counts["n_signals"].get<std::size_t>());
    CHECK(data.times() == counts["times"].get<Numbers>());
    CHECK(data.experiments.size() ==
          counts["treatment_combinations_after_time_0"].get<std::size_t>());
    CHECK(format_midas(dataset_of(format_midas(data), options)) == format_midas(data));
    if (!facts["accepted"].get<bool>() || !facts["misread"].empty()) continue;
    Names stimuli, inhibitors;
    for (const Treatment& t : data.treatments) {
      (t.kind == TreatmentKind::stimulus ? stimuli : inhibitors).push_back(short_name(t));
    }
    CHECK(stimuli == facts["stimuli"].get<Names>());
    CHECK(inhibitors == facts["inhibitors"].get<Names>());
    CHECK(data.signals == facts["signals"].get<Names>());
    double sum = 0;  // of the replicates' means
    for (const Experiment& experiment : data.experiments) {
      std::map<std::pair<double, std::size_t>, Numbers> replicates;
      for (const Sample& sample : experiment.samples) {
        for (std::size_t s = 0; s < sample.values.size(); ++s) {
          if (!is_missing(sample.values[s]))
            replicates[{sample.time, s}].push_back(sample.values[s]);
        }
      }
      for (const auto& entry : replicates) sum += mean(entry.second);
    }
    CHECK(sum == Approx(facts["sum_of_values"].get<double>()).epsilon(1e-9));
  }
}
