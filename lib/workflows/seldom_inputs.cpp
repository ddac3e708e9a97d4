#include "workflows/seldom_inputs.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "cluster/queue.hpp"
#include "data/network_io.hpp"
#include "data/text.hpp"
#include "workflows/readout_notes.hpp"

namespace sigweave::workflows {
namespace {

/// Every name that a prior may use.
std::vector<std::string> nameable_nodes(const SeldomProblem& problem) {
  std::vector<std::string> names = problem.data.signals;
  const auto add = [&](const std::string& name) {
    if (!data::index_of(names, name)) names.push_back(name);
  };
  for (const data::Treatment& treatment : problem.data.treatments) add(treatment.name);
  for (const seldom::DoseSeries& series : problem.settings.dose_series) add(series.input);
  return names;
}

/// A name that the network lacks is most often a slip of spelling.
void check_network(Log& log, const SeldomProblem& problem) {
  const std::vector<std::string>& nodes = problem.settings.network->nodes;
  const std::vector<std::string> known = nameable_nodes(problem);
  std::vector<std::string> absent;
  for (const std::string& name : known) {
    if (data::index_of(nodes, name)) continue;
    const auto twin = std::ranges::find_if(nodes, [&](const std::string& node) {
      return data::lower(node) == data::lower(name) && !data::index_of(known, node);
    });
    if (twin != nodes.end()) {
      throw InputError("--network has the node '{}' where the data have '{}'; spell them alike",
                       *twin, name);
    }
    if (data::index_of(problem.data.signals, name)) absent.push_back(name);
  }
  if (absent.size() == problem.data.signals.size()) {
    throw InputError("--network holds none of the signals: {}", data::listed(absent));
  }
  if (!absent.empty()) log.warn("--network lacks {}; they get no regulators", data::listed(absent));
}

seldom::Recipe recipe_of(const SeldomInputs& inputs) {
  seldom::Recipe recipe = preset(inputs.protocol);
  for (const std::string_view change : inputs.changes) {
    const std::size_t equals = change.find('=');
    if (equals == std::string_view::npos)
      throw InputError("--recipe '{}' is not of the form NAME=VALUE", change);
    set_field(recipe, data::trim(change.substr(0, equals)), data::trim(change.substr(equals + 1)));
  }
  return recipe;
}

SeldomProblem read_files(Log& log, const SeldomInputs& inputs) {
  if (!inputs.prior.empty() && !inputs.network.empty()) {
    throw InputError(
        "--network fixes the edges, so --prior would have no effect; give one of them");
  }
  SeldomProblem problem{{}, inputs.settings};
  problem.settings.recipe = recipe_of(inputs);
  const data::PriorFile prior(inputs.prior);
  if (inputs.network.empty()) {
    problem.data = load_data(log, with_prior_names(inputs.data, prior));
  } else {
    problem.settings.network = data::read_network(inputs.network);
    problem.data = load_data(log, inputs.data, problem.settings.network->nodes);
    check_network(log, problem);
  }
  if (!inputs.prior.empty())
    problem.settings.prior = load_prior(log, prior, nameable_nodes(problem), problem.data);
  return problem;
}

}  // namespace

SeldomProblem read_seldom_inputs(const Context& context, const SeldomInputs& inputs) {
  return context.world.share([&] { return read_files(context.log, inputs); });
}

void log_frame(Log& log, const data::Dataset& data, const seldom::Frame& frame) {
  for (const std::string& note : readout_notes(data, frame)) log.info("{}", note);
  if (const std::vector<std::string> outliers = outlier_names(data, frame); !outliers.empty()) {
    log.warn("discounted {}, which `sigweave inspect` lists in full: {}",
             data::counted(outliers.size(), "outlier"), data::listed(outliers));
  }
  if (frame.states.size() > frame.signals()) {
    log.info("hidden states: {}", data::listed(std::span(frame.states).subspan(frame.signals())));
  }
  for (std::size_t s = 0; s < frame.signals(); ++s) {
    if (frame.is_unread(s)) log.warn("{} has no value, so it is not predicted", frame.states[s]);
  }
}

seldom::Mapper mapper_over(const cluster::Communicator& world) {
  return [world](std::size_t count, const std::function<Matrix(std::size_t)>& item) {
    return cluster::map(world, count, item);
  };
}

seldom::DoseSeries parse_dose_series(std::string_view text) {
  const std::size_t equals = text.find('=');
  seldom::DoseSeries series{std::string(data::trim(text.substr(0, equals))),
                            data::split(text.substr(equals + 1), ",")};
  if (equals == std::string_view::npos || series.input.empty() || series.columns.empty()) {
    throw InputError("'{}' is not of the form INPUT=LOW,HIGH", text);
  }
  return series;
}

}  // namespace sigweave::workflows
