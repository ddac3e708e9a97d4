#include "data/records.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/statistics.hpp"
#include "data/cells.hpp"
#include "data/reshape.hpp"
#include "data/spellings.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

void check_size(const Table& table, std::size_t samples, std::size_t width) {
  if (samples * width <= max_cells) return;
  throw InputError("{}: the samples are over the limit of {} cells", table.source, max_cells);
}

/// Each signal's own `DA:` column, if it has one.
std::vector<std::optional<std::size_t>> pair_times(const Sheet& sheet) {
  std::map<std::string, std::size_t> times;
  for (const Column& column : sheet.columns(Role::time)) times[column.name] = column.index;
  for (const Column& column : sheet.columns(Role::time)) {
    if (column.name.starts_with("p-")) times.try_emplace(column.name.substr(2), column.index);
  }
  std::vector<std::optional<std::size_t>> paired;
  for (const Column& column : sheet.columns(Role::value)) {
    auto found = times.find(column.name);
    if (found == times.end() && column.name.starts_with("p-")) {
      found = times.find(column.name.substr(2));
    }
    paired.push_back(found == times.end() ? std::nullopt : std::optional(found->second));
  }
  return paired;
}

Records read_wide(const Sheet& sheet, std::span<const Row* const> rows,
                  std::optional<std::size_t> batch_column) {
  const Table& table = sheet.table();
  const std::vector<Column>& values = sheet.columns(Role::value);
  const auto time_columns = pair_times(sheet);
  const bool steady = !sheet.has_times();
  Records records;
  for (const Column& column : values) records.signals.push_back(column.name);
  for (const Row* row : rows) {
    const std::vector<double> doses = sheet.doses(*row);
    auto shared_time = steady ? std::optional(steady_state_time) : std::nullopt;
    std::map<double, std::vector<double>> by_time;
    for (std::size_t s = 0; s < values.size(); ++s) {
      const double value = sheet.value(*row, values[s].index);
      if (is_missing(value)) continue;
      const std::optional<std::size_t> own = steady ? std::nullopt : time_columns[s];
      if (!own && !shared_time) shared_time = sheet.time(*row);
      const double time = own ? sheet.time(*row, *own) : shared_time.value_or(0);
      by_time.try_emplace(time, values.size(), missing).first->second[s] = value;
    }
    for (auto& [time, readings] : by_time) {
      records.items.push_back({doses,
                               {time, std::move(readings)},
                               batch_column ? row->cells[*batch_column] : "",
                               row->line});
    }
    check_size(table, records.items.size(), values.size() + doses.size());
  }
  return records;
}

/// The distinct names in a column, in order of first appearance.
std::vector<std::string> signals_named(const Table& table, std::span<const Row* const> rows,
                                       std::size_t column) {
  Spellings spellings(table);
  std::unordered_set<std::string_view> seen;
  std::vector<std::string> names;
  for (const Row* row : rows) {
    const std::string& name = row->cells[column];
    if (name.empty()) throw table.error(*row, column, "the row names no signal");
    if (!seen.insert(name).second) continue;
    spellings.check(name, *row, column);
    names.push_back(name);
  }
  if (names.size() > max_signals) {
    throw InputError("{}: {} signals is over the limit of {}", table.source, names.size(),
                     max_signals);
  }
  return names;
}

/// A spreadsheet makes 1-Mar of both MARCH1 and MARC1, whose rows would then pass for replicates.
void refuse_merged_genes(const Table& table, std::span<const Row* const> rows, std::size_t column) {
  std::unordered_map<std::string_view, std::size_t> counts;
  for (const Row* row : rows) ++counts[row->cells[column]];
  std::size_t usual = 0;
  for (const auto& [name, count] : counts) {
    if (!looks_like_date(name)) usual = std::max(usual, count);
  }
  for (const Row* row : rows) {
    const std::string& name = row->cells[column];
    if (usual == 0 || counts[name] <= usual) continue;
    throw table.error(*row, column,
                      fmt::format("\"{}\" has {} rows, where other signals have at most {}: a "
                                  "spreadsheet has likely turned two genes' names into this date. "
                                  "Restore the names, in a column formatted as text",
                                  name, counts[name], usual));
  }
}

bool equal_but_in(const Row& a, const Row& b, std::size_t one, std::size_t other) {
  for (std::size_t c = 0; c < a.cells.size(); ++c) {
    if (c != one && c != other && a.cells[c] != b.cells[c]) return false;
  }
  return true;
}

Records read_long(const Sheet& sheet, std::span<const Row* const> rows,
                  std::optional<std::size_t> batch_column) {
  const Table& table = sheet.table();
  if (sheet.columns(Role::value).size() != 1 || sheet.columns(Role::signal_name).size() != 1) {
    throw table.error(table.header, "a long table has one signal column and one value column");
  }
  const std::size_t name_column = sheet.columns(Role::signal_name)[0].index;
  const std::size_t value_column = sheet.columns(Role::value)[0].index;
  const auto replicate_column = sheet.find_id(sheet.find_id("rep") ? "rep" : "replicate");
  Records records;
  records.signals = signals_named(table, rows, name_column);
  if (std::ranges::any_of(records.signals, looks_like_date)) {
    refuse_merged_genes(table, rows, name_column);
  }
  const std::size_t signals = records.signals.size();
  std::unordered_map<std::string_view, std::size_t> signal_index;
  for (const std::string& name : records.signals)
    signal_index.try_emplace(name, signal_index.size());
  struct Replicates {
    std::vector<std::size_t> records;
    std::vector<std::size_t> values_seen;
  };
  std::map<std::tuple<std::vector<double>, double, std::string, std::string>, Replicates> groups;
  const bool steady = !sheet.has_times();
  const Row* previous = nullptr;
  auto entry = groups.end();
  for (const Row* row : rows) {
    const auto label = [&](auto column) { return column ? row->cells[*column] : std::string(); };
    // Rows of one sample mostly follow each other, and their doses need reading only once.
    if (previous == nullptr || !equal_but_in(*previous, *row, name_column, value_column)) {
      entry = groups
                  .try_emplace({sheet.doses(*row), steady ? steady_state_time : sheet.time(*row),
                                label(batch_column), label(replicate_column)})
                  .first;
    }
    previous = row;
    const auto& [doses, time, batch, replicate] = entry->first;
    Replicates& group = entry->second;
    group.values_seen.resize(signals);
    const std::size_t s = signal_index[row->cells[name_column]];
    const std::size_t k = group.values_seen[s]++;
    if (k == group.records.size()) {
      group.records.push_back(records.items.size());
      records.items.push_back({doses, {time, std::vector(signals, missing)}, batch, row->line});
      check_size(table, records.items.size(), signals + doses.size());
    }
    records.items[group.records[k]].sample.values[s] = sheet.value(*row, value_column);
  }
  if (signals > 1 && 10 * records.items.size() > 9 * rows.size()) {
    throw table.error(table.header,
                      "hardly any two signals share a condition and time; start the heading of a "
                      "column that is no treatment with ID:, or say --column NAME=ignore");
  }
  return records;
}

void note_time_zero(std::span<const Experiment> experiments, std::vector<std::string>& notes) {
  const auto note = [&](TimeZero origin, std::string_view what) {
    const std::size_t count = std::ranges::count(experiments, origin, &Experiment::time_zero);
    if (count == 0) return;
    notes.push_back(fmt::format("Time zero of {}: {}.", counted(count, "experiment"), what));
  };
  note(TimeZero::same_inhibitors, "taken from the unstimulated rows with the same inhibitors");
  note(TimeZero::common, "taken from the file's common baseline");
  note(TimeZero::absent, "not measured, so a run has to estimate the starting state");
}

}  // namespace

Records read_records(const Sheet& sheet, std::span<const Row* const> rows,
                     std::optional<std::size_t> batch_column) {
  return sheet.is_long() ? read_long(sheet, rows, batch_column)
                         : read_wide(sheet, rows, batch_column);
}

std::vector<Experiment> group_experiments(std::vector<Record> records,
                                          std::span<const Treatment> treatments,
                                          std::vector<std::string>& notes) {
  Baselines baselines;
  std::map<std::vector<double>, std::size_t> index;
  std::vector<Experiment> experiments;
  for (Record& record : records) {
    if (record.sample.time == 0) {
      baselines[record.doses].push_back(std::move(record.sample));
      continue;
    }
    const auto [entry, fresh] = index.try_emplace(record.doses, experiments.size());
    if (fresh) experiments.push_back({.doses = record.doses});
    experiments[entry->second].samples.push_back(std::move(record.sample));
  }
  std::size_t copied = 0;
  Baselines unused = baselines;
  for (Experiment& experiment : experiments) {
    const auto [origin, baseline] = find_baseline(baselines, experiment.doses, treatments);
    experiment.time_zero = origin;
    if (origin != TimeZero::absent) {
      const std::vector<Sample>& samples = baseline->second;
      copied += samples.size() * samples[0].values.size();
      if (copied > max_cells) {
        throw InputError("the shared time-zero rows are over the limit of {} cells", max_cells);
      }
      experiment.samples.append_range(samples);
      unused.erase(baseline->first);
    }
    std::ranges::stable_sort(experiment.samples, {}, &Sample::time);
  }
  note_time_zero(experiments, notes);
  std::vector<std::string> names;
  for (const auto& baseline : unused) names.push_back(condition_name(treatments, baseline.first));
  if (!names.empty()) {
    notes.push_back(fmt::format("Measured at time zero only, and not used: {}.", listed(names)));
  }
  return experiments;
}

}  // namespace sigweave::data
