#include "report/run_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/text.hpp"
#include "report/wording.hpp"

namespace sigweave::report {

data::Network RunFacts::called() const {
  const auto end = std::ranges::partition_point(
      network.edges, [&](const data::Edge& edge) { return is_called(edge); });
  return {network.nodes, {network.edges.begin(), end}};
}

bool RunFacts::in_prior(const data::Edge& edge) const {
  if (!has_prior()) return false;
  if (edge.belief) return edge.belief->in_prior;
  return std::ranges::any_of(known.edges, [&](const data::Edge& other) {
    return other.source == edge.source && other.target == edge.target;
  });
}

bool RunFacts::rests_on_prior(const data::Edge& edge) const {
  return is_called(edge) && (edge.unknown || (edge.belief && edge.belief->evidence < threshold));
}

std::string RunFacts::command(std::string_view name, std::string_view options) const {
  const std::string file = (path.string().starts_with('-') ? "./" : "") + path.string();
  return fmt::format("sigweave {} {}{}{}", name, shell_word(file), options.empty() ? "" : " ",
                     options);
}

std::string RunFacts::line_report(const std::string& line) const {
  return command("report",
                 fmt::format("--cell-line={} --out {}", shell_word(line),
                             shell_word(fmt::format("line-{}.html", data::simplified(line)))));
}

Step RunFacts::extend(std::string advice, const std::string& options) const {
  if (resumable) return {std::move(advice), command("resume", options)};
  return {fmt::format("Another release made this result, so run it afresh{}{}.",
                      options.empty() ? "" : " with ", options)};
}

Step RunFacts::plan_experiments(std::string_view reason) const {
  return {fmt::format("{} This picks the experiments that would tell most:", reason),
          command("suggest", is_line ? "--cell-line=" + shell_word(data.cell_line) : "")};
}

}  // namespace sigweave::report
