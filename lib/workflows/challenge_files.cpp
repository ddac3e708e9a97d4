#include "workflows/challenge_files.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "data/midas.hpp"
#include "data/table.hpp"
#include "data/text.hpp"
#include "evaluate/comparison.hpp"
#include "evaluate/hpn_dream.hpp"

namespace sigweave::workflows::challenge {
namespace {

namespace fs = std::filesystem;
namespace rules = evaluate::hpn_dream;

void split_joint_ligands(data::Dataset& dataset) {
  const std::vector<std::string> names = data::names_of(dataset.treatments);
  for (std::size_t t = 0; t < names.size(); ++t) {
    const std::vector<std::string> parts = data::split(names[t], "_");
    if (!dataset.treatments[t].is_stimulus() || parts.size() != 2) continue;
    const auto first = data::index_of(names, parts[0]);
    const auto second = data::index_of(names, parts[1]);
    if (!first || !second) continue;
    for (data::Experiment& experiment : dataset.experiments) {
      const double dose = std::exchange(experiment.doses[t], 0);
      experiment.doses[*first] += dose;
      experiment.doses[*second] += dose;
    }
  }
}

// "15min" or "2hr".
double minutes(const data::Table& table, const data::Row& row, std::size_t column) {
  const std::string& text = row.cells[column];
  const std::string unit = text.ends_with("hr") ? "hr" : "min";
  const auto number = data::parse_number(text.substr(0, text.rfind(unit)));
  if (!number) throw table.error(row, column, fmt::format("\"{}\" is not a time", text));
  return unit == "hr" ? 60 * *number : *number;
}

}  // namespace

std::string network_name(const std::string& line, const std::string& ligand) {
  return fmt::format("-{}-{}-Network", line, ligand);
}

std::string prediction_name(const std::string& line) {
  return fmt::format("-{}-TestInhib3-Prediction.csv", line);
}

std::string in_silico_prediction_name(const std::string& inhibited) {
  return fmt::format("-{}-Prediction-Insilico.csv", inhibited);
}

std::string usual_name(const std::string& antibody) {
  return antibody == "PKC-delta_pS664" ? "PKC-delta" : antibody;
}

Folder::Folder(const fs::path& root) {
  if (!is_directory(root)) throw InputError("{} is not a folder", root.string());
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(
           root, fs::directory_options::skip_permission_denied |
                     fs::directory_options::follow_directory_symlink)) {
    if (file.is_regular_file() && !file.path().filename().string().starts_with('.')) {
      files_.push_back(file.path());
    }
  }
  std::ranges::sort(files_);
}

std::optional<fs::path> Folder::find(const std::string& ending) const {
  std::optional<fs::path> found;
  for (const fs::path& file : files_) {
    if (!file.filename().string().ends_with(ending)) continue;
    if (found && data::read_file(*found) != data::read_file(file)) {
      throw InputError("both {} and {} end in {}", found->string(), file.string(), ending);
    }
    found = file;
  }
  return found;
}

data::Dataset read_log2(const fs::path& path) {
  data::Dataset dataset = data::read_midas(path, {.allow_near_matches = true}).dataset;
  std::ranges::transform(dataset.signals, dataset.signals.begin(), usual_name);
  split_joint_ligands(dataset);
  return evaluate::in_log2(std::move(dataset));
}

data::Dataset read_test_readings(const fs::path& path, std::span<const std::string> antibodies) {
  enum Column : std::size_t { line, drug, ligand, time, first_antibody };
  const data::Table table = data::parse_grid(data::read_file(path), path.string());
  // Of the several header rows, one has the training file's names.
  const auto header = std::ranges::max_element(table.rows, {}, [&](const data::Row& row) {
    return std::ranges::count_if(row.cells, [&](const std::string& cell) {
      return data::index_of(antibodies, cell).has_value();
    });
  });
  if (header == table.rows.end() || !data::index_of(header->cells, rules::test_target)) {
    throw InputError("{} has no row of antibody names", path.string());
  }

  data::Dataset dataset;
  for (std::size_t c = first_antibody; c < header->cells.size(); ++c) {
    dataset.signals.push_back(usual_name(header->cells[c]));
  }
  for (const char* name : rules::ligands) {
    data::Experiment& experiment = dataset.experiments.emplace_back();
    experiment.doses.resize(rules::ligands.size());
    experiment.doses[dataset.treatments.size()] = 1;
    dataset.treatments.push_back({name});
    for (const data::Row& row : table.rows) {
      if (row.cells.size() <= drug || row.cells[drug] != rules::test_drug) continue;
      if (row.cells.size() < header->cells.size()) throw table.error(row, "the row is too short");
      // Time zero has no ligand, and serves every one.
      if (row.cells[ligand] != name && !row.cells[ligand].empty()) continue;
      data::Sample& sample =
          experiment.samples.emplace_back(data::Sample{minutes(table, row, time)});
      for (std::size_t c = first_antibody; c < header->cells.size(); ++c) {
        sample.values.push_back(table.number_or_missing(row, c));
      }
    }
    std::ranges::stable_sort(experiment.samples, {}, &data::Sample::time);
  }
  return evaluate::in_log2(std::move(dataset));
}

std::vector<double> read_descendants(const fs::path& path, std::size_t count) {
  const data::Table table = data::parse_grid(data::read_file(path), path.string());
  std::vector<double> flags;
  for (const data::Row& row : table.rows) {
    for (std::size_t c = 0; c < row.cells.size(); ++c)
      flags.push_back(table.number_or_missing(row, c));
  }
  if (flags.size() != count) {
    throw InputError("{} has {} values for {} antibodies", path.string(), flags.size(), count);
  }
  return flags;
}

}  // namespace sigweave::workflows::challenge
