#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "base/output.hpp"
#include "data/treatments.hpp"
#include "workflows/context.hpp"

namespace sigweave::workflows {

enum class ExportFormat { sbml, petab, network };

struct ExportOptions {
  std::filesystem::path run;
  /// The line of a panel; empty for none.
  std::string cell_line;
  /// A file, or for PEtab a folder.
  Output out;
  /// Unset, it follows the extension of `out`: none is PEtab.
  std::optional<ExportFormat> format;
  /// Unset, the member with the lowest training error.
  std::optional<std::size_t> member;
  /// The doses that an SBML model is set to; empty for the first experiment's.
  std::string condition;
  data::TreatmentFacts facts;
};

void write_export(const Context& context, const ExportOptions& options);

}  // namespace sigweave::workflows
