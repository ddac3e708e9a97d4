#include "evaluate/differences.hpp"

#include <algorithm>
#include <string>

#include "base/random.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::evaluate;

namespace {

Profile profile_of(const std::vector<double>& sizes, double error) {
  Profile profile;
  for (const double size : sizes) profile.lines.push_back({.size = size, .error = error});
  return profile;
}

}  // namespace

TEST_CASE("false discovery rates are those of R's p.adjust") {
  const std::vector<double> q = false_discovery_rates(std::vector{0.04, missing, 0.001, 0.03, 0.5});
  CHECK(q[0] == Approx(0.16 / 3));
  CHECK(is_missing(q[1]));
  CHECK(q[2] == Approx(0.004));
  CHECK(q[3] == Approx(0.16 / 3));
  CHECK(q[4] == Approx(0.5));
}

TEST_CASE("lines that depart are found, also where the errors understate how lines vary") {
  const double spread = GENERATE(0.1, 0.15);
  Random random(1);
  std::vector<Profile> profiles;
  for (int i = 0; i < 200; ++i) {
    std::vector<double> sizes(8);
    for (double& size : sizes) size = spread * random.normal();
    for (std::size_t l = 3; i < 10 && l < 6; ++l) sizes[l] -= 10 * spread;
    profiles.emplace_back(profile_of(sizes, 0.1)).cause = i < 10 ? "changed" : "same";
  }
  test_lines(profiles);
  for (std::size_t i = 0; i < 10; ++i) {
    CHECK(profiles[i].cause == "changed");
    CHECK(profiles[i].line_q[3] < 0.1);
  }
  CHECK(std::ranges::count_if(profiles, [](const Profile& one) { return one.q <= 0.1; }) <= 12);
}

TEST_CASE("groups are compared as by R's t.test with equal variances") {
  const std::vector profiles{profile_of({1, 2, 3, 5, 7, missing}, 0.01)};
  const std::vector<Contrast> contrasts{{.in_group = {0, 1, 2}, .in_other = {3, 4, 5}}};
  const GroupDifference found = test_groups(profiles, contrasts).at(0);
  CHECK(found.in_group - found.in_other == Approx(-4));
  // The standard error is sqrt(4/3 * 5/6), and t(3) has its 97.5% point at 3.182446.
  CHECK(found.upper == Approx(-4 + 3.182446 * 1.054093));
  CHECK(found.q == Approx(0.0321).margin(0.0002));
}
