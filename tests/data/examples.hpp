#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "data/midas.hpp"
#include "support/catch.hpp"

namespace sigweave::testing {

using Names = std::vector<std::string>;
using Numbers = std::vector<double>;

inline const std::string clean_midas =
    "TR:A549:CellLine,TR:EGF,TR:MEKi,DA:ALL,DV:ERK,DV:MEK\n"
    "1,0,0,0,0.125,0.25\n"
    "1,1,0,7.5,1200.5,3.5\n"
    "1,1,0.5,7.5,NaN,-2.75\n";

inline data::Dataset dataset_of(const std::string& text, const data::ReadOptions& options = {}) {
  return data::parse_midas(text, "data.csv", options).dataset;
}

/// Checks that `read` is refused with a message that holds `cause`.
template <class Read>
void check_refused(Read read, const std::string& cause) {
  std::string message = "(accepted)";
  try {
    read();
  } catch (const InputError& error) {
    message = error.what();
  }
  CAPTURE(message, cause);
  CHECK(message.contains(cause));
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline void refused(const std::string& text, const std::string& cause,
                    const data::ReadOptions& options = {}) {
  check_refused([&] { dataset_of(text, options); }, cause);
}

}  // namespace sigweave::testing
