#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/sites.hpp"

namespace sigweave::data {

enum class TreatmentKind { stimulus, inhibitor, overexpression };

/// One `TR:` column.
struct Treatment {
  /// The column without its prefix and tag: "EGF", "pi3ki", "INH1".
  std::string name;
  TreatmentKind kind = TreatmentKind::stimulus;
  /// The nodes that an inhibitor or overexpression acts on, measured or not. Empty when unknown.
  std::vector<std::string> targets;
  /// The signals that switch off a protein which the inhibitor blocks. It acts as if they were
  /// high, so they are not among `targets`.
  std::vector<std::string> inhibiting_sites = {};

  bool is_stimulus() const { return kind == TreatmentKind::stimulus; }
  bool is_inhibitor() const { return kind == TreatmentKind::inhibitor; }
  bool operator==(const Treatment&) const = default;
};

/// One row's readings, a value a signal in the file's units; NaN where there is none.
struct Sample {
  double time = 0;
  std::vector<double> values;
};

/// Where an experiment's time-zero samples came from.
enum class TimeZero { own, same_inhibitors, common, absent };

/// One combination of treatments that was measured after time zero.
struct Experiment {
  /// A dose a treatment, as written in the file.
  std::vector<double> doses;
  /// Sorted by time, replicates kept. A baseline that serves several experiments is in each.
  std::vector<Sample> samples;
  TimeZero time_zero = TimeZero::own;
  /// In a panel, its place in `Dataset::lines`.
  std::size_t line = 0;
};

/// The measurements of one cell line, or of a panel.
struct Dataset {
  std::string cell_line;
  std::vector<Treatment> treatments;
  std::vector<std::string> signals;
  std::vector<Experiment> experiments;
  /// One a signal, or none if the names say all that is known. Read it through `signal_sites`.
  std::vector<Site> sites = {};
  /// A panel's cell lines, by which its experiments are sorted. Its `cell_line` is empty.
  std::vector<std::string> lines = {};

  bool is_panel() const { return !lines.empty(); }
  /// One a signal.
  std::vector<Site> signal_sites() const;
  /// Every sampling time, sorted.
  std::vector<double> times() const;
  /// For each experiment, whether its time-zero samples are a baseline that an earlier one has too.
  /// The file holds such a baseline once, and an error counts it once.
  std::vector<bool> repeated_baselines() const;

  /// Over all experiments; zero for a treatment that was never applied.
  double highest_dose(std::size_t treatment) const;
  /// A signal's values in every experiment, without the missing ones.
  std::vector<double> measured_values(std::size_t signal) const;
};

std::optional<std::size_t> index_of(std::span<const std::string> names, std::string_view name);

}  // namespace sigweave::data
