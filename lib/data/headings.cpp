#include "data/headings.hpp"

#include <algorithm>
#include <set>

#include "data/text.hpp"
#include "data/units.hpp"

namespace sigweave::data {
namespace {

bool says_cell_line(std::string_view text) {
  return is_one_of(text, {"cellline", "celltype", "celllines", "celltypes"});
}

bool says_dose(std::string_view text) {
  return is_one_of(text, {"dose", "doses", "dosage", "concentration", "conc"});
}

bool says_unit(std::string_view text) { return is_one_of(text, {"unit", "units"}); }

bool says_treatment(std::string_view text) {
  return is_one_of(text, {"treatment", "treatments", "condition", "conditions", "perturbation",
                          "perturbations", "perturbagen", "cue", "cues"});
}

std::optional<TreatmentKind> kind_named(std::string_view text) {
  if (is_one_of(text, {"stimuli", "stimulus", "stimulation", "stimulant", "stim", "ligand",
                       "ligands", "cytokines", "growthfactor", "growthfactors"})) {
    return TreatmentKind::stimulus;
  }
  if (is_one_of(text,
                {"inhibitors", "inhibitor", "inhibition", "inhib", "drug", "drugs", "compound",
                 "smallmolecule", "sirna", "shrna", "rnai", "knockdown", "knockout"})) {
    return TreatmentKind::inhibitor;
  }
  if (is_one_of(text, {"overexpression"})) return TreatmentKind::overexpression;
  return std::nullopt;
}

bool is_tag(std::string_view text) {
  return says_cell_line(text) || kind_named(text) || says_treatment(text) ||
         is_one_of(text, {"cytokine", "cells"});
}

/// What follows "TR:". Some tools put the tag first.
std::optional<Column> treatment_column(std::string_view text) {
  if (says_cell_line(text)) return Column{Role::cell_line};
  Column column{Role::dose, std::string(text)};
  if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
    std::string_view name = trim(text.substr(0, colon));
    std::string_view tag = trim(text.substr(colon + 1));
    if (!is_tag(tag)) std::swap(name, tag);
    if (!is_tag(tag)) return std::nullopt;
    column.name = name;
    if (says_cell_line(tag) || is_one_of(tag, {"cells"}))
      return Column{Role::cell_line, column.name};
    column.tag = is_one_of(tag, {"cytokine"}) ? TreatmentKind::stimulus : kind_named(tag);
  }
  if (is_one_of(column.name, {"nocyto", "noinhib", "nolig"})) column.role = Role::ignored;
  return column;
}

/// A plain heading in its parts: "Drug dose (uM)" and "drug_dose_uM" have two words and a unit.
struct Phrase {
  /// All before the unit.
  std::string text;
  std::vector<std::string> words;
  std::string unit;
};

Phrase phrase_of(std::string_view heading) {
  constexpr std::string_view gaps = " _.";
  // A keyboard for Chinese or Japanese gives wide brackets.
  constexpr std::string_view wide_open = "\uFF08", wide_close = "\uFF09";
  const std::size_t wide = heading.find(wide_open);
  const std::size_t bracket = std::min(heading.find_first_of("(["), wide);
  Phrase phrase{std::string(trim(heading.substr(0, bracket)))};
  phrase.words = split(phrase.text, gaps);
  if (bracket != std::string_view::npos) {
    const std::string_view inner =
        heading.substr(bracket + (bracket == wide ? wide_open.size() : 1));
    phrase.unit =
        trim(inner.substr(0, std::min(inner.find_first_of(")]"), inner.find(wide_close))));
  } else if (phrase.words.size() > 1 &&
             (time_unit(phrase.words.back()) || dose_unit(phrase.words.back()))) {
    phrase.unit = phrase.words.back();
    phrase.words.pop_back();
    phrase.text.erase(phrase.text.rfind(phrase.unit));
    phrase.text.erase(phrase.text.find_last_not_of(gaps) + 1);
  }
  return phrase;
}

/// "drug" for "Drug 2", "drug_A" and "Drug name".
std::string unnumbered(std::vector<std::string> words) {
  if (words.size() > 1 && (words.back().size() == 1 || is_one_of(words.back(), {"name", "id"}))) {
    words.pop_back();
  }
  std::string word = simplified(join(words, ""));
  word.erase(word.find_last_not_of("0123456789") + 1);
  return word;
}

bool describes_sample(std::span<const std::string> words) {
  const auto is_label = [](const std::string& word) {
    return is_one_of(
        word, {"replicate", "replicates", "rep",        "repeat",     "batch", "plate", "well",
               "sample",    "sampleid",   "samplename", "experiment", "exp",   "run",   "date",
               "donor",     "operator",   "barcode",    "slide",      "gel",   "lane",  "passage",
               "file",      "filename",   "index",      "row",        "col",   "column"});
  };
  const auto is_spread = [](const std::string& word) {
    return is_one_of(word, {"sd", "se", "sem", "std", "stdev", "stderr"});
  };
  const bool ends_as_label = is_one_of(words.back(), {"replicate", "rep", "batch", "date", "id",
                                                      "cellid", "fileid", "wellid", "plateid"});
  return is_label(words[0]) || ends_as_label || is_spread(words.back());
}

}  // namespace

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, simplified(text)) != words.end();
}

std::string prefix_of(std::string_view heading) {
  const std::size_t colon = heading.find(':');
  if (colon == std::string_view::npos) return "";
  const std::string prefix = simplified(heading.substr(0, colon));
  return is_one_of(prefix, {"tr", "da", "dv", "id"}) ? prefix : "";
}

std::vector<std::string> unmangled(std::span<const std::string> headings) {
  std::vector<std::string> restored(headings.begin(), headings.end());
  std::set<std::string> prefixes;
  for (std::string& heading : restored) {
    if (heading.size() > 3 && (heading[2] == '.' || heading[2] == '_') &&
        is_one_of(heading.substr(0, 2), {"tr", "da", "dv", "id"})) {
      const std::size_t last = heading.rfind(heading[2]);
      if (lower(heading.substr(0, 2)) == "tr") {
        // The tag may itself have two words, as "Cell type" has.
        for (const std::size_t gap : {heading.rfind(heading[2], last - 1), last}) {
          if (gap < 3 || gap >= heading.size() || !is_tag(heading.substr(gap + 1))) continue;
          heading[gap] = ':';
          break;
        }
      }
      heading[2] = ':';
    }
    prefixes.insert(prefix_of(heading));
  }
  prefixes.erase("");
  prefixes.erase("id");
  // One prefix alone may be a signal's name, such as TR_alpha.
  if (prefixes.size() < 2) restored.assign(headings.begin(), headings.end());
  return restored;
}

bool equal_if_mangled(std::string_view a, std::string_view b) {
  const auto is_filler = [](char c) { return c == '.' || c == '_'; };
  return std::ranges::equal(lower(a), lower(b), [&](char x, char y) {
    return x == y || ((is_filler(x) || is_filler(y)) && simplified(std::string{x, y}).empty());
  });
}

std::optional<Column> midas_column(std::string_view heading) {
  const std::string prefix = prefix_of(heading);
  const std::string name(trim(heading.substr(heading.find(':') + 1)));
  if (prefix == "tr") return treatment_column(name);
  if (prefix == "id" && says_cell_line(name)) return Column{Role::cell_line};
  return Column{prefix == "da" ? Role::time : prefix == "dv" ? Role::value : Role::id, name};
}

std::optional<Column> certain_column(std::string_view heading) {
  const Phrase phrase = phrase_of(heading);
  const std::string word = simplified(phrase.text);
  const auto as = [&](Role role) {
    return Column{role, std::string(heading), kind_named(word), 0, phrase.unit};
  };
  if (is_one_of(word, {"time", "timepoint", "timemin", "timeh"})) return as(Role::time);
  if (is_one_of(word, {"signal", "readout", "protein", "antibody"})) return as(Role::signal_name);
  if (word == "value") return as(Role::value);
  if (says_cell_line(word)) return Column{Role::cell_line};
  if (is_one_of(word, {"stimuli", "stimulus", "ligand", "inhibitors", "inhibitor", "drug",
                       "overexpression", "treatment", "condition"})) {
    return as(Role::treatment_name);
  }
  if (says_dose(word)) return as(Role::named_dose);
  if (is_one_of(word, {"replicate", "rep", "batch", "plate", "well", "sample", "id", "type", "note",
                       "notes", "comment", "comments", "remarks", "unit", "sd", "se", "sem", "n",
                       "schedule"})) {
    return as(Role::id);
  }
  return std::nullopt;
}

std::optional<Column> likely_column(std::string_view heading) {
  const Phrase phrase = phrase_of(heading);
  const std::vector<std::string>& words = phrase.words;
  if (words.empty()) return std::nullopt;
  const std::string stem = unnumbered(words);
  Column column{.name = std::string(heading), .unit = phrase.unit};
  const auto says_time = [](const std::string& word) {
    return is_one_of(word, {"time", "times", "timepoint", "timepoints", "duration"});
  };
  if (heads_units(heading)) return Column{Role::id, column.name};
  if (std::ranges::any_of(words, says_time) || lower(phrase.text) == "t" ||
      (time_unit(phrase.text) && (phrase.text.size() > 1 || phrase.text == "h"))) {
    column.role = Role::time;
    if (time_unit(phrase.text)) column.unit = phrase.text;
  } else if (std::ranges::any_of(words, says_dose) || says_dose(stem) || stem.ends_with("dose") ||
             stem.ends_with("conc")) {
    column.role = Role::named_dose;
  } else if (kind_named(stem) || says_treatment(stem) ||
             is_one_of(stem, {"agent", "pretreatment"})) {
    column.role = Role::treatment_name;
    column.tag = kind_named(stem);
  } else if (says_cell_line(stem) || is_one_of(stem, {"cell", "cells", "line"})) {
    return Column{Role::cell_line};
  } else if (is_one_of(stem, {"analyte", "marker", "variable", "phosphoprotein", "phosphosite"})) {
    column.role = Role::signal_name;
  } else if (describes_sample(words)) {
    column.role = Role::id;
  } else {
    return std::nullopt;
  }
  return column;
}

Column dose_column(std::string_view heading) {
  Column column = treatment_column(heading).value_or(Column{Role::dose, std::string(heading)});
  Phrase phrase = phrase_of(column.name);
  if (dose_unit(phrase.unit) && !phrase.text.empty()) {
    column.unit = phrase.unit;
    column.name = phrase.text;
  }
  if (phrase.words.size() > 1 && std::erase_if(phrase.words, says_dose) == 1) {
    column.name = join(phrase.words, " ");
  }
  return column;
}

bool is_sample_heading(std::string_view cell) {
  if (!prefix_of(cell).empty() || certain_column(cell)) return true;
  return cell.size() > 3 && (cell[2] == '.' || cell[2] == '_') &&
         is_one_of(cell.substr(0, 2), {"tr", "da", "dv"});
}

bool heads_row_names(std::string_view heading) {
  return heading.empty() || heading == "X" || heading == "...1" ||
         is_one_of(heading, {"unnamed0", "rownames", "rowname", "index"});
}

bool heads_units(std::string_view heading) {
  return std::ranges::any_of(split(heading, " _.()"), says_unit) ||
         is_one_of(heading, {"timeunit", "timeunits", "doseunit", "doseunits", "concunit",
                             "concunits", "unit1", "unit2"});
}

std::string subject_of(std::string_view heading) {
  std::string subject = simplified(phrase_of(heading).text);
  for (const std::string_view word :
       {"concentration", "conc", "dosage", "doses", "dose", "units", "unit", "name"}) {
    if (const auto at = subject.find(word); at != std::string::npos) subject.erase(at, word.size());
  }
  return subject;
}

}  // namespace sigweave::data
