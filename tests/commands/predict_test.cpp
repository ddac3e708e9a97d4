#include <cmath>

#include "base/statistics.hpp"
#include "data/midas.hpp"
#include "data/table.hpp"
#include "data/text.hpp"
#include "seldom/cascade.hpp"
#include "seldom/training.hpp"
#include "store/seldom.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/reference.hpp"

using namespace sigweave;
using testing::Scratch;
using testing::Words;

namespace {

/// A run on the cascade.
struct Trained : Scratch {
  Trained() {
    write("data.csv", data::format_midas(testing::Cascade().training()));
    succeed({"seldom", "data.csv", "--members", "4", "--out", "run.h5"});
  }

  /// The `DV:` cells of a prediction.
  std::vector<double> predict(Words arguments, int ranks = 0) const {
    arguments.insert(arguments.begin(), {"predict", "run.h5"});
    return values_of(succeed(arguments, ranks).out);
  }

  static std::vector<double> values_of(const std::string& midas) {
    const data::Table table = data::parse_table(midas, "prediction");
    std::vector<double> values;
    for (const data::Row& row : table.rows) {
      for (std::size_t c = 0; c < row.cells.size(); ++c) {
        if (table.header.cells[c].starts_with("DV:"))
          values.push_back(table.number_or_missing(row, c));
      }
    }
    return values;
  }
};

double distance(std::span<const double> a, std::span<const double> b) {
  REQUIRE(a.size() == b.size());
  std::vector<double> squares(a.size());
  std::ranges::transform(a, b, squares.begin(), [](double x, double y) { return square(x - y); });
  return std::sqrt(mean(squares));
}

}  // namespace

TEST_CASE_METHOD(Trained, "the saved file gives back its members and its training errors") {
  const store::Result result = store::open_result(path() / "run.h5");
  const seldom::Ensemble stored = store::read_ensemble(result);
  const seldom::Ensemble fresh = train_ensemble(seldom::Training(stored.data, {}), 4);
  CHECK(stored.frame == fresh.frame);
  CHECK(stored.members == fresh.members);

  const std::vector<double> measured = values_of(read("data.csv"));
  CHECK(distance(predict({"data.csv", "--raw"}), measured) ==
        Approx(result.root.open("seldom").get<double>("training_rmse")).epsilon(1e-4));
  CHECK(distance(predict({"data.csv", "--member", "2"}), measured) ==
        Approx(stored.members[2].rmse).epsilon(1e-4));
}

TEST_CASE_METHOD(Trained, "a row's prediction depends on that row alone") {
  write("all.csv", "TR:L,TR:Ai,TR:Bi,DA:ALL\n1,0,1,5\n0,1,0,30\n0.3,0,0,2\n1,0,1,1\n");
  write("one.csv", "TR:Bi,TR:L,DA:ALL,DV:A,DV:B,DV:C\n1,1,5,9,9,9\n");
  const std::vector<double> all = predict({"all.csv"});
  CHECK(distance(predict({"one.csv"}), std::span(all).first(3)) < 2e-5);
  CHECK(distance(predict({"--condition", "L=1,Bi", "--times", "5"}), std::span(all).first(3)) <
        2e-5);
  CHECK(predict({"all.csv"}, 3) == all);
}

TEST_CASE_METHOD(Trained, "time-zero values in a design are used only on request") {
  write("design.csv", "TR:L,DA:ALL,DV:A,DV:B,DV:C\n1,0,0.8,0.5,0.4\n");
  CHECK(predict({"design.csv", "--raw"})[0] == Approx(0.3).margin(0.02));
  CHECK(predict({"design.csv", "--raw", "--use-initial"})[0] == Approx(0.8));
}

TEST_CASE_METHOD(Trained, "a start follows the data's rule for baselines, and is never clamped") {
  write("design.csv", "TR:L,TR:Ai,DA:ALL,DV:A,DV:B,DV:C\n0,0,0,5,0.5,0.4\n1,1,1e-9,,,\n");
  const testing::Outcome outcome = succeed({"predict", "run.h5", "design.csv", "--use-initial"});
  CHECK(values_of(outcome.out)[3] == Approx(5));
  CHECK(outcome.mentions("A starts at 5, outside") == 1);
  write("design.csv", "TR:L,TR:Ai,DA:ALL,DV:A\n1,0,0,0.5\n0,1,0,0.5\n0.4,0,2,\n");
  CHECK(run({"predict", "run.h5", "design.csv", "--use-initial"})
            .mentions("no time zero for L=0.4") == 1);
}

TEST_CASE_METHOD(Trained, "effects are each row against its control, with labels") {
  const Words request{"--condition", "control", "--condition", "L=1",
                      "--condition", "L=1,Bi",  "--times",     "32"};
  Words with_effects = request;
  with_effects.insert(with_effects.end(), {"--effects", "effects.csv"});
  const std::vector<double> levels = predict(with_effects);
  const data::Table table = data::read_table(path() / "effects.csv");
  REQUIRE(table.rows.size() == 6);
  for (std::size_t r = 0; r < 6; ++r) {
    const data::Row& row = table.rows[r];
    const double change = table.number(row, table.column("change"));
    CHECK(change == Approx(levels[r + 3] - levels[r]).margin(1e-5));
    CHECK(table.number(row, table.column("lower_95")) <= change);
    CHECK(row.cells[table.column("control")] == (r < 3 ? "control" : "L=1"));
    CHECK(row.cells[table.column("condition")] == (r < 3 ? "L=1" : "L=1 + Bi"));
    CHECK(row.cells[table.column("extrapolated")] == (r < 3 ? "no" : "new drug"));
  }
  CHECK(table.number(table.rows[0], table.column("lower_95")) > 0.4);  // L raises A by 0.65
}

TEST_CASE("a run names its outliers, and says whether it beats the baselines") {
  const Scratch scratch;
  data::Dataset data = testing::Cascade().training();
  data.experiments[2].samples[4].values[1] = 70;
  scratch.write("data.csv", data::format_midas(data));
  const std::string outlier = "B = 70 at time 8 under L=1";
  CHECK(scratch.succeed({"inspect", "data.csv"}).out.contains(outlier));
  const testing::Outcome outcome =
      scratch.succeed({"seldom", "data.csv", "--members", "20", "--out", "run.h5"});
  INFO(outcome);
  CHECK(outcome.mentions(outlier) == 1);
  CHECK(outcome.mentions("left-out experiments: beats the best simple baseline") == 1);
  const data::Table table =
      data::parse_table(scratch.succeed({"treatments", "run.h5"}).out, "treatments");
  CHECK(table.number(table.rows[0], table.column("half_dose")) == Approx(0.3).margin(0.15));
  CHECK(outcome.mentions("scale: linear") == 1);
  CHECK(scratch
            .run({"seldom", "data.csv", "--members", "21", "--out", "run.h5", "--resume",
                  "--recipe", "prices.edge=4"})
            .mentions("recipe.prices.edge is '4', not '3'") == 1);
}

TEST_CASE_METHOD(Trained, "a schedule follows the constant treatment until it changes") {
  write("pulse.csv", "time,L\n0,1\n8,0\n");
  const std::vector<double> pulse =
      predict({"--schedule", "pulse.csv", "--times", "4,8,32", "--bands", "bands.csv"});
  const std::vector<double> held = predict({"--condition", "L=1", "--times", "4,8,32"});
  CHECK(distance(std::span(pulse).first(6), std::span(held).first(6)) < 2e-5);
  CHECK(held[6] == Approx(0.95).margin(0.03));
  CHECK(pulse[6] == Approx(0.3).margin(0.03));

  write("repeated.csv", "time,L\n0,1\n2,1\n8,0\n");
  CHECK(predict({"--schedule", "repeated.csv", "--times", "4,8,32"}) == pulse);

  const data::Table bands = data::read_table(path() / "bands.csv");
  REQUIRE(bands.rows.size() == 9);
  CHECK(bands.number(bands.rows[6], bands.column("estimate")) == pulse[6]);
  CHECK(bands.number(bands.rows[6], bands.column("upper_95")) > pulse[6]);
}

TEST_CASE_METHOD(Trained, "predict flags extrapolation and refuses what it cannot model") {
  CHECK(succeed({"predict", "run.h5", "--condition", "L=3", "--times", "99"})
            .mentions("outside the training range") == 2);
  write("drug.csv", "TR:L,TR:PLX:Inhibitors,DA:ALL\n1,1,5\n");
  const auto refused = [&](Words arguments, const std::string& cause) {
    arguments.insert(arguments.begin(), {"predict", "run.h5"});
    const testing::Outcome outcome = run(arguments);
    INFO(outcome);
    CHECK(outcome.status == 2);
    CHECK(outcome.mentions(cause) > 0);
  };
  refused({"drug.csv"}, "--target");
  refused({"drug.csv", "--target", "PLX=Z"}, "not a signal");
  refused({"--bands", "run.h5", "--overwrite"}, "which this command reads");
  refused({"--condition", "L", "--target", "PLX=B"}, "the run's are L, Ai");
  CHECK(distance(predict({"--condition", "L=3,Ai=2"}), predict({"--condition", "L=1,Ai"})) == 0);
  refused({"--condition", "L"}, "L at the doses 0.4, 1");
  refused({"--member", "4"}, "no member 4");
  refused({"--out", "same.csv", "--bands", "same.csv"}, "two outputs");
  CHECK(predict({"drug.csv", "--target", "PLX=B"}) ==
        predict({"--condition", "L=1,Bi", "--times", "5"}));
}

TEST_CASE("a shared baseline counts once, in the stored error and in score") {
  const Scratch scratch;
  scratch.write("data.csv",
                "TR:L,DA:ALL,DV:A\n0,0,0.1\n0,0,0.3\n0.5,5,0.4\n0.5,9,0.7\n1,5,0.9\n1,9,0.6\n");
  scratch.succeed({"seldom", "data.csv", "--members", "2", "--out", "run.h5"});
  scratch.succeed({"predict", "run.h5", "data.csv", "--raw", "--out", "fit.csv"});
  const double error = distance(Trained::values_of(scratch.read("fit.csv")),
                                Trained::values_of(scratch.read("data.csv")));
  const store::Result result = store::open_result(scratch / "run.h5");
  CHECK(result.root.open("seldom").get<double>("training_rmse") == Approx(error).epsilon(1e-4));
  const data::Table scores =
      data::parse_table(scratch.succeed({"score", "fit.csv", "data.csv"}).out, "score");
  const auto row =
      std::ranges::find_if(scores.rows, [](const data::Row& r) { return r.cells[0] == "rmse"; });
  REQUIRE(row != scores.rows.end());
  CHECK(scores.number(*row, 1) == Approx(error).epsilon(1e-4));
}

TEST_CASE("every reference MIDAS file trains and predicts", "[reference]") {
  const Scratch scratch;
  std::size_t files = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(testing::reference_file("reference/midas"))) {
    if (entry.path().extension() != ".csv") continue;
    const std::string name = entry.path().filename();
    INFO(name);
    Words words{"seldom", entry.path(), "--members", "2", "--out", "run.h5", "--overwrite"};
    if (name.ends_with("Exp1.csv") || name.starts_with("MD-EGFR"))
      words.insert(words.end(), {"--cell-line", "HepG2"});
    if (name.starts_with("MD-LGA")) {
      words.insert(words.end(), {"--target", "P38i=p38 (36)", "--target", "MEK12i=MEK12 (40)",
                                 "--target", "EGFRi-Gefin=none"});
    }
    scratch.succeed(words);
    scratch.succeed({"network", "run.h5"});
    for (const double value : Trained::values_of(scratch.succeed({"predict", "run.h5"}).out))
      REQUIRE(std::isfinite(value));
    ++files;
  }
  CHECK(files == 12);
}

TEST_CASE("a result of format 1 keeps its raw predictions, and gets a blend") {
  const Scratch scratch;
  const std::filesystem::path source = SIGWEAVE_SOURCE_DIR;
  std::filesystem::copy(source / "tests/store/release-0.2.0.h5.gz", scratch / "run.h5.gz");
  REQUIRE(testing::Process({"gunzip", "run.h5.gz"}, scratch.path()).wait().status == 0);
  const Words request{"predict",     "run.h5",     "--condition", "L1,P6i",
                      "--condition", "L2,P1i=0.5", "--times",     "10"};
  Words raw = request;
  raw.emplace_back("--raw");
  // As release 0.2.0 printed them.
  const std::vector<double> released{44.21042994, 39.21205583, 539.2016035, 183.0918645,
                                     20.41912855, 80.42475667, 41.82860108, 195.0120330,
                                     107.6547350, 60.83395326, 137.0707112, 20.10985625,
                                     24.73382893, 187.8702407, 88.96224420, 26.18945772};
  CHECK(distance(Trained::values_of(scratch.succeed(raw).out), released) < 1e-3);
  const std::vector<double> blended = Trained::values_of(scratch.succeed(request, 2).out);
  CHECK(distance(blended, released) > 0.1);
  for (std::size_t i = 0; i < released.size(); ++i)
    CHECK(blended[i] == Approx(released[i]).epsilon(0.3));
}
