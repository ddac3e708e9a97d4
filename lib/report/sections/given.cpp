#include "report/sections/given.hpp"

#include <fmt/core.h>

#include <array>
#include <map>
#include <utility>

#include "report/figures/network_picture.hpp"
#include "report/wording.hpp"
#include "seldom/given_edges.hpp"

namespace sigweave::report {
namespace {

using seldom::Standing;
using Edges = std::map<Standing, std::vector<data::Edge>>;

struct Kind {
  Standing standing;
  const char* name;
  const char* reason;
  std::string_view colour;
  bool dashed = false;
};

constexpr std::array kinds{
    Kind{Standing::contradicted, "contradicted",
         "the source moves, and nothing downstream follows with this sign", colour::vermilion},
    Kind{Standing::source_still, "never exercised", "no experiment moves the source", colour::ink,
         true},
    Kind{Standing::target_unread, "never exercised", "nothing downstream is measured", colour::ink,
         true},
    Kind{Standing::undecided, "undecided", "", "#AAAAAA"},
    Kind{Standing::supported, "supported", "", colour::blue}};

Judgement judge_given(Edges& edges, const RunFacts& run) {
  const std::vector<data::Edge>& contradicted = edges[Standing::contradicted];
  std::vector<data::Edge> idle = edges[Standing::source_still];
  idle.insert(idle.end(), edges[Standing::target_unread].begin(),
              edges[Standing::target_unread].end());
  const auto counted = [](const std::vector<data::Edge>& some) {
    return some.empty() ? "none" : fmt::format("{} ({})", some.size(), phrases_of(some, 3));
  };
  const std::size_t all = run.network.edges.size();
  const std::size_t supported = edges[Standing::supported].size();
  return {5 * contradicted.size() > all                  ? Verdict::poor
          : !contradicted.empty() || 2 * supported < all ? Verdict::fair
                                                         : Verdict::good,
          "Do the data bear out the given network?",
          fmt::format("They support {1} of its {0} edges, and leave {4} undecided. Contradicted: "
                      "{2}. Never exercised: {3}.",
                      all, supported, counted(contradicted), counted(idle),
                      edges[Standing::undecided].size()),
          contradicted.empty() ? "the data test few of the given edges"
                               : "the data contradict some of the given edges",
          run.plan_experiments(
              contradicted.empty()
                  ? "Stimulate, inhibit or measure more of the network."
                  : "Check the contradicted edges' signs and sources, or train with "
                    "--prior in place of --network, which lets the data overrule them.")};
}

}  // namespace

void add_given_network(MethodPart& part, const seldom::Ensemble& ensemble, const RunFacts& run) {
  Edges edges;
  for (auto& [edge, standing] :
       seldom::judge_given_edges(ensemble, run.known, run.network, run.threshold))
    edges[standing].push_back(std::move(edge));
  NetworkPicture picture{
      .name = "given-network",
      .caption =
          "The given edges. The data allow an undecided one, but other edges may do its work."};
  Rows rows{{"Source", "Effect", "Target", "Status", "Why"}};
  std::map<std::pair<std::string, std::string>, std::string> statuses;
  for (const Kind& kind : kinds) {
    picture.add(edges[kind.standing], kind.name, kind.colour, kind.dashed);
    for (const data::Edge& edge : edges[kind.standing]) {
      statuses[{edge.source, edge.target}] = kind.name;
      if (*kind.reason != '\0')
        rows.push_back({edge.source, verb_of(edge), edge.target, kind.name, kind.reason});
    }
  }
  part.terms.status = [statuses](const data::Edge& edge) {
    return statuses.at({edge.source, edge.target});
  };
  part.trust.push_back(judge_given(edges, run));
  Section& section = part.sections.emplace_back("Given network");
  add_network_picture(section, picture, run.data);
  section.table(rows);
}

}  // namespace sigweave::report
