#include "report/draw/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "data/text.hpp"

namespace sigweave::report {
namespace {

using Anchor = TextStyle::Anchor;

bool starts_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

std::string pixels(double value) {
  std::string text;
  append_tenths(text, tenths(value));
  return text;
}

}  // namespace

std::string colour::tint(std::string_view colour, double strength) {
  std::string result = "#";
  for (std::size_t i = 1; i < colour.size(); i += 2) {
    const double full = std::stoi(std::string(colour.substr(i, 2)), nullptr, 16);
    result +=
        fmt::format("{:02X}", std::lround(std::lerp(255.0, full, std::clamp(strength, 0.0, 1.0))));
  }
  return result;
}

Style Style::line(std::string_view colour, double width) {
  return {Mark::line,
          fmt::format(R"(fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round")",
                      colour, width)};
}

Style Style::dashed(std::string_view colour, double width) {
  return {Mark::line, line(colour, width).attributes + R"( stroke-dasharray="4 3")"};
}

Style Style::area(std::string_view colour) {
  return {Mark::area, fmt::format(R"(fill="{}")", colour)};
}

Style Style::dots(std::string_view colour, double diameter) {
  return {Mark::dots, line(colour, diameter).attributes + R"( stroke-linecap="round")"};
}

long tenths(double pixels) { return static_cast<long>(10 * pixels + std::copysign(0.5, pixels)); }

void append_tenths(std::string& text, long count) {
  if (count < 0) text += '-';
  const fmt::format_int whole(std::abs(count) / 10);
  for (const char digit : std::string_view(whole.data(), whole.size())) text += digit;
  if (const long tenth = std::abs(count) % 10; tenth != 0) {
    text += '.';
    text += static_cast<char>('0' + tenth);
  }
}

double text_width(std::string_view text, double size) {
  double ems = 0;
  for (const char byte : text) {
    if (!starts_letter(byte)) continue;
    const bool narrow = std::string_view(" ,.:;()'fijlrt").find(byte) != std::string_view::npos;
    const bool small = (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '_';
    const bool wide = std::string_view("mwMW%+=<>").find(byte) != std::string_view::npos;
    ems += narrow ? 0.36 : wide ? 0.92 : small ? 0.62 : 0.74;
  }
  return size * ems;
}

std::vector<std::string> wrapped(std::string_view text, double width, double size) {
  std::vector<std::string> lines;
  while (text_width(text, size) > width) {
    std::size_t fits = 0;
    for (std::size_t i = 1; i < text.size(); ++i) {
      if (!starts_letter(text[i])) continue;
      if (fits > 0 && text_width(text.substr(0, i), size) > width) break;
      fits = i;
    }
    if (fits == 0) break;
    const std::size_t blank = text.find_last_of(" _", fits - 1);
    const std::size_t cut = blank != std::string_view::npos && 2 * blank >= fits ? blank + 1 : fits;
    lines.emplace_back(text.substr(0, cut));
    text.remove_prefix(cut);
  }
  lines.emplace_back(text);
  return lines;
}

std::string shortened(std::string_view text, std::size_t letters) {
  std::size_t seen = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (starts_letter(text[i]) && ++seen > letters) return std::string(text.substr(0, i)) + "…";
  }
  return std::string(text);
}

std::string& Figure::layer(Layers& layers, const std::string& attributes) {
  const auto found = std::ranges::find(layers, attributes, &Layers::value_type::first);
  return found != layers.end() ? found->second : layers.emplace_back(attributes, "").second;
}

void Figure::segment(const Style& style, double x1, double y1, double x2, double y2) {
  path(style) +=
      fmt::format("M{} {}l{} {}", pixels(x1), pixels(y1), pixels(x2 - x1), pixels(y2 - y1));
}

void Figure::rectangle(const Style& style, const Box& box) {
  path(style) += fmt::format("M{} {}h{}v{}h{}z", pixels(box.x), pixels(box.y), pixels(box.width),
                             pixels(box.height), pixels(-box.width));
}

void Figure::cell(const Box& box, std::string_view fill, std::string_view tooltip) {
  cells_ += fmt::format(
      R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"><title>{}</title></rect>)",
      pixels(box.x), pixels(box.y), pixels(box.width), pixels(box.height), fill,
      data::xml_escaped(tooltip));
}

void Figure::text(double x, double y, std::string_view text, const TextStyle& style) {
  if (text.empty()) return;
  const char* anchor = style.anchor == Anchor::start ? "start"
                       : style.anchor == Anchor::end ? "end"
                                                     : "middle";
  const double drop = 0.35 * style.size;  // from the middle to the baseline
  const std::string group = fmt::format(R"(text-anchor="{}" font-size="{}"{}{})", anchor,
                                        style.size, style.bold ? " font-weight=\"bold\"" : "",
                                        style.upright ? " transform=\"rotate(-90)\"" : "");
  layer(texts_, group) +=
      fmt::format(R"(<text x="{}" y="{}">{}</text>)", pixels(style.upright ? -y : x),
                  pixels((style.upright ? x : y) + drop), data::xml_escaped(text));
}

void Figure::legend(double x, double y, const std::vector<Key>& keys) {
  for (const auto& [style, label, glyph] : keys) {
    if (!glyph.empty()) {
      path(style) += fmt::format("M{} {}{}", pixels(x), pixels(y - 9), glyph);
    } else if (style.mark == Style::Mark::area) {
      rectangle(style, {x + 3, y - 5, 16, 10});
    } else if (style.mark == Style::Mark::line) {
      segment(style, x + 1, y, x + 20, y);
    } else {
      segment(style, x + 13, y, x + 13.1, y);
    }
    text(x + 25, y, label);
    x += 38 + text_width(label);
  }
}

void Figure::define(std::string_view id, const Figure& shared) {
  beneath_ += fmt::format(R"(<g id="{}">)", id);
  shared.append_content(beneath_);
  beneath_ += "</g>";
}

void Figure::reuse(std::string_view id) { beneath_ += fmt::format(R"(<use href="#{}"/>)", id); }

void Figure::append_content(std::string& svg) const {
  const auto out = std::back_inserter(svg);
  svg += beneath_;
  for (const auto& [attributes, data] : shapes_) {
    if (!data.empty()) fmt::format_to(out, "<path {} d=\"{}\"/>", attributes, data);
  }
  svg += cells_;
  for (const auto& [attributes, texts] : texts_)
    fmt::format_to(out, "<g {}>{}</g>", attributes, texts);
}

std::string Figure::svg() const {
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="Helvetica,Arial,sans-serif" fill="{2}">)",
      std::ceil(width_), std::ceil(height_), colour::ink);
  append_content(svg);
  return svg += "</svg>";
}

}  // namespace sigweave::report
