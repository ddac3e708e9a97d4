#include "report/draw/picture.hpp"

#include <utility>

namespace sigweave::report {

void Picture::add(std::string svg) {
  if (rows_.empty()) new_row();
  rows_.back().push_back(std::move(svg));
}

void Picture::heading(std::string_view text, double size) {
  constexpr double boldness = 1.15;
  const std::vector<std::string> lines = wrapped(text, wide_tile / boldness, size);
  const double step = size + 4;
  Figure figure(wide_tile, 6 + step * static_cast<double>(lines.size()));
  double y = 6 - step / 2;
  for (const std::string& line : lines)
    figure.text(1, y += step, line, {.size = size, .bold = true});
  new_row();
  add(figure.svg());
  new_row();
}

void Picture::legend(const std::vector<Key>& keys) {
  new_row();
  for (const Key& key : keys) {
    Figure figure(38 + text_width(key.label), 18);
    figure.legend(0, 9, {key});
    add(figure.svg());
  }
  new_row();
}

}  // namespace sigweave::report
