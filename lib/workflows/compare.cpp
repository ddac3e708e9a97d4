#include "workflows/compare.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "data/text.hpp"
#include "evaluate/shared_edges.hpp"
#include "workflows/open_run.hpp"
#include "workflows/score_tables.hpp"

namespace sigweave::workflows {

void write_comparison(const Context& context, const CompareOptions& options) {
  namespace fs = std::filesystem;
  if (options.runs.size() < 2) throw InputError("a comparison needs two runs or more");
  const Output& out = options.network.out;
  out.check();

  std::vector<evaluate::CalledNetwork> networks;
  data::TableWriter table(table_separator(out.path));
  table.cell("source").cell("target").cell("agreement");
  std::vector<std::string> probability_headings;
  std::vector<std::size_t> with_probabilities;
  for (const fs::path& run : options.runs) {
    InferredNetwork inferred = infer_network(open_run(context.log, run), options.network);
    if (options.network.min_score) {
      for (data::Edge& edge : inferred.network.edges) edge.belief.reset();
    }
    const bool has_probabilities = inferred.network.has_beliefs();
    networks.push_back(
        {std::move(inferred.network), options.network.min_score.value_or(inferred.threshold)});
    const auto has_same_stem = [&](const fs::path& other) { return other.stem() == run.stem(); };
    const fs::path label =
        std::ranges::count_if(options.runs, has_same_stem) > 1 ? run : run.stem();
    table.cell("score:" + label.string()).cell("sign:" + label.string());
    if (!has_probabilities) continue;
    probability_headings.push_back("probability:" + label.string());
    with_probabilities.push_back(networks.size() - 1);
  }
  table.cells(probability_headings).end_row();

  constexpr std::array words{"shared", "opposite", "differs", "unclear"};
  std::array<std::size_t, words.size()> counts{};
  for (const evaluate::SharedEdge& edge : compare_networks(networks)) {
    const auto agreement = static_cast<std::size_t>(edge.agreement);
    ++counts[agreement];
    table.cell(edge.source).cell(edge.target).cell(words[agreement]);
    for (std::size_t n = 0; n < networks.size(); ++n) {
      table.cell(data::rounded(edge.scores[n])).cell(edge.signs[n]);
    }
    for (const std::size_t n : with_probabilities) table.cell(data::rounded(edge.sureness[n]));
    table.end_row();
  }
  out.write(table.text());
  context.log.info("Edges: {} shared, {} of opposite sign, {} that differ, {} unclear", counts[0],
                   counts[1], counts[2], counts[3]);
}

}  // namespace sigweave::workflows
