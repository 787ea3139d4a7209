#include "analysis/error/operands/cells.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <string>
#include <utility>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace axfp::operands {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_blank(char c) { return c == ' ' || c == '\t'; }

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// The first place outside quotes that `is_wanted`, or the text's size.
template <class IsWanted>
std::size_t find_unquoted(std::string_view text, IsWanted is_wanted) {
  bool is_in_quotes = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') is_in_quotes = !is_in_quotes;
    if (!is_in_quotes && is_wanted(at)) return at;
  }
  return text.size();
}

char delimiter_of(std::string_view line) {
  const std::string_view text = trimmed(line);
  const auto has = [&](char c) {
    return find_unquoted(text, [&](std::size_t at) { return text[at] == c; }) < text.size();
  };
  if (has(';')) return ';';
  if (!has(',')) return line.find('\t') == nowhere ? ' ' : '\t';
  // A comma beside a tab parts the cells, and the tab only aligns them.
  return has('\t') && text.find(",\t") == nowhere && text.find("\t,") == nowhere ? '\t' : ',';
}

void add_cell(std::string_view text, TextRow& row) {
  const bool is_quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  const bool is_address = text.starts_with('@') && is_hex_word(text.substr(1));
  row.has_readmem_mark = row.has_readmem_mark || is_address;
  if (is_address || (text.empty() && is_blank(row.delimiter))) return;
  row.cells.push_back({is_quoted ? trimmed(text.substr(1, text.size() - 2)) : text, is_quoted});
}

void split_cells(std::string_view text, TextRow& row) {
  row.delimiter = delimiter_of(text);
  for (bool is_last = false; !is_last; ++row.places) {
    // Between tabs a name may have blanks in it, but a blank still ends a number.
    const std::string_view start = trimmed(text);
    const bool ends_at_blank = row.delimiter == '\t' && !start.empty() &&
                               std::isalpha(static_cast<unsigned char>(start[0])) == 0;
    const std::size_t end = find_unquoted(text, [&](std::size_t at) {
      return text[at] == row.delimiter || (ends_at_blank && text[at] == ' ');
    });
    add_cell(trimmed(text.substr(0, end)), row);
    is_last = end == text.size();
    text.remove_prefix(is_last ? end : end + 1);
  }
  while (!row.cells.empty() && row.cells.back().text.empty()) row.cells.pop_back();
  if (row.delimiter == ' ') row.places = row.cells.size();
}

}  // namespace

bool RowReader::next(TextRow& row) {
  while (!rest_.empty()) {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }) - rest_.begin());
    std::string_view line = without_byte_order_mark(rest_.substr(0, end));
    rest_.remove_prefix(
        std::min(end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1), rest_.size()));

    row.line = ++line_;
    row.cells.clear();
    row.places = 0;
    row.has_readmem_mark = false;
    row.text = row.comment = {};
    while (!line.empty()) {
      if (is_in_block_comment_) {
        if (line.find("*/") == nowhere) break;
        line.remove_prefix(line.find("*/") + 2);
      }
      const std::size_t comment = find_unquoted(line, [&](std::size_t at) {
        if (line[at] == '#')
          return !is_missing_value(line.substr(at, line.find_first_of(" \t,;", at) - at));
        if (line[at] == '%') return at == 0;
        return line[at] == '/' && (line.substr(at, 2) == "//" || line.substr(at, 2) == "/*");
      });
      if (row.cells.empty()) row.text = line.substr(0, comment);
      split_cells(line.substr(0, comment), row);
      line.remove_prefix(comment);
      row.has_readmem_mark = row.has_readmem_mark || line.starts_with('/');
      is_in_block_comment_ = line.starts_with("/*");
      if (!is_in_block_comment_) row.comment = std::exchange(line, {});
    }
    if (!row.cells.empty() || !row.comment.empty() || row.has_readmem_mark) return true;
  }
  return false;
}

std::optional<double> decimal_value(std::string_view cell) {
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (error == std::errc{} && end == cell.data() + cell.size()) return value;

  // The rarer spellings: a plus, a typeset minus, a decimal comma, hex, or beyond a double's range.
  if (cell.empty() || (cell.find_first_of("xX") != nowhere && cell.find_first_of("pP") == nowhere))
    return std::nullopt;
  std::string text{cell};
  boost::replace_all(text, "\u2212", "-");
  std::ranges::replace(text, ',', '.');
  char* last = nullptr;
  value = std::strtod(text.c_str(), &last);
  return last == text.c_str() + text.size() ? std::optional{value} : std::nullopt;
}

bool is_whole_number(std::string_view cell) {
  return !cell.empty() && (cell[0] != '0' || cell.size() == 1) &&
         std::ranges::all_of(cell, [](char c) { return c >= '0' && c <= '9'; });
}

bool is_hex_word(std::string_view cell) {
  return !cell.empty() && cell[0] != '_' && std::ranges::all_of(cell, [](unsigned char c) {
    return std::isxdigit(c) != 0 || c == '_';
  });
}

bool is_missing_value(std::string_view cell) {
  constexpr std::array<std::string_view, 11> spellings{"NA",    "N/A",   "<NA>",    "None",
                                                       "NULL",  "#N/A",  "#DIV/0!", "#VALUE!",
                                                       "#NUM!", "#REF!", "#NAME?"};
  return std::ranges::count(spellings, cell) > 0;
}

std::optional<BitPattern> bare_pattern(std::string_view digits, int base) {
  std::string text{digits};
  std::erase(text, '_');
  const std::optional<std::uint64_t> bits = parse_digits(text, base);
  if (!bits) return std::nullopt;
  return BitPattern{*bits, static_cast<int>(text.size()) * (base == 2 ? 1 : 4)};
}

std::optional<BitPattern> prefixed_pattern(std::string_view cell) {
  if (has_hex_prefix(cell)) return bare_pattern(cell.substr(2), 16);
  if (cell.starts_with("0b")) return bare_pattern(cell.substr(2), 2);
  const std::size_t tick = cell.find('\'');
  if (tick == nowhere) return std::nullopt;
  const std::string base = lower_case(cell.substr(tick + 1, 1));
  if (base != "h" && base != "b") return std::nullopt;
  std::optional<BitPattern> pattern = bare_pattern(cell.substr(tick + 2), base == "h" ? 16 : 2);
  if (!pattern || tick == 0) return pattern;
  const std::optional<std::uint64_t> size = parse_digits(cell.substr(0, tick), 10);
  if (!size || *size > 64) return std::nullopt;
  return BitPattern{pattern->bits, static_cast<int>(*size)};
}

}  // namespace axfp::operands
