#include "evaluate/folds.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::evaluate;
using Names = std::vector<std::string>;
using Indices = std::vector<std::size_t>;

namespace {

// The doses are of EGF and three inhibitors.
data::Dataset design(const std::vector<std::vector<double>>& conditions) {
  data::Dataset data{.treatments = {{"EGF"}}, .signals = {"x"}};
  for (const char* drug : {"a", "b", "c"}) {
    data.treatments.push_back({drug, data::TreatmentKind::inhibitor, {"x"}});
  }
  for (const std::vector<double>& doses : conditions) data.experiments.push_back({doses});
  return data;
}

std::vector<Indices> held_out(const Folds& folds) {
  std::vector<Indices> each;
  for (const Fold& fold : folds.usable) {
    Indices& indices = each.emplace_back();
    for (std::size_t e = 0; e < fold.is_held_out.size(); ++e) {
      if (fold.is_held_out[e]) indices.push_back(e);
    }
  }
  return each;
}

const data::Dataset combined = design({{0, 0, 0, 0},
                                       {1, 0, 0, 0},
                                       {0, 1, 0, 0},
                                       {0, 0, 1, 0},
                                       {1, 1, 0, 0},
                                       {1, 0, 1, 0},
                                       {0, 1, 1, 0},
                                       {1, 1, 1, 0}});

}  // namespace

TEST_CASE("every combination is in one fold, and single treatments are in none") {
  const std::size_t count = GENERATE(1, 2, 3, 9);
  const std::vector<Indices> folds =
      held_out(folds_of(combined, LeaveOut::combinations, {}, count));
  CHECK(folds.size() == std::min<std::size_t>(count, 4));
  Indices all;
  for (const Indices& fold : folds) {
    CHECK(fold.size() <= (4 + count - 1) / count);
    all.append_range(fold);
  }
  std::ranges::sort(all);
  CHECK(all == Indices{4, 5, 6, 7});
}

TEST_CASE("pairs are left out at once, but for what would make a drug new") {
  CHECK(held_out(folds_of(combined, LeaveOut::pairs, {})) == std::vector<Indices>{{6, 7}});

  const data::Dataset data = design({{1, 1, 0, 0}, {1, 0, 1, 0}, {1, 1, 1, 0}, {1, 1, 0, 1}});
  const Folds folds = folds_of(data, LeaveOut::pairs, Names{"x"});
  CHECK(held_out(folds) == std::vector<Indices>{{2}});
  CHECK(folds.unusable == Names{"EGF + a + c"});
}

TEST_CASE("inner doses are left out in turn, so that their neighbours stay") {
  const data::Dataset series = design({{0, 100, 0, 0},
                                       {0, 0.01, 0, 0},
                                       {0, 0.1, 0, 0},
                                       {0, 1, 0, 0},
                                       {0, 10, 0, 0},
                                       {1, 10, 0, 0},
                                       {1, 0, 0, 0},
                                       {0, 0, 1, 0},
                                       {0, 0, 2, 0}});
  CHECK(held_out(folds_of(series, LeaveOut::doses, {})) == std::vector<Indices>{{2, 4, 5}, {3}});
  CHECK(held_out(folds_of(series, LeaveOut::doses, {}, 9)) ==
        std::vector<Indices>{{2}, {3}, {4, 5}});
  CHECK(folds_of(combined, LeaveOut::doses, {}).usable.empty());
}

TEST_CASE("a drug is left out if it has a target or an inhibiting site among the nodes") {
  data::Dataset data = design({{1, 0, 0, 0}, {1, 1, 0, 0}, {1, 0, 1, 0}, {1, 0, 0, 1}});
  std::swap(data.treatments[2].targets, data.treatments[2].inhibiting_sites);
  data.treatments[3].targets.clear();
  CHECK(held_out(folds_of(data, LeaveOut::inhibitor, data.signals)) ==
        std::vector<Indices>{{1}, {2}});
}
