#include "data/line_reader.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/nearest.hpp"
#include "data/panel.hpp"
#include "data/records.hpp"
#include "data/signal_table.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

/// The steps from a sheet to a data set, each adding to one Reading.
class LineReader {
 public:
  LineReader(const Sheet& sheet, const ReadOptions& options, PanelContext* panel)
      : sheet_(sheet),
        source_(sheet.table().source),
        options_(options),
        panel_(panel),
        notes_(sheet.notes()) {}

  Reading read(LineRows line) && {
    if (sheet_.columns(Role::value).empty()) {
      throw sheet_.table().error(sheet_.table().header,
                                 "there is no DV: column, nor another of measurements; "
                                 "--first-signal NAME says where they start");
    }
    dataset_.cell_line = std::move(line.name);
    std::vector<const Row*>& rows = line.rows;
    drop_marked_rows(rows);
    std::optional<std::size_t> batch;
    if (!options_.batch_column.empty()) batch = id_column(options_.batch_column, "--correct-batch");
    records_ = read_records(sheet_, rows, batch);
    if (panel_ != nullptr && !panel_->signals.empty()) widen_to(panel_->signals);
    if (!sheet_.has_times()) note_steady_state();
    dataset_.sites = options_.signal_table.empty()
                         ? sites_of(records_.signals)
                         : read_signal_table(options_.signal_table, records_.signals, notes_);
    resolve();
    drop_times();
    each_rule("treatment", options_.exclude.treatments,
              [&](const auto& name) { drop_treatment(name); });
    each_rule("signal", distinct(options_.exclude.signals),
              [&](const auto& name) { drop_signal(name); });
    drop_empty_records();
    correct();
    dataset_.signals = std::move(records_.signals);
    dataset_.experiments =
        group_experiments(std::move(records_.items), dataset_.treatments, notes_);
    const Dataset whole = options_.exclude.conditions.empty() ? Dataset{} : dataset_;
    each_rule("condition", options_.exclude.conditions,
              [&](const auto& condition) { drop_condition(condition, whole); });
    if (dataset_.experiments.empty()) {
      throw InputError("{}: no value was measured after time zero{}", source_,
                       panel_ != nullptr ? " in " + dataset_.cell_line : "");
    }
    note_oddities();
    return {std::move(dataset_), std::move(notes_)};
  }

 private:
  void widen_to(const std::vector<std::string>& signals) {
    std::vector<std::size_t> places;
    places.reserve(records_.signals.size());
    for (const std::string& own : records_.signals)
      places.push_back(index_of(signals, own).value_or(0));
    for (Record& record : records_.items)
      spread(record.sample.values, places, signals.size(), missing);
    records_.signals = signals;
  }

  void each_rule(std::string_view kind, const auto& rules, const auto& apply) {
    for (const auto& rule : rules) {
      const std::string key = fmt::format("{} {}", kind, rule);
      try {
        apply(rule);
        if (panel_ != nullptr) panel_->misfits[key].clear();
      } catch (const InputError& error) {
        if (panel_ == nullptr) throw;
        panel_->misfits.try_emplace(key, error.what());
      }
    }
  }

  std::size_t id_column(std::string_view name, std::string_view option) const {
    if (const auto found = sheet_.find_id(name)) return *found;
    throw InputError("{}: {} has no ID: column named \"{}\"", option, source_, name);
  }

  void drop_marked_rows(std::vector<const Row*>& rows) {
    const auto marked = [](std::size_t column, std::string_view mark) {
      return [=](const Row* row) { return lower(row->cells[column]) == lower(mark); };
    };
    std::vector<const Row*> kept = rows;
    each_rule("rows", options_.exclude.rows, [&](std::string_view rule) {
      const std::size_t equals = rule.find('=');
      if (equals == std::string_view::npos) {
        throw InputError("--exclude-rows {}: write COLUMN=TEXT, as in well=A1", rule);
      }
      const auto matches = marked(id_column(trim(rule.substr(0, equals)), "--exclude-rows"),
                                  trim(rule.substr(equals + 1)));
      if (std::ranges::none_of(rows, matches)) {
        throw InputError("--exclude-rows {}: no row of {} matches", rule, source_);
      }
      note_dropped(std::erase_if(kept, matches), fmt::format("with {}", rule));
    });
    const auto is_blank_well = [&](const Row* row) { return sheet_.is_blank_well(*row); };
    note_dropped(std::erase_if(kept, is_blank_well), "of blank wells");
    rows = std::move(kept);
  }

  void resolve() {
    ResolvedTreatments resolved =
        resolve_treatments(sheet_.treatments(), records_.signals, dataset_.sites, options_.facts);
    std::erase_if(resolved.near_matches, [&](const std::string& message) {
      return std::ranges::any_of(options_.exclude.treatments, [&](const std::string& name) {
        const auto t = find_treatment(resolved.treatments, name);
        return t && message.starts_with("TR:" + resolved.treatments[*t].name + " nearly");
      });
    });
    if (!resolved.near_matches.empty() && !options_.allow_near_matches) {
      throw InputError("{}: {}", source_, join(resolved.near_matches, ".\n"));
    }
    dataset_.treatments = std::move(resolved.treatments);
    notes_.append_range(resolved.notes);
    for (const std::string& near_match : resolved.near_matches) notes_.push_back(near_match + '.');
  }

  void drop_times() {
    const std::vector<double>& times = options_.exclude.times;
    each_rule("time", std::set(times.begin(), times.end()), [&](double time) {
      const auto then = [&](const Record& record) { return record.sample.time == time; };
      const std::size_t count = std::erase_if(records_.items, then);
      if (count == 0) throw InputError("--exclude-time {}: {} has no such time", time, source_);
      note_dropped(count, fmt::format("at time {}", time));
    });
    for (const Record& record : records_.items) {
      if (record.sample.time >= 0) continue;
      throw InputError(
          "{0}, line {1}: the time {2} is negative; count from the stimulus at time 0, or pass "
          "--exclude-time={2}",
          source_, record.line, record.sample.time);
    }
  }

  std::size_t treatment_named(std::string_view name, std::string_view option) const {
    if (const auto found = find_treatment(dataset_.treatments, name)) return *found;
    throw InputError("{}: \"{}\" is not among the treatments: {}", option, name,
                     listed_nearest(name, names_of(dataset_.treatments)));
  }

  void drop_treatment(const std::string& name) {
    const std::size_t t = treatment_named(name, "--exclude-treatment");
    note_dropped(std::erase_if(records_.items, [&](const Record& r) { return r.doses[t] != 0; }),
                 "with " + name);
    erase_at(dataset_.treatments, t);
    for (Record& record : records_.items) erase_at(record.doses, t);
  }

  void drop_signal(const std::string& name) {
    const auto s = index_of(records_.signals, name);
    if (!s) {
      throw InputError("--exclude-signal: \"{}\" is not among the signals: {}", name,
                       listed_nearest(name, records_.signals));
    }
    erase_at(records_.signals, *s);
    erase_at(dataset_.sites, *s);
    // A target may be unmeasured, but an inhibiting site is always a signal.
    for (Treatment& drug : dataset_.treatments) std::erase(drug.inhibiting_sites, name);
    for (Record& record : records_.items) erase_at(record.sample.values, *s);
    notes_.push_back(fmt::format("Left out the signal {}.", name));
  }

  void drop_empty_records() {
    std::erase_if(records_.items, [](const Record& record) {
      return std::ranges::all_of(record.sample.values, is_missing);
    });
  }

  /// `whole` has every experiment, so that a name means the same dose in each condition.
  void drop_condition(const std::string& condition, const Dataset& whole) {
    std::vector<double> doses(dataset_.treatments.size());
    for (const NamedDose& part : parse_condition(condition, names_of(dataset_.treatments))) {
      const std::size_t t = treatment_named(part.name, "--exclude-condition");
      doses[t] = part.is_bare ? implied_dose(whole, t) : part.dose;
    }
    if (std::erase_if(dataset_.experiments, [&](const auto& e) { return e.doses == doses; }) == 0) {
      throw InputError("--exclude-condition {}: no experiment has exactly these doses", condition);
    }
    notes_.push_back(fmt::format("Left out the experiment {}.",
                                 condition_name(dataset_.treatments, doses, whole)));
  }

  void correct() {
    if (options_.correct_loading) {
      correct_loading(records_);
      notes_.emplace_back("Each sample was corrected for its loading.");
    }
    if (!options_.batch_column.empty()) {
      correct_batches(records_);
      notes_.push_back(fmt::format("Batch effects by {} were removed.", options_.batch_column));
    }
  }

  void note_steady_state() {
    if (sheet_.treatments().empty()) {
      throw sheet_.table().error(sheet_.table().header,
                                 "no column gives a treatment or a time; if one does, say --column "
                                 "NAME=treatment or --column NAME=time");
    }
    notes_.push_back(fmt::format(
        "{}, so the data are read as a steady state: one sampling after the treatment, at time {}.",
        sheet_.columns(Role::time).empty() ? "There is no time column" : "Every time is zero",
        steady_state_time));
  }

  void note_oddities() {
    std::vector<std::string> unused, empty, constant, dates;
    for (std::size_t t = 0; t < dataset_.treatments.size(); ++t) {
      if (dataset_.highest_dose(t) == 0) unused.push_back(dataset_.treatments[t].name);
    }
    for (std::size_t s = 0; s < dataset_.signals.size(); ++s) {
      const std::vector<double> values = dataset_.measured_values(s);
      if (looks_like_date(dataset_.signals[s])) dates.push_back(dataset_.signals[s]);
      if (values.empty()) {
        empty.push_back(dataset_.signals[s]);
      } else if (std::ranges::min(values) == std::ranges::max(values)) {
        constant.push_back(dataset_.signals[s]);
      }
    }
    if (!unused.empty()) notes_.push_back(fmt::format("Never applied: {}.", listed(unused)));
    if (!empty.empty()) notes_.push_back(fmt::format("Never measured: {}.", listed(empty)));
    if (!constant.empty()) notes_.push_back(fmt::format("Constant: {}.", listed(constant)));
    if (!dates.empty()) {
      notes_.push_back(
          fmt::format("A spreadsheet may have made dates of genes' names: {}.", listed(dates)));
    }
  }

  void note_dropped(std::size_t rows, std::string_view which) {
    if (rows > 0) notes_.push_back(fmt::format("Left out {} {}.", counted(rows, "row"), which));
  }

  template <class T>
  static void erase_at(std::vector<T>& items, std::size_t index) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
  }

  const Sheet& sheet_;
  const std::string& source_;
  const ReadOptions& options_;
  PanelContext* panel_;
  Records records_;
  Dataset dataset_;
  std::vector<std::string> notes_;
};

}  // namespace

std::vector<LineRows> rows_by_line(const Sheet& sheet) {
  std::vector<LineRows> lines;
  std::map<std::string, std::size_t> places;
  for (auto row = sheet.table().rows.begin(); const std::string& name : sheet.cell_lines()) {
    const auto [place, is_new] = places.try_emplace(name, lines.size());
    if (is_new) lines.push_back({name});
    lines[place->second].rows.push_back(&*row++);
  }
  return lines;
}

Reading read_line(const Sheet& sheet, LineRows line, const ReadOptions& options,
                  PanelContext* panel) {
  return LineReader(sheet, options, panel).read(std::move(line));
}

}  // namespace sigweave::data
