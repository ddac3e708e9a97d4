#include "report/sections/truth.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/statistics.hpp"
#include "data/text.hpp"
#include "report/draw/charts.hpp"
#include "report/figures/network_picture.hpp"
#include "report/wording.hpp"

namespace sigweave::report {
namespace {

struct Mistakes {
  const std::vector<data::Edge>& edges;
  std::string name;
  std::string_view colour;
  bool dashed = false;
};

std::array<Mistakes, 4> mistakes_of(const evaluate::CallOutcomes& outcomes) {
  return {{{outcomes.wrong, "wrong", colour::vermilion},
           {outcomes.reversed, "wrong way round", colour::orange},
           {outcomes.wrong_sign, "wrong sign", colour::purple},
           {outcomes.missed, "missed", colour::ink, true}}};
}

Picture ranking_curves(const evaluate::Ranking& ranking, const evaluate::CurvePoint& called) {
  Numbers false_rate{0}, recall{0}, step_recall, precision;
  for (const evaluate::CurvePoint& point : ranking.curve) {
    step_recall.insert(step_recall.end(), {recall.back(), point.recall});
    precision.insert(precision.end(), 2, point.precision);
    false_rate.push_back(point.false_positive_rate);
    recall.push_back(point.recall);
  }
  const auto unit = [](const char* label) {
    return Axis{.low = -0.02, .high = 1.02, .label = label};
  };
  const Style curve = Style::line(colour::blue, 2);
  const Style guess = Style::dashed(colour::grey);
  const Style dot = Style::dots(colour::ink, 8);
  const double found = is_missing(called.precision) ? missing : called.recall;
  Picture picture;
  picture.legend({{curve, "ranked edges"}, {dot, "called edges"}, {guess, "chance"}});
  add_plot(picture, {wide_tile, 260, unit("false positive rate"), unit("recall")},
           fmt::format("AUROC {:.3f}", ranking.auroc), [&](Plot& plot) {
             plot.line(guess, Numbers{0, 1}, Numbers{0, 1});
             plot.line(curve, false_rate, recall);
             plot.points(dot, Numbers{called.false_positive_rate}, Numbers{found});
           });
  add_plot(picture, {wide_tile, 260, unit("recall"), unit("precision")},
           fmt::format("AUPR {:.3f}", ranking.aupr), [&](Plot& plot) {
             plot.horizontal(guess, ranking.chance_aupr());
             plot.line(curve, step_recall, precision);
             plot.points(dot, Numbers{found}, Numbers{called.precision});
           });
  return picture;
}

Rows mistake_rows(const RunFacts& run) {
  constexpr std::size_t most_of_a_kind = 1000;
  std::map<std::pair<std::string_view, std::string_view>, double> sureness;
  for (const data::Edge& edge : run.network.edges)
    sureness[{edge.source, edge.target}] = edge.sureness();
  const bool probable = run.network.has_beliefs();
  Rows rows{{"Source", "Effect", "Target", "Outcome", probable ? "Probability" : "Score"}};
  for (const Mistakes& kind : mistakes_of(run.truth->outcomes)) {
    for (const data::Edge& edge :
         std::span(kind.edges).first(std::min(kind.edges.size(), most_of_a_kind))) {
      const double figure = sureness[{edge.source, edge.target}];
      rows.push_back({edge.source, verb_of(edge), edge.target, kind.name,
                      probable ? chance(figure) : number(figure)});
    }
  }
  return rows;
}

}  // namespace

Judgement judge_truth(const RunFacts& run) {
  const auto& [ranking, called, outcomes] = *run.truth;
  std::string answer = fmt::format(
      "AUROC {:.2f} (chance: 0.50) and AUPR {:.2f} (chance: {:.2f}) over {}. The called edges "
      "include {} of them, and {} of the called edges are known.",
      ranking.auroc, ranking.aupr, ranking.chance_aupr(),
      data::counted(ranking.positives, "known edge"), percent(called.recall),
      percent(called.precision));
  for (const Mistakes& kind : mistakes_of(outcomes)) {
    if (kind.edges.empty()) continue;
    std::string name = kind.name;
    name[0] = static_cast<char>(std::toupper(name[0]));
    answer += fmt::format(" {}: {}.", name, phrases_of(kind.edges, 3));
  }
  return {grade(ranking.auroc, 0.75, 0.6), "Does it find the known network?", answer,
          "it finds little of the known network",
          run.plan_experiments("The data may not reach the missed edges.")};
}

Section truth_section(const RunFacts& run) {
  Section section("Known network");
  NetworkPicture picture{.name = "against-known",
                         .caption = "The called edges against the known ones, the mistakes first."};
  for (const Mistakes& kind : mistakes_of(run.truth->outcomes))
    picture.add(kind.edges, kind.name, kind.colour, kind.dashed);
  picture.add(run.truth->outcomes.right, "right", colour::sky);
  add_network_picture(section, picture, run.data);
  const Rows mistakes = mistake_rows(run);
  if (mistakes.size() == 1) section.paragraph("No edge is wrong, and none is missed.");
  section.table(mistakes);
  section.figure("roc-and-pr", ranking_curves(run.truth->ranking, run.truth->calls),
                 "How the ranked edges recover the known ones.");
  return section;
}

}  // namespace sigweave::report
