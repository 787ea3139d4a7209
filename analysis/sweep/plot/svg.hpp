// SVG that carries its own styling, so that it looks the same in the report and in a paper.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace axfp::plot {

/// A point on the page, in pixels from the top left.
struct Spot {
  double x = 0;
  double y = 0;
};

struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  Spot centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  Box grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
  bool overlaps(const Box& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }
  bool holds(const Box& other) const {
    return left <= other.left && other.right <= right && top <= other.top && other.bottom <= bottom;
  }
};

inline Box box_at(Spot spot) { return {spot.x, spot.y, spot.x, spot.y}; }

inline constexpr double font_size = 13;

/// Escapes any bytes for use as the text of an element or attribute, in XML or HTML.
std::string escaped(std::string_view text);

/// The reader's font is unknown, so this allows for DejaVu Sans, the widest that is usual.
double text_width(std::string_view text, double size = font_size);

/// A long name loses its middle, since names of files tend to differ at their ends.
std::string shortened(std::string_view name, std::size_t most_characters = 36);

enum class Anchor : std::uint8_t { start, middle, end };

/// A drawing. Each `style` is pasted in as ready-made attributes; all other text is escaped here.
class Svg {
 public:
  void add(std::string_view markup) { body_.append(markup).push_back('\n'); }
  void line(std::span<const Spot> spots, std::string_view style);
  void line(Spot from, Spot to, std::string_view style);
  void rectangle(const Box& box, std::string_view style);
  /// `at` is level with the middle of the digits.
  void text(Spot at, Anchor anchor, std::string_view words, std::string_view style = "");
  /// Text that reads upwards, around `centre`.
  void upright_text(Spot centre, std::string_view words);
  /// Sets "-2e-06" with a minus sign and a raised power of ten.
  void number(Spot at, Anchor anchor, std::string_view digits);

  /// Draws small print below a drawing whose bottom right corner is `corner`. Returns the new
  /// corner.
  Spot notes(Spot corner, const std::vector<std::string>& sentences);

  std::string document(Spot size, std::string_view title) const;

 private:
  void text_element(Spot at, Anchor anchor, std::string_view markup, std::string_view style);

  std::string body_;
};

}  // namespace axfp::plot
