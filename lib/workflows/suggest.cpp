#include "workflows/suggest.hpp"

#include <iterator>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "cluster/queue.hpp"
#include "data/panel.hpp"
#include "data/reshape.hpp"
#include "data/text.hpp"
#include "evaluate/next_experiments.hpp"
#include "pbtn/disagreement.hpp"
#include "seldom/advice/disagreement.hpp"
#include "store/pbtn.hpp"
#include "store/seldom.hpp"
#include "workflows/open_run.hpp"
#include "workflows/score_tables.hpp"

namespace sigweave::workflows {
namespace {

Output design_output(const SuggestOptions& options) {
  return {options.batch_design, options.out.overwrite};
}

data::Dataset read_candidates(Log& log, const SuggestOptions& options,
                              const data::Dataset& training, std::span<const std::string> nodes) {
  const DesignInput& input = options.candidates;
  data::Dataset candidates =
      input.path.empty() && input.conditions.empty()
          ? evaluate::untried_experiments(training, nodes,
                                          input.times.empty() ? training.times() : input.times,
                                          options.pairs)
          : data::dataset_of(load_design(log, input, training, nodes));
  if (candidates.experiments.empty()) {
    throw InputError(
        "every usual experiment has been run; name others with --candidates or --condition");
  }
  if (candidates.experiments.size() > evaluate::candidate_limit) {
    throw InputError("{} candidates are over the limit of {}; name fewer with --candidates",
                     candidates.experiments.size(), evaluate::candidate_limit);
  }
  return candidates;
}

void write_ranking(const SuggestOptions& options, const data::Dataset& training,
                   const data::Dataset& candidates, std::span<const Matrix> disagreements) {
  data::TableWriter table(table_separator(options.out.path));
  if (candidates.is_panel()) table.cell("cell_line");
  table.row("condition", "in_batch", "information", "added_information");
  data::Dataset batch{.cell_line = candidates.cell_line,
                      .treatments = candidates.treatments,
                      .lines = candidates.lines};
  for (const auto [candidate, information, added] :
       evaluate::rank_experiments(disagreements, options.batch)) {
    const data::Experiment& experiment = candidates.experiments[candidate];
    if (candidates.is_panel()) table.cell(candidates.lines[experiment.line]);
    table.row(data::condition_name(candidates.treatments, experiment.doses, training),
              is_missing(added) ? 0 : 1, data::rounded(information), data::rounded(added));
    if (!is_missing(added)) batch.experiments.push_back(experiment);
  }
  options.out.write(table.text());
  if (options.batch_design.empty()) return;
  design_output(options).write(
      data::format_design(data::design_of(data::without_unused_treatments(batch)),
                          data::separator_for(options.batch_design)));
}

/// Candidates that the user chose all get their figures.
seldom::Scrutiny scrutiny_of(const SuggestOptions& options) {
  const DesignInput& input = options.candidates;
  return input.path.empty() && input.conditions.empty() ? seldom::Scrutiny::shortlist
                                                        : seldom::Scrutiny::all;
}

void suggest_from_ensemble(const Context& context, const SuggestOptions& options) {
  const auto [lines, known, candidates] = context.world.share([&] {
    const store::Result result = open_run(context.log, options.run);
    std::vector<seldom::Ensemble> read = store::read_lines(result, options.cell_line);
    if (read[0].members.size() < 2) throw InputError("one member cannot disagree: train more");
    for (seldom::Ensemble& line : read)
      line.members.resize(std::min(line.members.size(), evaluate::panel_size));
    data::Dataset all = training_data(result, read[0], options.cell_line);
    data::Dataset offered = read_candidates(context.log, options, all, read[0].frame.states);
    return std::tuple(std::move(read), std::move(all), std::move(offered));
  });
  const seldom::Mapper map = [&](std::size_t count, const auto& item) {
    return cluster::map(context.world, count, item, [&](std::size_t done) {
      context.log.progress({"groups of candidates", done, count});
    });
  };
  // The lines share their members, so an experiment in one tells of the others too.
  std::vector<Matrix> each;
  for (std::size_t l = 0; const data::Dataset& part : data::split_lines(candidates)) {
    if (!part.experiments.empty())
      std::ranges::move(disagreements(lines[l], part, options.batch, scrutiny_of(options), map),
                        std::back_inserter(each));
    ++l;
  }
  if (context.world.is_root()) write_ranking(options, known, candidates, each);
}

void suggest_from_posterior(Log& log, const SuggestOptions& options) {
  const store::Result result = open_run(log, options.run);
  const pbtn::Posterior posterior = store::read_posterior(result);
  std::vector<std::string> nodes;
  for (std::size_t i = 0; i < posterior.problem.nodes.size(); ++i) {
    if (posterior.problem.kinds[i] != pbtn::NodeKind::input)
      nodes.push_back(posterior.problem.nodes[i]);
  }
  const data::Dataset& training = result.header.identity.data;
  const data::Dataset candidates = read_candidates(log, options, training, nodes);
  write_ranking(options, training, candidates, disagreements(posterior, candidates));
}

}  // namespace

void run_suggest(const Context& context, const SuggestOptions& options) {
  const bool is_pbtn = context.world.share([&] {
    options.out.check_with(options.batch_design);
    return store::open_result(options.run).header.identity.method == "pbtn";
  });
  if (!is_pbtn) return suggest_from_ensemble(context, options);
  if (context.world.is_root()) suggest_from_posterior(context.log, options);
}

}  // namespace sigweave::workflows
