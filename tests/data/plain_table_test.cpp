#include "base/statistics.hpp"
#include "data/design.hpp"
#include "data/examples.hpp"
#include "data/file_kind.hpp"
#include "data/text.hpp"
#include "support/program.hpp"

using namespace sigweave;
using namespace sigweave::data;
using namespace sigweave::testing;

namespace {

const std::string twin =
    "TR:A549:CellLine,TR:EGF,TR:MEKi,DA:ALL,DV:ERK,DV:MEK\n"
    "1,0,0,0,101.5,98\n1,1,0,5,870,905\n1,1,0,120,412,377\n1,1,0.1,5,530,911\n1,1,2,5,143,NA\n";

/// The twin's values after each of five rows of other cells.
std::string wide(const std::string& headings, const Names& rows) {
  const Names values{"101.5,98", "870,905", "412,377", "530,911", "143,NA"};
  std::string text = headings + ",ERK,MEK\n";
  for (std::size_t r = 0; r < values.size(); ++r) text += rows.at(r) + ',' + values[r] + '\n';
  return text;
}

const std::string named =
    wide("Cell line,Treatment,Time", {"A549,control,0", "A549,EGF,5", "A549,EGF,120",
                                      "A549,EGF + MEKi 0.1 uM,5", "A549,EGF + MEKi 2 uM,5"});

ReadOptions with_rule(const std::string& rule) {
  return {.cell_line = "A549", .facts = {.sheet = {.columns = {parse_column_rule(rule)}}}};
}

void check_twin(const std::string& text, const ReadOptions& options = {.cell_line = "A549"}) {
  CAPTURE(text);
  CHECK(format_midas(dataset_of(text, options)) == format_midas(dataset_of(twin)));
}

}  // namespace

TEST_CASE("a wide table in its usual layouts reads as its MIDAS twin") {
  check_twin(named, {});
  check_twin(replaced(replaced(named, ",", ";"), ".", ","));
  for (const char* no_break : {"\u00A0", "\u202F"}) check_twin(replaced(named, " ", no_break), {});
  check_twin("Table S1,\nTime,12:00\n\n" + named);
  check_twin(wide("EGF,MEKi,time", {"0,0,0", "1,0,5", "1,0,120", "1,0.1,5", "1,2,5"}));
  check_twin(wide(",EGF,MEKi (uM),Minutes",
                  {"0,-,,0", "1,+,,5", "2,+,,120", "3,+,0.1,5", "4,+,2000 nM,5"}));
  check_twin(wide("Sample ID,Ligand,Drug,Dose (uM),Time (min)",
                  {"s1,none,DMSO,0,0", "s2,EGF,DMSO,0,5", "s3,EGF,DMSO,0,120", "s4,EGF,MEKi,0.1,5",
                   "s5,EGF,MEKi,2,5"}));
  check_twin(wide("stimulus,stimulus_conc,compound,compound_conc,unit,timepoint",
                  {",,,,,0", "EGF,1,,,,5 min", "EGF,1,,,,2 h", "EGF,1,MEKi,100,nM,5min",
                   "EGF,1,MEKi,2,\u00B5M,300 s"}));
  check_twin(wide("Group,t", {"Untreated,0", "EGF,5", "EGF,120", "EGF+100 nM MEKi,5",
                              "EGF & MEKi (2\u03BCM),5"}));
  check_twin(wide("treatment,dose,time,Lysis", {"none,0,0,a", "EGF,1,5,a", "EGF,1,120,b",
                                                "EGF + MEKi,1 + 0.1,5,b", "EGF + MEKi,1+2,5,b"}));
  check_twin(
      "ERK,time,ERK SD,MEK,treatment\n101.5,0,3.1,98,none\n870,5,22,905,EGF\n412,120,17,377,EGF\n"
      "530,5,41,911,EGF + MEKi=0.1\n143,5,8,,EGF + MEKi=2\n");
}

TEST_CASE("a column whose role is unclear names the option that settles it") {
  const std::string text =
      "treatment,time,Gain,ERK,AKT\nnone,0,2,1.1,3\nEGF,5,2,5.2,4\nEGF,5,3,5.3,6\nEGF,9,3,4.4,7\n";
  refused(text,
          "column 3 (Gain): it is not clear whether this is a signal or a treatment's doses; say "
          "--column \"Gain=ROLE\"");
  CHECK(dataset_of(text, with_rule("Gain=ignore")).signals == Names{"ERK", "AKT"});
  CHECK(dataset_of(text, with_rule("gain=signal")).signals == Names{"Gain", "ERK", "AKT"});
  CHECK(dataset_of(text, with_rule("3=inhibitor")).treatments[0] ==
        Treatment{"Gain", TreatmentKind::inhibitor});
  CHECK(dataset_of(text, {.facts = {.sheet = {.first_signal = "Gain"}}}).signals.size() == 3);
  refused(text, "no column \"Gian\" among Gain", with_rule("Gian=ignore"));
  refused(text, "the roles are", with_rule("Gain=colour"));

  const std::string strains =
      "Genotype,treatment,ERK\nWT,none,1.1\nWT,EGF,5.2\nKO,none,1.3\nKO,EGF,1.4\n";
  refused(strains, "--column \"Genotype=ROLE\"");
  ReadOptions knockout = with_rule("Genotype=cell-line");
  knockout.cell_line = "KO";
  CHECK(dataset_of(strains, knockout).measured_values(0) == Numbers{1.3, 1.4});

  const std::string two = "ligand,drug,dose,ERK\nEGF,PLX,2,1.5\nTNF,PLX,4,2.5\n";
  refused(two, "--column \"dose=drug dose\"");
  CHECK(dataset_of(two, with_rule("dose=drug dose")).experiments[1].doses == Numbers{0, 1, 4});
  refused("EGF,ERK\n0,1.1\n0.7,2.3\n3,4.1\n", "--column \"EGF=ROLE\"");
  refused("treatment,time,ERK\nnone,0,1.1\nEGF,5,5.2\n,9,4.4\n", "merged cells");
  refused("EGF,time,A,B\n0,0,0,1.1\n1,5,0.9,2.3\n1,9,0.9,3.7\n", "--column \"A=ROLE\"");
  refused("treatment,A,IL-6 (pg/ml)\nnone,1.1,0\nLPS,2.3,5\nLPS,3.7,5\n", "(pg/ml)=ROLE");
  CHECK(dataset_of("treatment,fileID,Animal ID,BID\nnone,33,7,1.5\nEGF,36,9,2.7\n").signals ==
        Names{"BID"});
  refused("A,B\n1.5,2.5\n3.5,4.1\n", "--column NAME=treatment");
  refused("treatment,A,B\nnone,\"1,646.4\",1.5\nEGF,\"2,100.5\",2.5\n", "thousands separators");
  refused("treatment,A\nnone,1.5\nEGF,2.5\nTotal,4\n", "line 4: the row \"Total\" is no sample");
  CHECK(dataset_of("A,EGF\n1.5,0\n2.7,1\n").signals == Names{"A"});
}

TEST_CASE("units are converted, and a conflict is an error") {
  const auto doses = [](const std::string& text) {
    Numbers found;
    for (const Experiment& e : dataset_of(text).experiments) found.push_back(e.doses[0]);
    return found;
  };
  CHECK(doses("drug,dose,unit,time,signal,value\nAi,10,nM,5,A,9\nAi,10,uM,5,A,1\n") ==
        Numbers{0.01, 10});
  CHECK(doses("ligand,dose,time,signal,value,unit\nEGF,10,5,A,9,pg/ml\n") == Numbers{10});
  CHECK(doses("treatment,A\nEGF 1 ug/ml,1.5\nEGF_10ng/mL,2.5\n") == Numbers{1000, 10});
  CHECK(dataset_of("time,unit,signal,value\n2,h,A,1\n5,min,A,2\n").times() == Numbers{5, 120});
  CHECK(dataset_of("Time (h),A\n2,1.5\n30 min,2.5\n").times() == Numbers{0.5, 2});
  CHECK(names_of(dataset_of("drug,A\nCompound 12,1.5\n5-FU 1 mM,2.5\n").treatments) ==
        Names{"Compound 12", "5-FU"});
  refused("treatment,A\nEGF 1 nM,1.5\nEGF 10 ng/ml,2.5\n", "line 3, column 1 (treatment): EGF has");
  refused("treatment,A\nEGF 1 nM,1.5\nEGF,2.5\n", "EGF has no dose here");
  refused("time,A\n2 h,1.5\n5,2.5\n", "the time has no unit");
  refused("time,signal,value,unit\n5,A,1,pg/ml\n9,A,1,ng/ml\n", "Values are not converted");
}

TEST_CASE("the files of a panel may not give times or doses in different units") {
  const Scratch scratch;
  const auto beside = [&](const std::string& headings, const std::string& cells) {
    return read_panel(std::vector{
                          scratch.write("a.csv", "Drug,Dose (nM),Time (h),A\nD,100,2,1.5\n"),
                          scratch.write("b.csv", "Drug," + headings + ",A\nD," + cells + ",2.5\n")})
        .dataset;
  };
  const Dataset same = beside("Dose (nmol/l),Hours", "0.1 uM,120 min");
  CHECK(same.times() == Numbers{2});
  CHECK(applied_doses(same, 0) == Numbers{100});
  CHECK(beside("Dose,Time", "100,2").times() == Numbers{2});
  check_refused([&] { beside("Dose (nM),Time (min)", "100,120"); }, "its times in min");
  check_refused([&] { beside("Dose (nM),Time", "100,2 h"); }, "a.csv in h");
  check_refused([&] { beside("Dose (uM),Time (h)", "0.1,2"); }, "its doses of D in uM");
  check_refused([&] { beside("Dose,Time (h)", "100 nM,2"); }, "a.csv in nM");
}

TEST_CASE("wide and long tables serve as designs and test sets") {
  const Dataset training = dataset_of(named);
  const Design design =
      parse_design("Treatment,Time,MEK,JNK\nEGF + MEKi 500 nM,1 h,7.5,3.3\n", "test.csv", training);
  CHECK(design.rows.at(0).doses == Numbers{1, 0.5});
  CHECK(design.rows[0].time == 60);
  CHECK((is_missing(design.rows[0].values[0]) && design.rows[0].values[1] == 7.5));
  const std::string prediction = format_prediction(design, Matrix(1, 2));
  CHECK(prediction == "Treatment,Time,DV:ERK,DV:MEK\nEGF + MEKi 500 nM,1 h,0,0\n");
  CHECK(dataset_of(prediction).experiments[0].doses == Numbers{1, 0.5});

  CHECK(
      parse_design("EGF,time,signal,value\n1,5,MEK,3\n", "test.csv", training).rows[0].values[1] ==
      3);
  CHECK(is_missing(
      parse_design("ID:type,DA:ALL,DV:ERK\nblank,5,3\n", "test.csv", training).rows[0].values[0]));
  CHECK(parse_design("DA.ALL,DV.p.ERK\n5,3\n", "test.csv", dataset_of("DA:ALL,DV:p-ERK\n5,1\n"))
            .rows[0]
            .values == Numbers{3});
  check_refused([&] { parse_design("ERK,time\n1,5\n", "design.csv", training); }, "write ERKi");
}

TEST_CASE("measurements are told from networks") {
  for (const std::string& text :
       Names{twin, named, "EGF,MEKi,A,B\n0,0,1.1,2.1\n1,0,3.2,4.2\n0,1,5.3,6.3\n1,1,7.4,8.4\n"}) {
    CHECK(holds_measurements(text, "x.csv"));
  }
  for (const char* text :
       {"A,B\n0,1\n0,0\n", "ligand,ERK\nERK,AKT\n", "ENTITYA,TYPEA,ENTITYB\nA,protein,B\n"}) {
    CHECK_FALSE(holds_measurements(text, "x.csv"));
  }
}
