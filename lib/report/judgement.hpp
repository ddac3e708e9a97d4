#pragma once

#include <array>
#include <cmath>
#include <string>

namespace sigweave::report {

/// How far one of the opening statements supports the result.
enum class Verdict { good, fair, poor, untested };

inline const char* word_for(Verdict verdict) {
  constexpr std::array words{"good", "fair", "poor", "untested"};
  return words.at(static_cast<std::size_t>(verdict));
}

/// What to do about a weak verdict.
struct Step {
  std::string advice;
  /// Ready for a shell; empty if no command does it.
  std::string command = {};
};

struct Judgement {
  Verdict verdict = Verdict::untested;
  std::string question;
  std::string answer;
  /// Unless the verdict is good: a clause for the bottom line, and the next step.
  std::string concern;
  Step next;
};

/// `good` from one level of a measure, `fair` from another, and otherwise `poor`.
inline Verdict grade(double measure, double good, double fair) {
  if (std::isnan(measure)) return Verdict::untested;
  return measure >= good ? Verdict::good : measure >= fair ? Verdict::fair : Verdict::poor;
}

}  // namespace sigweave::report
