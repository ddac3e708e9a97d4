#include "data/midas.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "data/line_reader.hpp"
#include "data/nearest.hpp"
#include "data/panel.hpp"
#include "data/records.hpp"
#include "data/text.hpp"
#include "data/units.hpp"

namespace sigweave::data {
namespace {

constexpr const char* only_labels = "if these only label the samples, say --column NAME=ignore";

LineRows chosen_line(const Sheet& sheet, const std::string& wanted) {
  std::vector<LineRows> lines = rows_by_line(sheet);
  std::vector<std::string> names;
  names.reserve(lines.size());
  for (const LineRows& line : lines) names.push_back(line.name);
  const std::string& source = sheet.table().source;
  if (wanted.empty() && names.size() > 1) {
    throw InputError(
        "{} holds {} cell lines: {}. Choose one with --cell-line, or for seldom take all with "
        "--panel{}",
        source, names.size(), listed(names, 100),
        names.size() == sheet.table().rows.size() ? fmt::format("; {}", only_labels) : "");
  }
  if (names[0].empty()) lines[0].name = wanted;
  if (wanted.empty() || names[0].empty()) return std::move(lines[0]);
  if (const auto chosen = find_line(names, wanted)) return std::move(lines[*chosen]);
  throw InputError("--cell-line {}: {} holds only {}", wanted, source,
                   listed_nearest(wanted, names, 100));
}

/// None where the lines share one sheet's columns.
std::vector<std::string> all_signals(const std::deque<Sheet>& sheets) {
  std::vector<std::string> signals;
  for (const Sheet& sheet : sheets) {
    if (sheet.columns(Role::value).empty() || (sheets.size() == 1 && !sheet.is_long())) continue;
    for (const LineRows& line : rows_by_line(sheet)) {
      const std::vector<std::string> own = read_records(sheet, line.rows, std::nullopt).signals;
      signals.append_range(own);
      signals = distinct(signals);
    }
  }
  return signals;
}

/// A heading's unit is kept, so two files may give one time or dose as different numbers.
void require_same_units(const std::deque<Sheet>& sheets) {
  const auto meaning = [](const std::string& text) {
    const Unit unit = time_unit(text).or_else([&] { return dose_unit(text); }).value_or(Unit());
    return std::pair(unit.base, unit.factor);
  };
  std::map<std::string, std::pair<std::string, std::string>> firsts;
  for (const Sheet& sheet : sheets) {
    const std::string& source = sheet.table().source;
    for (const auto& [what, unit] : sheet.units()) {
      const auto& [first_unit, first_source] = firsts.try_emplace(what, unit, source).first->second;
      if (meaning(unit) == meaning(first_unit)) continue;
      throw InputError("{} has its {} in {}, but {} in {}; give a panel's files the same units",
                       source, what, unit, first_source, first_unit);
    }
  }
}

void require_treatments(const Dataset& panel, const ReadOptions& options) {
  const auto require = [&](const char* option, const std::string& name) {
    if (find_drug(panel.treatments, name) || index_of(options.exclude.treatments, name)) return;
    throw InputError("{} {}: no line has such a treatment; the treatments are {}", option, name,
                     listed_nearest(name, names_of(panel.treatments)));
  };
  for (const TargetRule& rule : options.facts.targets) require("--target", rule.drug);
  for (const std::string& name : options.facts.stimuli) require("--stimulus", name);
}

/// Each note once, after the lines that it is about unless those are all.
class LineNotes {
 public:
  void add(const Reading& line) {
    ++lines_;
    for (const std::string& note : line.notes) {
      if (!about_.contains(note)) order_.push_back(note);
      about_[note].push_back(line.dataset.cell_line);
    }
  }

  std::vector<std::string> sentences() && {
    for (std::string& note : order_) {
      if (about_[note].size() < lines_) note = fmt::format("{}: {}", listed(about_[note], 4), note);
    }
    return std::move(order_);
  }

 private:
  std::size_t lines_ = 0;
  std::vector<std::string> order_;
  std::map<std::string, std::vector<std::string>> about_;
};

}  // namespace

Reading parse_midas(std::string_view bytes, std::string source, const ReadOptions& options) {
  const Sheet sheet(bytes, std::move(source), {options.facts.sheet, options.facts.shared});
  return read_line(sheet, chosen_line(sheet, options.cell_line), options);
}

Reading read_midas(const std::filesystem::path& path, const ReadOptions& options) {
  return parse_midas(read_file(path), path.string(), options);
}

Reading read_panel(std::span<const std::filesystem::path> paths, const ReadOptions& options) {
  std::deque<Sheet> sheets;
  std::vector<std::pair<const Sheet*, LineRows>> parts;
  for (const std::filesystem::path& path : paths) {
    const Sheet& sheet = sheets.emplace_back(
        read_file(path), path.string(),
        SheetContext{options.facts.sheet, options.facts.shared || paths.size() > 1});
    for (LineRows& line : rows_by_line(sheet)) {
      if (line.name.empty()) line.name = path.stem().string();
      parts.emplace_back(&sheet, std::move(line));
    }
    if (parts.size() > line_limit) {
      throw InputError("{}: {} cell lines are over the limit of {}; {}", path.string(),
                       parts.size(), line_limit, only_labels);
    }
  }
  require_same_units(sheets);
  ReadOptions each = options;
  each.facts.shared |= paths.size() > 1;  // a file may lack another's drug
  PanelContext context{all_signals(sheets)};
  LineNotes notes;
  std::vector<Dataset> lines;
  for (auto& [sheet, rows] : parts) {
    Reading line = read_line(*sheet, std::move(rows), each, &context);
    notes.add(line);
    lines.push_back(std::move(line.dataset));
  }
  for (const auto& [rule, why] : context.misfits) {
    if (!why.empty()) throw InputError("{}", why);
  }
  Reading panel{join_lines(std::move(lines)), std::move(notes).sentences()};
  if (paths.size() > 1 && !options.facts.shared) require_treatments(panel.dataset, options);
  return panel;
}

}  // namespace sigweave::data
