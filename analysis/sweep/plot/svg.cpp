#include "analysis/sweep/plot/svg.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/nowide/utf/convert.hpp>

#include "analysis/sweep/wrapped_text.hpp"
#include "support/unicode.hpp"

namespace axfp::plot {
namespace {

std::u32string characters_of(std::string_view text) {
  const std::string valid = printable_utf8(text);
  return boost::nowide::utf::convert_string<char32_t>(valid.data(), valid.data() + valid.size());
}

double width_in_ems(char32_t character) {
  const auto is_one_of = [&](std::u32string_view set) { return set.find(character) < set.size(); };
  if (is_one_of(U" ijl.,:;'|/")) return 0.32;
  if (is_one_of(U"frtI()[]-!")) return 0.41;
  if (character > U'\u02FF' || is_one_of(U"mW@%")) return 1;
  if (is_one_of(U"wM=+<>#^~")) return 0.86;
  return character >= U'A' && character <= U'Z' ? 0.77 : 0.64;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string markup;
  for (const char c : printable_utf8(text)) {
    switch (c) {
      case '&': markup += "&amp;"; break;
      case '<': markup += "&lt;"; break;
      case '>': markup += "&gt;"; break;
      case '"': markup += "&quot;"; break;
      default: markup += c;
    }
  }
  return markup;
}

double text_width(std::string_view text, double size) {
  double ems = 0;
  for (const char32_t character : characters_of(text)) ems += width_in_ems(character);
  return ems * size;
}

std::string shortened(std::string_view name, std::size_t most_characters) {
  std::u32string text = characters_of(name);
  if (text.size() > most_characters)
    text.replace(most_characters / 2, text.size() - most_characters + 1, U"\u2026");
  return boost::nowide::utf::convert_string<char>(text.data(), text.data() + text.size());
}

void Svg::line(std::span<const Spot> spots, std::string_view style) {
  std::string points;
  for (const auto [x, y] : spots) points += fmt::format("{:.1f},{:.1f} ", x, y);
  add(fmt::format(R"(<polyline points="{}" fill="none" {}/>)", points, style));
}

void Svg::line(Spot from, Spot to, std::string_view style) { line(std::array{from, to}, style); }

void Svg::rectangle(const Box& box, std::string_view style) {
  add(fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)", box.left,
                  box.top, box.right - box.left, box.bottom - box.top, style));
}

void Svg::text(Spot at, Anchor anchor, std::string_view words, std::string_view style) {
  text_element(at, anchor, escaped(words), style);
}

void Svg::upright_text(Spot centre, std::string_view words) {
  text(centre, Anchor::middle, words,
       fmt::format(R"svg(transform="rotate(-90 {:.1f} {:.1f})")svg", centre.x, centre.y));
}

void Svg::number(Spot at, Anchor anchor, std::string_view digits) {
  const std::size_t e = digits.find('e');
  const auto with_minus = [](const std::string& text) {
    return boost::replace_first_copy(text, "-", "\u2212");
  };
  std::string markup = with_minus(std::string{digits.substr(0, e)});
  if (e != std::string_view::npos) {
    const int power = std::stoi(std::string{digits.substr(e + 1)});
    markup = fmt::format(R"({}10<tspan dy="-5" font-size="10">{}</tspan>)",
                         markup == "1" ? "" : markup + "\u00D7", with_minus(std::to_string(power)));
  }
  text_element(at, anchor, markup, "");
}

void Svg::text_element(Spot at, Anchor anchor, std::string_view markup, std::string_view style) {
  constexpr std::array anchors{"start", "middle", "end"};
  // Not every converter to PDF knows dominant-baseline.
  constexpr double to_baseline = 4.4;
  add(fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}"{}{}>{}</text>)", at.x,
                  at.y + to_baseline, anchors.at(static_cast<std::size_t>(anchor)),
                  style.empty() ? "" : " ", style, markup));
}

Spot Svg::notes(Spot corner, const std::vector<std::string>& sentences) {
  constexpr double size = 11;
  const auto characters = static_cast<std::size_t>(corner.x / (0.6 * size));
  for (const std::string& sentence : sentences) {
    for (const std::string& line : wrapped(sentence, characters)) {
      text({4, corner.y + 8}, Anchor::start, line,
           fmt::format(R"(class="note" font-size="{}" fill="#4a5565")", size));
      corner = {std::max(corner.x, 8 + text_width(line, size)), corner.y + size + 4};
    }
  }
  return corner;
}

std::string Svg::document(Spot size, std::string_view title) const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" aria-label="{2}" )"
                     R"(font-family="Helvetica, Arial, sans-serif" font-size="{3}">)"
                     "\n<rect width=\"{0:.0f}\" height=\"{1:.0f}\" fill=\"white\"/>\n{4}</svg>\n",
                     size.x, size.y, escaped(title), font_size, body_);
}

}  // namespace axfp::plot
