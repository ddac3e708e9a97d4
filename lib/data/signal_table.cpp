#include "data/signal_table.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "data/antibodies.hpp"
#include "data/dataset.hpp"
#include "data/nearest.hpp"
#include "data/table.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

using Words = std::vector<std::string>;

const Words signal_headings{"signal", "protein", "gene", "site", "effect", "phenotype"};

/// Two answers, each with its spellings; the first is the one that messages give.
struct Choice {
  Words yes;
  Words no;
};
const Choice inhibits{{"inhibiting", "inhibits", "inhibitory", "inhibition", "-1", "-"},
                      {"activating", "activates", "activatory", "activation", "1", "+1", "+"}};
const Choice yes_or_no{{"yes", "y", "true", "1", "x"}, {"no", "n", "false", "0"}};

class SignalTable {
 public:
  explicit SignalTable(const std::filesystem::path& path)
      : table_(read_table(path,
                          [](std::string_view cell) {
                            return index_of(signal_headings, simplified(cell)).has_value();
                          })),
        names_(table_.column("signal")) {}

  std::vector<Site> sites(std::span<const std::string> signals, Words& notes) const {
    note_other_columns(notes);
    std::vector<Site> sites = sites_of(signals);
    std::map<std::string, std::size_t> lines;
    Words absent;
    for (const Row& row : table_.rows) {
      const std::string& name = row.cells[names_];
      if (name.empty()) throw table_.error(row, names_, "the signal's name is missing");
      const std::optional<std::size_t> signal = find_signal(signals, name);
      const auto [earlier, is_first] = lines.emplace(signal ? signals[*signal] : name, row.line);
      if (!is_first) {
        throw table_.error(row, names_,
                           fmt::format("{} is on line {} already", name, earlier->second));
      }
      Site site = site_in(row, earlier->first);
      if (signal) {
        sites[*signal] = std::move(site);
      } else {
        absent.push_back(name);
      }
    }
    if (absent.size() == table_.rows.size()) {
      throw InputError("{}: no row names one of the data's signals: {}", table_.source,
                       listed_nearest(absent.empty() ? "" : absent[0], signals));
    }
    if (!absent.empty()) {
      notes.push_back(fmt::format("The data lack {} of the signal table: {}.",
                                  counted(absent.size(), "signal"), listed(absent, 6)));
    }
    return sites;
  }

 private:
  /// By its name, with or without "DV:", or else by its only other spelling.
  static std::optional<std::size_t> find_signal(std::span<const std::string> signals,
                                                std::string_view name) {
    if (!index_of(signals, name) && lower(name).starts_with("dv:")) name.remove_prefix(3);
    if (const auto exact = index_of(signals, name)) return exact;
    const std::string key = spelling_key(name);
    if (std::ranges::count(signals, key, spelling_key) != 1) return std::nullopt;
    return std::ranges::find(signals, key, spelling_key) - signals.begin();
  }

  void note_other_columns(Words& notes) const {
    Words others;
    for (std::size_t c = 0; c < table_.header.cells.size(); ++c) {
      const std::string& cell = table_.header.cells[c];
      const std::string key = simplified(cell);
      if (index_of(signal_headings, key)) {
        if (table_.column(key) != c)
          throw table_.error(table_.header, c, "this column is there twice");
        continue;
      }
      for (const std::string& heading : signal_headings) {
        if (table_.find_column(heading) || edit_distance(key, heading) > 1 + heading.size() / 6)
          continue;
        throw table_.error(table_.header, c,
                           fmt::format("unknown column \"{}\": did you mean {}?", cell, heading));
      }
      if (!cell.empty()) others.push_back(cell);
    }
    if (!others.empty())
      notes.push_back(fmt::format("Unused columns of the signal table: {}.", listed(others)));
  }

  std::optional<std::string> text(const Row& row, std::string_view heading) const {
    const std::optional<std::size_t> column = table_.find_column(heading);
    if (!column || is_blank(row.cells[*column])) return std::nullopt;
    return row.cells[*column];
  }

  std::optional<bool> answer(const Row& row, std::string_view heading, const Choice& choice) const {
    const std::optional<std::string> cell = text(row, heading);
    if (!cell) return std::nullopt;
    if (index_of(choice.yes, lower(*cell))) return true;
    if (index_of(choice.no, lower(*cell))) return false;
    throw table_.error(
        row, table_.column(heading),
        fmt::format("\"{}\" is neither {} nor {}", *cell, choice.yes[0], choice.no[0]));
  }

  Site site_in(const Row& row, const std::string& signal) const {
    const Site named = site_of(signal);
    std::string residue = text(row, "site").value_or(named.residue);
    if (const Site read = site_of("x_" + residue); !read.residue.empty()) residue = read.residue;
    Site site = known_site(text(row, "protein").value_or(named.protein), residue);
    if (const auto genes = text(row, "gene")) site.genes = split(*genes, ",;/| ");
    if (!site.genes.empty() && site.effect == SiteEffect::activating)
      site.effect = known_site(site.genes[0], residue).effect;
    if (const auto inhibiting = answer(row, "effect", inhibits))
      site.effect = *inhibiting ? SiteEffect::inhibiting : SiteEffect::activating;
    site.is_phenotype = answer(row, "phenotype", yes_or_no).value_or(site.is_phenotype);
    return site;
  }

  Table table_;
  std::size_t names_;
};

}  // namespace

std::vector<Site> read_signal_table(const std::filesystem::path& path,
                                    std::span<const std::string> signals,
                                    std::vector<std::string>& notes) {
  return SignalTable(path).sites(signals, notes);
}

}  // namespace sigweave::data
