#include "workflows/model_tables.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "data/table.hpp"
#include "data/text.hpp"

namespace sigweave::workflows {
namespace {

namespace fs = std::filesystem;
using NameSet = std::set<std::string>;

std::optional<fs::path> find_table(const fs::path& folder, const std::string& stem) {
  for (const char* extension : {".tsv", ".csv"}) {
    if (exists(folder / (stem + extension))) return folder / (stem + extension);
  }
  return std::nullopt;
}

// A table whose cells are checked as they are read.
class ModelTable {
 public:
  ModelTable(const fs::path& folder, const std::string& stem, const NameSet& columns) {
    const auto is_heading = [&](std::string_view cell) {
      return columns.contains(data::simplified(cell));
    };
    table_ =
        data::read_table(find_table(folder, stem).value_or(folder / (stem + ".tsv")), is_heading);
    if (table_.rows.empty()) throw InputError("{} has no rows", table_.source);
    // Beside an absent column, an unknown one is most likely its misspelling.
    const auto is_present = [&](const std::string& name) {
      return table_.find_column(name).has_value();
    };
    const auto absent = std::ranges::find_if_not(columns, is_present);
    for (std::size_t c = 0; absent != columns.end() && c < table_.header.cells.size(); ++c) {
      const std::string& heading = table_.header.cells[c];
      if (heading.empty() || is_heading(heading)) continue;
      throw table_.error(
          table_.header, c,
          fmt::format(R"(unknown column "{}", while there is no column "{}")", heading, *absent));
    }
  }

  const std::vector<data::Row>& rows() const { return table_.rows; }

  const std::string& text(const data::Row& row, const char* column) const {
    return row.cells[table_.column(column)];
  }

  void require(bool holds, const data::Row& row, const char* column, const char* rule) const {
    if (holds) return;
    throw table_.error(row, table_.column(column),
                       fmt::format("\"{}\" {}", text(row, column), rule));
  }

  const std::string& new_name(const data::Row& row, const char* column, NameSet& names) const {
    const std::string& name = text(row, column);
    require(!name.empty() && names.insert(name).second, row, column, "is empty or repeated");
    return name;
  }

  // Never negative. Only a column with a fallback may be absent or blank.
  double amount(const data::Row& row, const char* column,
                std::optional<double> fallback = {}) const {
    if (fallback && is_absent(row, column)) return *fallback;
    const double value = table_.number(row, table_.column(column));
    require(value >= 0, row, column, "is negative");
    return value;
  }

  double positive(const data::Row& row, const char* column) const {
    require(amount(row, column) > 0, row, column, "is not positive");
    return amount(row, column);
  }

  // Whether the cell is one of `yes`, rather than one of `no`. An absent one is.
  bool choose(const data::Row& row, const char* column, const NameSet& yes, const NameSet& no,
              const char* rule) const {
    if (is_absent(row, column)) return true;
    const std::string word = data::lower(text(row, column));
    require(yes.contains(word) || no.contains(word), row, column, rule);
    return yes.contains(word);
  }

  bool is_measured(const data::Row& row) const {
    return choose(row, "measured", {"1", "1.0", "yes", "true"}, {"0", "0.0", "no", "false"},
                  "is neither 1 nor 0");
  }

 private:
  bool is_absent(const data::Row& row, const char* column) const {
    return !table_.find_column(column) || data::is_blank(text(row, column));
  }

  data::Table table_;
};

}  // namespace

bool holds_reactions(const fs::path& folder) {
  const bool reactions = find_table(folder, "reactions").has_value();
  if (reactions != find_table(folder, "nodes").has_value()) return reactions;
  throw InputError(
      "{} must be a folder with either reactions.tsv and species.tsv, or nodes.tsv "
      "and edges.tsv",
      folder.string());
}

simulate::ReactionNetwork read_reaction_network(const fs::path& folder) {
  simulate::ReactionNetwork model;
  NameSet names;
  const ModelTable species(folder, "species", {"species", "initial", "measured"});
  for (const data::Row& row : species.rows()) {
    model.species.push_back({species.new_name(row, "species", names),
                             species.amount(row, "initial"), species.is_measured(row)});
  }
  const ModelTable reactions(folder, "reactions", {"reactants", "products", "forward", "backward"});
  for (const data::Row& row : reactions.rows()) {
    const auto side = [&](const char* column) {
      std::vector<std::string> parts = data::split(reactions.text(row, column), "+");
      const auto is_known = [&](const std::string& part) { return names.contains(part); };
      reactions.require(std::ranges::all_of(parts, is_known), row, column,
                        "names something that is not in the table of species");
      return parts;
    };
    model.reactions.push_back(
        {side("reactants"), side("products"), reactions.amount(row, "forward")});
    if (const double backward = reactions.amount(row, "backward", 0); backward > 0) {
      model.reactions.push_back({side("products"), side("reactants"), backward});
    }
  }
  return model;
}

simulate::LogicNetwork read_logic_network(const fs::path& folder) {
  simulate::LogicNetwork model;
  NameSet names;
  const ModelTable nodes(folder, "nodes", {"node", "gate", "rate", "initial", "measured"});
  for (const data::Row& row : nodes.rows()) {
    const bool all = nodes.choose(row, "gate", {"and", "single"}, {"or"}, "is neither AND nor OR");
    const double initial = nodes.amount(row, "initial", 0);
    nodes.require(initial <= 1, row, "initial", "is above 1");
    model.nodes.push_back({nodes.new_name(row, "node", names),
                           all ? simulate::Gate::all : simulate::Gate::any,
                           nodes.positive(row, "rate"), initial, nodes.is_measured(row)});
  }
  const ModelTable edges(folder, "edges", {"source", "target", "sign", "n", "k"});
  for (const data::Row& row : edges.rows()) {
    const std::string& source = edges.text(row, "source");
    const auto is_twin = [&](const std::string& name) {
      return data::simplified(name) == data::simplified(source);
    };
    edges.require(
        !source.empty() && (names.contains(source) || std::ranges::none_of(names, is_twin)), row,
        "source", "is empty, or is spelt nearly like a node");
    edges.require(names.contains(edges.text(row, "target")), row, "target",
                  "is not in the table of nodes");
    const bool activates = edges.choose(row, "sign", {"1", "+1", "1.0", "+"}, {"-1", "-1.0", "-"},
                                        "is neither 1 nor -1");
    model.edges.push_back({source, edges.text(row, "target"), activates ? 1 : -1,
                           edges.positive(row, "n"), edges.positive(row, "k")});
  }
  return model;
}

}  // namespace sigweave::workflows
