#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sigweave::report {

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
namespace colour {
inline constexpr std::string_view blue = "#0072B2";
inline constexpr std::string_view vermilion = "#D55E00";
inline constexpr std::string_view green = "#009E73";
inline constexpr std::string_view orange = "#E69F00";
inline constexpr std::string_view sky = "#56B4E9";
inline constexpr std::string_view purple = "#CC79A7";
inline constexpr std::string_view grey = "#777777";
inline constexpr std::string_view ink = "#222222";
inline constexpr std::string_view rule = "#DDDDDD";

inline std::string_view of_sign(int sign) { return sign > 0 ? blue : sign < 0 ? vermilion : grey; }
/// From white at 0 to the colour itself at 1.
std::string tint(std::string_view colour, double strength);
}  // namespace colour

/// How a shape is drawn, as SVG attributes.
struct Style {
  enum class Mark { line, area, dots };
  Mark mark = Mark::line;
  std::string attributes;

  static Style line(std::string_view colour, double width = 1.5);
  static Style dashed(std::string_view colour, double width = 1);
  static Style area(std::string_view colour);
  static Style dots(std::string_view colour, double diameter = 4);
};

/// One entry of a legend.
struct Key {
  Style style;
  std::string label;
  /// Relative path data from the corner of a box of 22 by 18 pixels; empty for the style's plain
  /// mark.
  std::string glyph = {};
};

/// In pixels, from the top left.
struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

struct TextStyle {
  enum class Anchor { start, middle, end };
  Anchor anchor = Anchor::start;
  /// Reading upwards.
  bool upright = false;
  double size = 11;
  bool bold = false;
};

/// Positions are written to a tenth of a pixel.
long tenths(double pixels);
void append_tenths(std::string& text, long count);

/// The room that a label takes, roughly.
double text_width(std::string_view text, double size = TextStyle().size);
/// Lines of at most `width` pixels, broken at blanks where there are any.
std::vector<std::string> wrapped(std::string_view text, double width,
                                 double size = TextStyle().size);
/// Cut to `letters`, with an ellipsis.
std::string shortened(std::string_view text, std::size_t letters);

/// One SVG picture that needs no style sheet. All shapes of one style form one path, drawn in the
/// order of first use, which keeps a figure of many plots small.
class Figure {
 public:
  Figure(double width, double height) : width_(width), height_(height) {}

  /// The path data of all shapes of a style, to add to.
  std::string& path(const Style& style) { return layer(shapes_, style.attributes); }
  void segment(const Style& style, double x1, double y1, double x2, double y2);
  void rectangle(const Style& style, const Box& box);
  /// A rectangle of its own, with a tooltip.
  void cell(const Box& box, std::string_view fill, std::string_view tooltip);
  /// `y` is the middle of the line.
  void text(double x, double y, std::string_view text, const TextStyle& style = {});
  /// `y` is the middle of the row.
  void legend(double x, double y, const std::vector<Key>& keys);
  /// Draws `shared` beneath all else, under a name that is unique in the page.
  void define(std::string_view id, const Figure& shared);
  /// Draws what another figure of the page defined.
  void reuse(std::string_view id);

  double width() const { return width_; }
  std::string svg() const;

 private:
  using Layers = std::vector<std::pair<std::string, std::string>>;
  static std::string& layer(Layers& layers, const std::string& attributes);
  void append_content(std::string& svg) const;

  double width_;
  double height_;
  std::string beneath_;
  Layers shapes_;
  Layers texts_;
  std::string cells_;
};

}  // namespace sigweave::report
