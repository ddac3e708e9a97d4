#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "base/output.hpp"
#include "data/line_groups.hpp"
#include "evaluate/differences.hpp"
#include "workflows/log.hpp"

namespace sigweave::workflows {

/// What profiles are of, and the headings of their two names.
struct Subject {
  const char* plural;
  std::array<std::string_view, 2> headings;
};
inline constexpr Subject edge_subject{"edges", {"source", "target"}};
inline constexpr Subject treatment_subject{"effects of treatments", {"condition", "signal"}};

/// Writes profiles as long tables, and logs how many differ.
class DifferenceTables {
 public:
  /// With `traits`, each group of two lines or more is set against the trait's other lines. Throws
  /// InputError if that gives nothing to test.
  DifferenceTables(Log& log, std::vector<std::string> lines, std::span<const data::Trait> traits,
                   double rate);

  /// A row for each profile and line, or with traits for each profile and group.
  void write(const Output& out, const Subject& subject,
             std::span<const evaluate::Profile> profiles) const;

 private:
  std::size_t add_lines(data::TableWriter& table,
                        std::span<const evaluate::Profile> profiles) const;
  std::size_t add_groups(data::TableWriter& table,
                         std::span<const evaluate::Profile> profiles) const;
  const char* verdict(double q) const { return q <= rate_ ? "yes" : "no"; }

  Log& log_;
  std::vector<std::string> lines_;
  std::vector<evaluate::Contrast> contrasts_;
  double rate_;
};

}  // namespace sigweave::workflows
