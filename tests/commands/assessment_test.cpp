#include <algorithm>
#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

#include "base/statistics.hpp"
#include "data/table.hpp"
#include "data/text.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/reference.hpp"

using namespace sigweave;
using namespace sigweave::testing;

namespace {

const std::filesystem::path configs = SIGWEAVE_SOURCE_DIR "/configs";

// The number under `column`, in the first row that starts with `labels`.
double figure(const std::string& text, const Words& labels, const std::string& column = "value") {
  const data::Table table = data::parse_table(text, "output");
  for (const data::Row& row : table.rows) {
    if (std::equal(labels.begin(), labels.end(), row.cells.begin())) {
      return table.number(row, table.column(column));
    }
  }
  FAIL("no row " << data::join(labels) << " in\n" << text);
  return missing;
}

// A small network's data, with ensembles of eight members and of one.
const Scratch& trained() {
  static const Scratch scratch;
  if (!exists(scratch / "one.h5")) {
    scratch.succeed(
        {"simulate", "--proteins=6", "--inhibitors=3", "--test-inhibitors=2", "--out=."});
    scratch.succeed({"seldom", "training.csv", "--members=8", "--out=run.h5"});
    scratch.succeed({"seldom", "training.csv", "--members=1", "--seed=2", "--out=one.h5"});
  }
  return scratch;
}

void simulate_case(const Scratch& scratch, const std::string& model, const std::string& name,
                   const Words& more = {}) {
  scratch.succeed(Words{"simulate", "--model", configs / model, "--config",
                        configs / model / (name + ".ini"), "--out", name} +
                  more);
}

}  // namespace

TEST_CASE("a result file scores as the files written from it do") {
  const Scratch& s = trained();
  s.succeed({"predict", "run.h5", "design.csv", "--out=prediction.csv"});
  s.succeed({"network", "run.h5", "--out=edges.tsv"});
  const std::string direct = s.succeed({"score", "run.h5", "test.csv", "--log2"}).out;
  const std::string by_file =
      s.succeed({"score", "prediction.csv", "test.csv", "--log2", "--training=training.csv"}).out;
  for (const char* measure :
       {"rmse", "plain_mean_rmse", "control_rmse", "additive_rmse", "readings"}) {
    CHECK(figure(direct, {measure}) == Approx(figure(by_file, {measure})).epsilon(1e-4));
  }
  CHECK(figure(direct, {"coverage"}) > 0.7);
  CHECK(
      figure(s.succeed({"score", "run.h5", "truth.sif"}).out, {"aupr"}) ==
      figure(s.succeed({"score", "edges.tsv", "truth.sif", "--details=curves.tsv"}).out, {"aupr"}));
  CHECK(s.read("curves.tsv").starts_with("threshold\trecall"));

  CHECK(s.run({"score", "prediction.csv", "training.csv", "--details=x", "--out=x"}).status == 2);
  s.write("other.sif", "A 1 B\n");
  CHECK(s.run({"score", "edges.tsv", "other.sif"}).mentions("no node in common") == 1);
}

TEST_CASE("every baseline beats chance on a simulated network") {
  const std::string method =
      GENERATE("clr", "aracne", "mrnet", "mrnetb", "tdaracne", "mider", "correlation");
  trained().succeed({"baseline", "training.csv", "--method", method, "--out", method + ".tsv"});
  CHECK(figure(trained().succeed({"score", method + ".tsv", "truth.sif", "--undirected"}).out,
               {"auroc"}) > 0.55);
}

TEST_CASE("validation equals training without an inhibitor and scoring it, on any ranks") {
  const Scratch& s = trained();
  const Words validate{"validate", "training.csv", "--members=3"};
  const std::string table = s.succeed(validate).out;
  CHECK(s.succeed(validate, 2).out == table);

  // The last inhibitor's rows are the last of the file.
  const Words lines = data::split(s.read("training.csv"), "\n");
  const std::string drug = data::split(data::split(lines[0], ",")[5], ":")[1];
  s.write("held.csv",
          lines[0] + '\n' + data::join(std::span(lines).last((lines.size() - 1) / 4), "\n"));
  s.succeed(
      {"seldom", "training.csv", "--exclude-treatment", drug, "--members=3", "--out=fold.h5"});
  const std::string scores = s.succeed({"score", "fold.h5", "held.csv", "--log2"}).out;
  for (const char* measure : {"rmse", "plain_mean_rmse", "coverage"}) {
    CHECK(figure(table, {drug, "all"}, measure) == Approx(figure(scores, {measure})));
  }
}

TEST_CASE("validation leaves out doses or combinations, and rates against the best baseline") {
  const Scratch s;
  s.succeed({"simulate", "--proteins=4", "--ligands=1", "--ligand-combinations=1", "--inhibitors=1",
             "--test-inhibitors=0", "--feedbacks=0", "--doses=5", "--times=0,20", "--out=."});
  const Words validate{"validate", "training.csv", "--members=2"};
  const Outcome doses = s.succeed(validate + Words{"--leave-out=doses"});
  CHECK(doses.mentions("2 refits of 2 members will predict 6 left-out experiments") == 1);
  const auto pooled = [&](const char* name) { return figure(doses.out, {"all", "all"}, name); };
  CHECK(pooled("readings") == 6 * 2 * 2 * 4);
  CHECK(pooled("additive_rmse") < std::min(pooled("plain_mean_rmse"), pooled("control_rmse")));
  CHECK(pooled("ratio_to_best") == Approx(pooled("rmse") / pooled("additive_rmse")));

  CHECK(s.succeed(validate + Words{"--leave-out=combinations", "--folds=3"})
            .mentions("3 refits of 2 members will predict 5 left-out experiments") == 1);
  CHECK(s.run(validate + Words{"--leave-out=pairs"}).mentions("with several inhibitors") == 1);
  CHECK(s.run(validate + Words{"--folds=3"}).mentions("--folds is for") == 1);
}

TEST_CASE("a screen's effects are those that predict gives") {
  const Scratch& s = trained();
  const Words screen{"screen",     "one.h5",     "--lower=P1,P2", "--raise=P3", "--condition=L1,L2",
                     "--times=40", "--delay=10", "--no-drugs"};
  const std::string table = s.succeed(screen).out;
  CHECK(s.succeed(screen, 2).out == table);

  // The pair in sequence that does the most, in either direction.
  Words pair;
  double largest = 0;
  const data::Table rows = data::parse_table(table, "screen");
  for (const data::Row& row : rows.rows) {
    const double size = std::abs(rows.number(row, rows.column("effect")));
    if (row.cells[0].empty() || row.cells[2] != "10" || size <= largest) continue;
    pair = {row.cells[0], row.cells[1], "10"};
    largest = size;
  }
  REQUIRE(largest > 0.01);

  const auto level = [&](const std::string& first, const std::string& second) {
    s.write("schedule.csv",
            "time,L1,L2,a,b\n0,1,1," + first + ",0\n10,1,1," + first + "," + second + "\n");
    const std::string row =
        s.succeed({"predict", "one.h5", "--raw", "--schedule=schedule.csv", "--times=40",
                   "--target=a=" + pair[0], "--target=b=" + pair[1]})
            .out;
    return std::log2(figure(row, {}, "DV:P3") / figure(row, {}, "DV:P1") /
                     figure(row, {}, "DV:P2")) /
           3;
  };
  const double both = level("1", "1") - level("0", "0");

  CHECK(figure(table, pair, "effect") == Approx(both).margin(1e-3));
  CHECK(figure(table, pair, "excess") ==
        Approx(level("1", "1") - level("1", "0") - level("0", "1") + level("0", "0")).margin(1e-3));
  CHECK(s.run({"screen", "one.h5", "--lower=P9"}).status == 2);
  CHECK(s.run({"screen", "one.h5"}).status == 2);
}

TEST_CASE("a screen takes drugs by name, at their doses") {
  const Scratch& s = trained();
  const Words asked{"--condition=L1", "--times=40", "--target=dual=P1,P2"};
  const auto screen = [&](const Words& more) {
    Words words{"screen", "run.h5", "--lower=P3"};
    for (const Words& some : {asked, more}) words.append_range(some);
    return words;
  };
  const data::Table usual = data::parse_table(s.succeed(screen({"--no-pairs"})).out, "screen");
  Words names;
  for (const data::Row& row : usual.rows) names.push_back(row.cells[0]);
  CHECK(std::ranges::count(names, "dual") == 1);
  const auto drug = std::ranges::find_if(names, [](auto& name) { return name.ends_with('i'); });
  REQUIRE(drug != names.end());

  const Words chosen = screen({"--candidate=" + *drug + "=0.5", "--best=1"});
  const std::string table = s.succeed(chosen).out;
  CHECK(s.succeed(screen({}), 2).out == s.succeed(screen({})).out);
  CHECK(figure(table, {*drug}, "first_dose") == 0.5);
  CHECK(figure(table, {*drug}, "chance") == 1);
  const std::string listed = s.succeed(screen({"--candidate=" + *drug + "=0.5,dual"})).out;
  CHECK(figure(listed, {*drug, ""}, "first_dose") == 0.5);
  CHECK(figure(listed, {"dual", ""}, "first_dose") == 1);
  s.succeed({"predict", "run.h5", "--condition=L1," + *drug + "=0.5", "--times=40",
             "--effects=effects.csv", "--overwrite"});
  const data::Table effects = data::parse_table(s.read("effects.csv"), "effects");
  const data::Row& third = effects.rows.at(2);
  REQUIRE(third.cells[effects.column("signal")] == "P3");
  CHECK(figure(table, {*drug}, "change_P3") ==
        Approx(effects.number(third, effects.column("change"))).margin(1e-5));
  for (const char* wrong :
       {"--candidate=P9", "--candidate=P1=0", "--candidate=L1", "--drug-dose=-1"})
    CHECK(s.run(screen({wrong})).status == 2);
}

TEST_CASE("a suggested batch is a design that can be run") {
  const Scratch& s = trained();
  const std::string ranking =
      s.succeed({"suggest", "run.h5", "--batch=2", "--batch-design=next.csv"}).out;
  CHECK(s.succeed({"suggest", "run.h5", "--batch=2"}, 2).out == ranking);
  CHECK(data::split(ranking, "\n").size() == 1 + 3 * 3);
  CHECK(figure(ranking, {}, "information") > 0);
  CHECK(s.succeed({"simulate", "--proteins=6", "--inhibitors=3", "--design=next.csv", "--out=next"})
            .mentions("2 training experiments") == 1);
  CHECK(s.run({"suggest", "one.h5"}).status == 2);
}

TEST_CASE("the leaders of a long ranking have the figures that they get when asked for alone") {
  const Scratch scratch;
  scratch.succeed({"simulate", "--proteins=14", "--feedbacks=4", "--pre-incubation=30", "--out=."});
  scratch.succeed({"seldom", "training.csv", "--pre-incubation=30", "--members=3", "--out=run.h5"});
  const auto table = [&](const Words& arguments) {
    return data::parse_table(scratch.succeed(arguments).out, "ranking");
  };
  const auto first = [](const data::Table& ranking, const std::string& column) {
    return ranking.number(ranking.rows.front(), ranking.column(column));
  };
  const data::Table suggested = table({"suggest", "run.h5", "--pairs"});
  REQUIRE(suggested.rows.size() > 64);
  CHECK(first(suggested, "information") ==
        Approx(first(table({"suggest", "run.h5", "--condition", suggested.rows[0].cells[0]}),
                     "information"))
            .margin(1e-3));

  const data::Table hits = table({"screen", "run.h5", "--lower=P1,P2,P3,P4"});
  const Words& best = hits.rows[0].cells;
  REQUIRE(!best[1].empty());
  CHECK(first(hits, "effect") == Approx(first(table({"screen", "run.h5", "--lower=P1,P2,P3,P4",
                                                     "--candidate", best[0] + "," + best[1]}),
                                              "effect"))
                                     .margin(2e-4));
}

TEST_CASE("a posterior suggests knock-downs too") {
  const Scratch& s = trained();
  s.succeed({"pbtn", "training.csv", "--generations=200", "--out=posterior.h5"});
  const std::string ranking = s.succeed({"suggest", "posterior.h5", "--batch=2", "--pairs"}).out;
  CHECK(data::split(ranking, "\n").size() == 1 + 3 * (3 + 15));
  CHECK(figure(ranking, {}, "information") > 0);
  CHECK(s.succeed({"suggest", "posterior.h5", "--batch=2", "--pairs"}, 2).out == ranking);
}

TEST_CASE("the analysis of members agrees with score, and a run with itself") {
  const Scratch& s = trained();
  s.succeed({"members", "run.h5", "--test=test.csv", "--truth=truth.sif", "--resamples=5",
             "--out=analysis"});
  s.succeed({"predict", "run.h5", "design.csv", "--member=3", "--out=member.csv"});
  CHECK(figure(s.read("analysis/members.tsv"), {"3"}, "rmse") ==
        Approx(figure(s.succeed({"score", "member.csv", "test.csv"}).out, {"rmse"})).epsilon(1e-4));
  CHECK(figure(s.read("analysis/summary.tsv"), {"ensemble_aupr"}) ==
        figure(s.succeed({"score", "run.h5", "truth.sif"}).out, {"aupr"}));
  CHECK(figure(s.read("analysis/sizes.tsv"), {"8"}, "rmse") ==
        Approx(figure(s.read("analysis/summary.tsv"), {"ensemble_median_rmse"})).epsilon(0.25));

  const Outcome same = s.succeed({"compare", "run.h5", "./run.h5"});
  CHECK(same.out.contains("\tshared\t"));
  CHECK(same.mentions("0 that differ, 0 unclear") == 1);
}

TEST_CASE("a fault in a model's tables is named with its place") {
  const Scratch s;
  s.write("species.tsv", "species\tinitial\nA\t1\nB\t0\n");
  s.write("reactions.tsv", "reactants\tproducts\tforward\nA\tB\t0.1\nB\tA + C\t1\n");
  const Outcome outcome = s.run({"simulate", "--model=.", "--condition=control", "--out=out"});
  CHECK(outcome.status == 2);
  CHECK(outcome.mentions("line 3") == 1);
  CHECK(outcome.mentions("A + C") == 1);
  CHECK_FALSE(exists(s / "out"));
}

TEST_CASE("the configs reproduce the SELDOM authors' data", "[reference]") {
  const std::filesystem::path folder = reference_file("data");
  const Scratch s;
  simulate_case(s, "mapk", "MAPKp");
  simulate_case(s, "ssp", "SSP", {"--additive-noise=0"});
  CHECK(figure(s.succeed({"score", "MAPKp/training.csv", folder / "mapk/MD-MAPKp.csv"}).out,
               {"rmse"}) < 4e-6);
  CHECK(figure(s.succeed({"score", "SSP/training.csv", folder / "ssp/MD-SSP.csv"}).out, {"rmse"}) ==
        Approx(0.0275).margin(1e-4));
}

TEST_CASE("the challenge's scores match the published entries'", "[reference]") {
  const std::filesystem::path folder = reference_file("data/hpn-dream");
  const std::string table = Scratch().succeed({"score", folder / "submissions", folder}).out;
  CHECK(figure(table, {"1A", "BT20"}, "entry") == 0.807022);
  CHECK(figure(table, {"1A", "BT549"}, "entry") == 0.760860);
  CHECK(figure(table, {"1B", "insilico", "auroc"}, "entry") == 0.805821);
  CHECK(figure(table, {"1B", "insilico", "aupr"}, "entry") == 0.542582);
  CHECK(figure(table, {"2A", "BT20"}, "entry") == 0.349526);
  CHECK(figure(table, {"2A", "BT549"}, "entry") == 0.419289);
  CHECK(figure(table, {"2A", "BT20"}, "plain_mean") == 0.340747);
  CHECK(figure(table, {"2A", "BT549"}, "plain_mean") == 0.413489);
  CHECK(figure(table, {"2B"}, "entry") == 0.252201);
}

TEST_CASE("a submission has the challenge's columns, and every term of its scores", "[reference]") {
  const std::filesystem::path folder = reference_file("data/hpn-dream");
  const Scratch s;
  for (const std::string name : {"insilico", "BT549"}) {
    s.succeed({"seldom",
               folder / "train" / ("MD_" + name + (name == "BT549" ? "_main.csv" : ".csv")),
               "--config", configs / "hpn-dream" / (name + ".ini"), "--members=1", "--out",
               name + ".h5"});
    s.succeed({"submit", name + ".h5", "--out=entry"});
  }
  const auto header = [](const std::filesystem::path& file) {
    return data::split(data::read_file(file), "\r\n")[0];
  };
  CHECK(header(s / "entry/sigweave-AB1-Prediction-Insilico.csv") ==
        header(folder / "submissions/CGR-AB1-Prediction-Insilico.csv"));
  CHECK(header(s / "entry/sigweave-BT549-TestInhib3-Prediction.csv") ==
        header(folder / "submissions/ALAK-BT549-TestInhib3-Prediction.csv"));
  const std::string table = s.succeed({"score", "entry", folder}).out;
  CHECK(figure(table, {"1A", "BT549"}, "terms") == 7);
  CHECK(figure(table, {"2A", "BT549"}, "terms") == 40);
  CHECK(figure(table, {"2B"}, "terms") >= 112);
}
