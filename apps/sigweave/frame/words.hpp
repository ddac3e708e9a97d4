#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sigweave::app {

/// A key or keyword in its one spelling: "--Max_In degree" becomes "max-in-degree".
std::string normalised(std::string_view word);

/// The most similar of `known`, which is not empty.
std::string nearest(std::string_view word, const std::vector<std::string>& known);

}  // namespace sigweave::app
