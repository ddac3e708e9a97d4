#pragma once

#include <string>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "store/result_draft.hpp"
#include "support/catch.hpp"

namespace sigweave::testing {

inline store::Identity example(const std::string& seed = "1") {
  const data::Dataset data{
      .cell_line = "line/1",
      .treatments = {{"EGF"}, {"drug", data::TreatmentKind::inhibitor, {"NF-κB", "a/b"}}},
      .signals = {"NF-κB", "a/b"},
      .experiments = {{{1, 0}, {{0, {1, missing}}, {5, {2, 3}}}},
                      {{1, 0.5}, {{5, {4, 5}}}, data::TimeZero::absent}},
      .sites = {{"NF-κB", ""}, {"a/b", ""}}};
  return {"seldom", data, {{"seed", seed}}};
}

inline void write_result(const std::filesystem::path& path, const store::Header& header,
                         const store::Fill& fill) {
  store::ResultDraft draft(path, header.identity);
  fill(draft.root());
  draft.publish(header.partial, header.versions);
}

inline void no_tables(const store::Group&) {}

template <class Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace sigweave::testing

#define CHECK_REFUSED(action, text)                   \
  CHECK_THAT(refusal([&] { action; }),                \
             Catch::Matchers::Predicate<std::string>( \
                 [](const std::string& message) { return message.contains(text); }, text))
