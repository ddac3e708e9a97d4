#include "workflows/difference_tables.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "data/sheet.hpp"
#include "data/text.hpp"
#include "workflows/score_tables.hpp"

namespace sigweave::workflows {
namespace {

using data::rounded;

std::vector<evaluate::Contrast> contrasts_of(const data::Trait& trait) {
  std::vector<std::string> groups = data::distinct(trait.groups);
  std::erase(groups, "");
  std::vector<evaluate::Contrast> contrasts;
  for (const std::string& group : groups) {
    evaluate::Contrast contrast{trait.name, group,
                                groups.size() == 2 ? groups[group == groups[0] ? 1 : 0] : "others"};
    for (std::size_t l = 0; l < trait.groups.size(); ++l) {
      if (!trait.groups[l].empty())
        (trait.groups[l] == group ? contrast.in_group : contrast.in_other).push_back(l);
    }
    if (contrast.in_group.size() < 2 || contrast.in_other.empty()) continue;
    contrasts.push_back(std::move(contrast));
    if (groups.size() == 2) break;  // the second would mirror it
  }
  return contrasts;
}

}  // namespace

DifferenceTables::DifferenceTables(Log& log, std::vector<std::string> lines,
                                   std::span<const data::Trait> traits, double rate)
    : log_(log), lines_(std::move(lines)), rate_(rate) {
  for (const data::Trait& trait : traits) {
    const std::vector<evaluate::Contrast> own = contrasts_of(trait);
    contrasts_.append_range(own);
    std::vector<std::string> unknown;
    for (std::size_t l = 0; l < lines_.size(); ++l) {
      if (trait.groups[l].empty()) unknown.push_back(lines_[l]);
    }
    for (const std::string& group : trait.groups) {
      if (!own.empty() && !group.empty() && std::ranges::count(trait.groups, group) == 1)
        log.warn("{} is \"{}\" in just one line, which only counts against the other groups",
                 trait.name, group);
    }
    if (own.empty()) {
      log.warn("{} is not tested: that takes two lines of one group, and a line of another",
               trait.name);
    } else if (!unknown.empty()) {
      log.warn("{} is not given for {}, which its tests leave out", trait.name,
               data::listed(unknown));
    }
  }
  if (!traits.empty() && contrasts_.empty()) throw InputError("--groups has no groups to compare");
}

void DifferenceTables::write(const Output& out, const Subject& subject,
                             std::span<const evaluate::Profile> profiles) const {
  data::TableWriter table(table_separator(out.path));
  table.cells(subject.headings);
  const std::size_t differing =
      contrasts_.empty() ? add_lines(table, profiles) : add_groups(table, profiles);
  out.write(table.text());
  log_.info("{} of {} {} differ between the {}, at a false discovery rate of {}", differing,
            profiles.size(), subject.plural, contrasts_.empty() ? "lines" : "groups", rate_);
}

std::size_t DifferenceTables::add_lines(data::TableWriter& table,
                                        std::span<const evaluate::Profile> profiles) const {
  table.row("cell_line", "effect", "lower_95", "upper_95", "departs", "line_q", "differs", "q");
  std::size_t differing = 0;
  for (const auto& [cause, signal, effects, q, line_q] : profiles) {
    differing += q <= rate_ ? 1 : 0;
    for (std::size_t l = 0; l < lines_.size(); ++l) {
      table.row(cause, signal, lines_[l], rounded(effects[l].size), rounded(effects[l].lower),
                rounded(effects[l].upper), verdict(line_q[l]), rounded(line_q[l]), verdict(q),
                rounded(q));
    }
  }
  return differing;
}

std::size_t DifferenceTables::add_groups(data::TableWriter& table,
                                         std::span<const evaluate::Profile> profiles) const {
  table.row("trait", "group", "against", "effect", "effect_against", "difference", "lower_95",
            "upper_95", "differs", "q");
  std::set<std::size_t> differing;
  for (const auto& [p, c, in_group, in_other, lower, upper, q] :
       test_groups(profiles, contrasts_)) {
    if (q <= rate_) differing.insert(p);
    table.row(profiles[p].cause, profiles[p].signal, contrasts_[c].trait, contrasts_[c].group,
              contrasts_[c].other, rounded(in_group), rounded(in_other),
              rounded(in_group - in_other), rounded(lower), rounded(upper), verdict(q), rounded(q));
  }
  return differing.size();
}

}  // namespace sigweave::workflows
