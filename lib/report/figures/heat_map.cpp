#include "report/figures/heat_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <unordered_set>
#include <utility>

#include "report/figures/proteins.hpp"
#include "report/wording.hpp"

namespace sigweave::report {
namespace {

using Anchor = TextStyle::Anchor;

constexpr double label_size = 10.5;
constexpr std::size_t heading_letters = 48;

double label_room(const std::vector<std::string>& names) {
  double room = 0;
  for (const std::string& name : names)
    room = std::max(room, text_width(shortened(name, heading_letters), label_size));
  return room + 26;
}

/// The nodes that stand at one end of some edge.
std::vector<std::string> ends(const data::Network& network, std::string data::Edge::* end,
                              const data::Dataset& data) {
  std::unordered_set<std::string_view> used;
  for (const data::Edge& edge : network.edges) used.insert(edge.*end);
  std::vector<std::string> names = network.nodes;
  std::erase_if(names, [&](const std::string& node) { return used.erase(node) == 0; });
  return by_protein(names, data);
}

std::map<std::string_view, std::size_t> places(const std::vector<std::string>& names) {
  std::map<std::string_view, std::size_t> result;
  for (const std::string& name : names) result.emplace(name, result.size());
  return result;
}

}  // namespace

std::string HeatMap::svg() const {
  const auto height = static_cast<double>(rows.size());
  const auto width = static_cast<double>(columns.size());
  const double left = label_room(rows);
  // A small map fits a phone.
  const double side =
      std::clamp(std::floor(std::min((wide_tile - left) / width, 600 / height)), 12.0, 30.0);
  const Box box{left, label_room(columns), side * width, side * height};
  const double across = std::max(box.width, text_width(column_title));
  const double down = std::max(box.height, text_width(row_title));
  Figure figure(box.x + across + 4, box.y + down + 4);
  figure.text(box.x, 8, column_title);
  figure.text(8, box.y, row_title, {Anchor::end, true});
  const Style grid = Style::line("#EEEEEE", 1);
  double y = box.y;
  for (const std::string& name : rows) {
    figure.segment(grid, box.x, y, box.x + box.width, y);
    figure.text(box.x - 5, y + side / 2, shortened(name, heading_letters),
                {Anchor::end, false, label_size});
    y += side;
  }
  double x = box.x;
  for (const std::string& name : columns) {
    figure.segment(grid, x, box.y, x, box.y + box.height);
    figure.text(x + side / 2, box.y - 5, shortened(name, heading_letters),
                {Anchor::start, true, label_size});
    x += side;
  }
  figure.rectangle(Style::line("#BBBBBB", 1), box);
  for (const Cell& cell : cells) {
    x = box.x + static_cast<double>(cell.column) * side;
    y = box.y + static_cast<double>(cell.row) * side;
    figure.cell({x + 0.5, y + 0.5, side - 1, side - 1}, cell.look.fill, cell.tooltip);
    figure.text(x + side / 2, y + side / 2, cell.look.mark, {Anchor::middle});
  }
  return figure.svg();
}

Style swatch(std::string_view fill) {
  return {Style::Mark::area, Style::area(fill).attributes + R"( stroke="#BBBBBB")"};
}

EdgePalette sureness_palette(const data::Network& network, double threshold) {
  const bool probable = network.has_beliefs();
  const double highest = probable ? 1 : std::max(threshold, network.edges.front().sureness());
  const auto fill = [=](int sign, double sureness) {
    return colour::tint(colour::of_sign(sign),
                        sureness <= threshold
                            ? 0.45 * sureness / threshold
                            : 0.45 + 0.4 * (sureness - threshold) / (highest - threshold));
  };
  EdgePalette palette{[=](const data::Edge& edge) {
    const char* mark = edge.sureness() < threshold ? ""
                       : edge.sign > 0             ? "+"
                       : edge.sign < 0             ? "−"
                                                   : "±";
    return CellLook{fill(edge.sign, edge.sureness()), mark};
  }};
  for (const auto& [sign, name] : {std::pair(1, "activates"), {-1, "inhibits"}, {0, "either sign"}})
    palette.keys.push_back({swatch(fill(sign, highest)), name});
  std::string prefix = probable ? "probability " : "score ";
  for (const double sureness : {threshold / 5, threshold, highest}) {
    palette.keys.push_back(
        {swatch(fill(1, sureness)),
         std::exchange(prefix, "") + (probable ? percent(sureness) : number(sureness))});
  }
  return palette;
}

Picture edge_map(const data::Network& network, const EdgePalette& palette,
                 const data::Dataset& data) {
  HeatMap map{"source", "target", ends(network, &data::Edge::source, data),
              ends(network, &data::Edge::target, data)};
  const auto rows = places(map.rows), columns = places(map.columns);
  for (const data::Edge& edge :
       std::span(network.edges).first(std::min(network.edges.size(), most_heat_cells))) {
    map.cells.push_back({rows.at(edge.source), columns.at(edge.target), palette.look(edge),
                         fmt::format("{} → {}: {}{}", edge.source, edge.target,
                                     edge.belief ? chance(edge.sureness()) : number(edge.score),
                                     edge.unknown ? ", unknown from the data" : "")});
  }
  Picture picture;
  picture.legend(palette.keys);
  picture.add(map.svg());
  return picture;
}

}  // namespace sigweave::report
