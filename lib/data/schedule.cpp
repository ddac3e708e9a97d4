#include <map>
#include <utility>

#include "base/statistics.hpp"
#include "data/design.hpp"
#include "data/matching.hpp"
#include "data/text.hpp"

namespace sigweave::data {

Schedules parse_schedules(std::string_view bytes, std::string source, const Dataset& training,
                          const TreatmentFacts& facts) {
  const Sheet sheet(bytes, std::move(source),
                    {.options = facts.sheet, .run = RunNames{names_of(training.treatments)}});
  const Table& table = sheet.table();
  if (training.is_panel() && !sheet.cell_lines().front().empty()) {
    throw InputError("{} names cell lines; choose one with --cell-line", sheet.table().source);
  }
  const std::vector<std::optional<std::size_t>> in_scope = lines_of_rows(sheet, training);
  const auto name_column = sheet.find_id("schedule");
  Schedules schedules;
  std::map<std::string, std::size_t> index;
  std::vector<const Row*> rows;
  DoseRows doses;
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    if (!in_scope[r]) continue;
    rows.push_back(&table.rows[r]);
    doses.push_back(sheet.doses(table.rows[r], missing));
  }
  MatchedTreatments matched =
      match_treatments(sheet.treatments(), doses, training, facts, table.source);
  std::string name = "schedule";
  for (std::size_t r = 0; r < rows.size(); ++r) {
    if (name_column && !rows[r]->cells[*name_column].empty()) name = rows[r]->cells[*name_column];
    const auto [entry, fresh] = index.try_emplace(name, index.size());
    if (fresh) schedules.courses.push_back({name});
    std::vector<DoseChange>& changes = schedules.courses[entry->second].changes;
    DoseChange change{sheet.time(*rows[r]), std::move(doses[r])};
    if (!fresh && change.time <= changes.back().time) {
      throw table.error(*rows[r], fmt::format("the time {} does not come after {}; a column "
                                              "\"schedule\" tells several schedules apart",
                                              change.time, changes.back().time));
    }
    for (std::size_t t = 0; t < change.doses.size(); ++t) {
      if (is_missing(change.doses[t])) change.doses[t] = fresh ? 0 : changes.back().doses[t];
    }
    changes.push_back(std::move(change));
  }
  schedules.treatments = std::move(matched.treatments);
  schedules.notes = sheet.notes();
  schedules.notes.append_range(matched.notes);
  return schedules;
}

Schedules read_schedules(const std::filesystem::path& path, const Dataset& training,
                         const TreatmentFacts& facts) {
  return parse_schedules(read_file(path), path.string(), training, facts);
}

}  // namespace sigweave::data
