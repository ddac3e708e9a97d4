#include <cmath>

#include "helpers.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::testing;

namespace {

/// EGF raises the first signal, which the two others follow.
data::Dataset followers(std::vector<std::string> signals) {
  return measured({.treatments = {{"EGF"}}, .signals = std::move(signals)}, {{0}, {0.3}, {1}},
                  {0, 3, 10, 30}, [](const std::vector<double>& doses, double time) {
                    const double first = doses[0] * -std::expm1(-time / 4);
                    const double later = first * -std::expm1(-time / 6);
                    return std::vector{1 + 5 * first, 1 + 5 * later, 1 + 4 * later};
                  });
}

double frequency(const data::Dataset& data, const seldom::Settings& settings, std::size_t source,
                 std::size_t target) {
  return edge_of(infer_network(train(data, settings)), data.signals[source], data.signals[target])
      .frequency;
}

}  // namespace

TEST_CASE("sites of one protein regulate each other only if the prior says so") {
  CHECK(frequency(followers({"AKT_pT308", "GSK3_pS9", "S6"}), {}, 0, 1) > 0);
  const data::Dataset sites = followers({"AKT_pT308", "AKT_pS473", "S6"});
  CHECK(edge_of(infer_network(train(sites)), "AKT_pT308", "AKT_pS473").score == 0);
  CHECK(frequency(sites, {.prior = {.edges = {{"AKT_pT308", "AKT_pS473"}}}}, 0, 1) > 0.5);
}

TEST_CASE("a phenotype regulates nothing") {
  data::Dataset data = followers({"growth", "A", "B"});
  data.sites = data.signal_sites();
  data.sites[0].is_phenotype = true;
  const data::Network network = infer_network(train(data));
  CHECK(std::ranges::count(network.edges, "growth", &data::Edge::source) == 0);
  CHECK(edge_of(network, "EGF", "growth").frequency > 0.5);
}

TEST_CASE("a prior's edge is cheaper only with the prior's sign") {
  const data::Dataset data = followers({"A", "B", "C"});
  const auto with_sign = [&](int sign) {
    return frequency(data, {.prior = {.edges = {{.source = "C", .target = "B", .sign = sign}}}}, 2,
                     1);
  };
  CHECK(with_sign(1) > with_sign(-1));
}
