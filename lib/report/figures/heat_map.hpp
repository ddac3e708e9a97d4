#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "data/dataset.hpp"
#include "data/network.hpp"
#include "report/draw/picture.hpp"

namespace sigweave::report {

struct CellLook {
  std::string fill;
  /// A letter on the cell, so that colour is not all that tells.
  std::string mark = {};
};

/// Named rows by named columns.
struct HeatMap {
  struct Cell {
    std::size_t row = 0, column = 0;
    CellLook look;
    std::string tooltip;
  };

  std::string row_title, column_title;
  std::vector<std::string> rows, columns;
  std::vector<Cell> cells = {};

  std::string svg() const;
};

/// A key's swatch, with an outline that shows a white one too.
Style swatch(std::string_view fill);

struct EdgePalette {
  std::function<CellLook(const data::Edge&)> look;
  std::vector<Key> keys;
};

/// By sign, and at half strength where an edge's sureness is `threshold`.
EdgePalette sureness_palette(const data::Network& network, double threshold);

inline constexpr std::size_t most_heat_cells = 12'000;

/// Sources by targets, with the first `most_heat_cells` edges, and each protein's sites together.
Picture edge_map(const data::Network& network, const EdgePalette& palette,
                 const data::Dataset& data);

}  // namespace sigweave::report
