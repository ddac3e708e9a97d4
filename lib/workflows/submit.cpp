#include "workflows/submit.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "base/error.hpp"
#include "data/design.hpp"
#include "data/network_io.hpp"
#include "data/text.hpp"
#include "evaluate/hpn_dream.hpp"
#include "seldom/forecast.hpp"
#include "seldom/network.hpp"
#include "store/seldom.hpp"
#include "workflows/challenge_files.hpp"
#include "workflows/folder.hpp"
#include "workflows/open_run.hpp"

namespace sigweave::workflows {
namespace {

namespace rules = evaluate::hpn_dream;

// The challenge takes edges between antibodies only, with scores up to 1.
void add_network(Files& files, const std::string& name, data::Network network,
                 const std::vector<std::string>& antibodies) {
  network.nodes = antibodies;
  std::erase_if(network.edges, [&](const data::Edge& edge) {
    return !data::index_of(antibodies, edge.source) || !data::index_of(antibodies, edge.target);
  });
  double largest = 1;
  for (const data::Edge& edge : network.edges) largest = std::max(largest, edge.score);
  for (data::Edge& edge : network.edges) edge.score /= largest;
  files[name + ".eda"] = data::format_network(network, data::NetworkFormat::eda);
  files[name + ".sif"] = data::format_network(network, data::NetworkFormat::sif);
}

// Each ligand setting at each time, under a new inhibitor of each target in turn.
Matrix predict_settings(const seldom::Ensemble& ensemble, std::span<const std::string> targets,
                        std::span<const char* const> settings, std::span<const double> times) {
  seldom::Plan plan{ensemble.data.treatments};
  const std::vector<std::string> trained = data::names_of(plan.treatments);
  for (const std::string& target : targets) {
    plan.treatments.push_back({target + "i", data::TreatmentKind::inhibitor, {target}});
  }
  for (std::size_t drug = trained.size(); drug < plan.treatments.size(); ++drug) {
    for (const char* setting : settings) {
      std::vector<double> doses(plan.treatments.size());
      doses[drug] = 1;
      for (const std::string& ligand : data::split(setting, "_")) {
        const auto column = data::index_of(trained, ligand);
        if (!column) throw InputError("the run lacks the challenge's ligand {}", ligand);
        doses[*column] = 1;
      }
      plan.trials.push_back({{{0, doses}}, {times.begin(), times.end()}});
    }
  }
  return seldom::forecast(ensemble, plan).estimate;
}

// A file a target, with a column for each setting and none for the inhibitor.
std::vector<std::string> prediction_files(const seldom::Ensemble& ensemble,
                                          std::span<const std::string> targets,
                                          std::span<const char* const> settings,
                                          std::span<const double> times) {
  const Matrix all = predict_settings(ensemble, targets, settings, times);
  data::Design design{ensemble.data.cell_line, {}, ensemble.data.signals};
  for (const char* setting : settings) design.treatments.push_back({setting});
  for (const double time : times) {
    for (std::size_t s = 0; s < settings.size(); ++s) {
      design.rows.push_back({std::vector<double>(settings.size()), time});
      design.rows.back().doses[s] = 1;
    }
  }
  std::vector<std::string> texts;
  Matrix values(design.rows.size(), all.columns());
  for (std::size_t target = 0; target < targets.size(); ++target) {
    for (std::size_t row = 0; row < values.rows(); ++row) {
      const std::size_t trial = target * settings.size() + row % settings.size();
      std::ranges::copy(all.row(trial * times.size() + row / settings.size()),
                        values.row(row).begin());
    }
    texts.push_back(data::format_prediction(design, values));
  }
  return texts;
}

Files cell_line_files(const seldom::Ensemble& ensemble, const std::string& team) {
  const std::string& line = ensemble.data.cell_line;
  Files files;
  const seldom::NetworkInference inference(ensemble);
  for (const char* ligand : rules::ligands) {
    add_network(files, team + challenge::network_name(line, ligand), inference.of_all(ligand),
                ensemble.data.signals);
  }
  const std::vector<std::string> target{rules::test_target};
  files[team + challenge::prediction_name(line)] =
      prediction_files(ensemble, target, rules::ligands, rules::cell_line_times).front();
  return files;
}

Files in_silico_files(const seldom::Ensemble& ensemble, const std::string& team) {
  const std::vector<std::string> antibodies = rules::in_silico_antibodies();
  Files files;
  add_network(files, team + challenge::in_silico_network_name, seldom::infer_network(ensemble),
              antibodies);
  const std::vector<std::string> texts =
      prediction_files(ensemble, antibodies, rules::in_silico_settings, rules::in_silico_times);
  for (std::size_t a = 0; a < antibodies.size(); ++a) {
    files[team + challenge::in_silico_prediction_name(antibodies[a])] = texts[a];
  }
  return files;
}

}  // namespace

void write_submission(const Context& context, const SubmitOptions& options) {
  if (options.team.empty() || options.team.find_first_of("-/") != std::string::npos) {
    throw InputError("--team: the challenge's file names need a name without - or /");
  }
  Files files;
  for (const seldom::Ensemble& ensemble :
       store::read_lines(open_run(context.log, options.run), options.cell_line)) {
    const std::string& line = ensemble.data.cell_line;
    const bool is_cell_line = std::ranges::contains(rules::cell_lines, line);
    if (!is_cell_line && data::lower(line) != "insilico") {
      throw InputError("the run's cell line \"{}\" is none of the challenge's", line);
    }
    files.merge(is_cell_line ? cell_line_files(ensemble, options.team)
                             : in_silico_files(ensemble, options.team));
  }
  write_folder(options.out, files);
  context.log.info("Wrote {} files to {}", files.size(), options.out.path.string());
}

}  // namespace sigweave::workflows
