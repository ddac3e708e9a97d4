#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/draw/figure.hpp"

namespace sigweave::report {

/// In pixels. A phone shows one wide tile or two narrow ones side by side, and the page three or
/// six.
inline constexpr double wide_tile = 344;
inline constexpr double narrow_tile = wide_tile / 2;

/// Rows of SVG tiles. On the page a row wraps to fit the screen, and the tiles are saved as one
/// file.
class Picture {
 public:
  void new_row() { rows_.emplace_back(); }
  /// To the last row.
  void add(std::string svg);
  /// Each of these takes a row of its own.
  void heading(std::string_view text, double size = 12);
  void legend(const std::vector<Key>& keys);

  const std::vector<std::vector<std::string>>& rows() const { return rows_; }

 private:
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace sigweave::report
