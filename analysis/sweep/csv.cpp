#include "analysis/sweep/csv.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>
#include <utility>

#include "support/unicode.hpp"

namespace axfp {
namespace {

bool looks_like_formula(std::string_view text) { return text.find_first_of("=+-@\t\r") == 0; }

/// Removes a cell from the start of `text`, and leaves what ends it.
std::string take_cell(std::string_view& text, char delimiter) {
  std::string cell;
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  // "a""b" is two quoted runs, with a quote between them.
  for (std::size_t end = 0; text.starts_with('"') && (end = text.find('"', 1)) < text.size();) {
    cell += text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    if (text.starts_with('"')) cell += '"';
  }
  const std::size_t end = std::min(text.find_first_of(std::string{delimiter, '\n'}), text.size());
  cell += text.substr(0, end);
  text.remove_prefix(end);
  boost::trim(cell);
  return cell.starts_with('\'') && looks_like_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace

std::vector<CsvRecord> csv_records(std::string_view text, char delimiter) {
  std::string lines = boost::replace_all_copy(std::string{text}, "\r\n", "\n") + '\n';
  std::ranges::replace(lines, '\r', '\n');
  std::vector<CsvRecord> records;
  CsvRecord record{1};
  std::size_t line = 1;
  for (std::string_view rest = lines; !rest.empty(); rest.remove_prefix(1)) {
    const char* const start = rest.data();
    record.cells.push_back(take_cell(rest, delimiter));
    line += std::count(start, rest.data() + 1, '\n');
    if (rest.front() == delimiter) continue;
    if (!std::ranges::all_of(record.cells, &std::string::empty)) records.push_back(record);
    record = {line};
  }
  return records;
}

std::string csv_cell(std::string_view text) {
  std::string cell = (looks_like_formula(text) ? "'" : "") + printable_utf8(text);
  if (cell.find_first_of(",;\"\r\n") == std::string::npos) return cell;
  return '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
}

std::optional<double> spreadsheet_number(std::string_view cell) {
  std::string text{cell.substr(cell.starts_with('+') ? 1 : 0)};
  boost::replace_first(text, "\u2212", "-");
  boost::replace_first(text, ",", ".");
  const bool is_percentage = text.ends_with('%');
  if (is_percentage) text = boost::trim_right_copy(text.substr(0, text.size() - 1));
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return is_percentage ? value / 100 : value;
}

}  // namespace axfp
