#include "analysis/error/operands/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <cctype>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>

#include "support/error.hpp"

namespace axfp::operands {
namespace {

bool starts_like_name(std::string_view cell) {
  const auto first = static_cast<unsigned char>(cell.empty() ? ' ' : cell.front());
  return std::isalpha(first) != 0 || first == '_' || first >= 0x80;
}

bool is_spelt_as_number(std::string_view cell) {
  return decimal_value(cell) || prefixed_pattern(cell) || is_missing_value(cell);
}

/// A word such as BE20 or a1 is a number only above other words in hex.
bool is_number(std::string_view cell, const TextRow& next) {
  if (is_spelt_as_number(cell)) return true;
  if (!is_hex_word(cell)) return false;
  if (!starts_like_name(cell)) return true;
  if (next.cells.empty()) return cell.size() > 1;
  const std::string_view below = next.cells.back().text;
  if (!is_hex_word(below)) return false;
  return cell.size() > 1 ? below.size() > 1 || below == "0"
                         : next.has_readmem_mark && below.size() == 1;
}

/// pandas numbers the columns that have no names: "0,1", or ",0,1" with the rows' numbers too.
bool numbers_the_columns(const TextRow& row, const TextRow& next, std::size_t first_number) {
  for (std::size_t k = first_number; k < row.cells.size(); ++k) {
    if (row.cells[k].text != std::to_string(k - first_number)) return false;
  }
  if (next.cells.empty()) return false;
  if (first_number > 0) return row.cells[0].text.empty() || is_spelt_as_number(next.cells[0].text);
  if (next.cells.size() == row.cells.size() + 1) return row.text.find_first_of(" \t") == 0;
  return row.cells.size() > 1 && std::ranges::none_of(next.cells, is_hex_word, &Cell::text);
}

enum class ColumnRole : std::uint8_t { unknown, a, b, x, y, row_number, result };

ColumnRole role_of(std::string_view name) {
  static const boost::regex operand{
      R"((?:(?:operand|op|input|in|i)[ _.]?)?([abxy])(?:_i|_in| *[(\[].*)?)"};
  static const boost::regex row_number{
      R"(|#|no\.?|nr\.?|id|idx|index|level_0|row(?:[ _.]?(?:names?|number|id))?|unnamed: 0(?:\.\d+)?|\.\.\.1)"
      R"(|step|cycle|time(?:stamp)?(?:[ _.(\[].*)?)"};
  static const boost::regex result{"result|product|expected|flags"};
  const std::string text = lower_case(excerpt(name));
  if (boost::smatch match; boost::regex_match(text, match, operand))
    return static_cast<ColumnRole>(1 + std::string_view{"abxy"}.find(match.str(1)));
  if (boost::regex_match(text, row_number)) return ColumnRole::row_number;
  return boost::regex_match(text, result) ? ColumnRole::result : ColumnRole::unknown;
}

/// Whether two names differ in one character alone, which puts the second first: val_b and val_a,
/// or op2 and op1.
bool are_named_in_reverse(std::string_view first, std::string_view second) {
  const auto [x, y] = std::ranges::mismatch(first, second);
  if (x == first.end() || y == second.end() || !std::equal(x + 1, first.end(), y + 1, second.end()))
    return false;
  const std::string pair = lower_case(std::string{*y, *x});
  return pair == "ab" || pair == "01" || pair == "12";
}

struct Header {
  explicit Header(TextRow source) : row{std::move(source)} {
    is_comment = row.cells.empty();
    // np.savetxt writes its header as a comment.
    const std::string_view comment = row.comment;
    if (is_comment)
      RowReader{comment.substr(std::min(comment.find_first_not_of("#%/ "), comment.size()))}.next(
          row);
    for (const Cell& cell : row.cells) roles.push_back(role_of(cell.text));
  }

  bool has(ColumnRole role) const { return std::ranges::count(roles, role) > 0; }
  bool names_both_operands() const { return has(ColumnRole::a) && has(ColumnRole::b); }

  TextRow row;
  bool is_comment = false;
  std::vector<ColumnRole> roles;
};

/// The row that names a and b, or else the last one. A comment counts only if it can be no prose.
Header header_among(const std::vector<TextRow>& rows, std::size_t columns) {
  Header best{{}};
  for (const TextRow& row : rows) {
    Header header{row};
    const bool has_known_names = header.names_both_operands() || header.has(ColumnRole::row_number);
    if (header.is_comment && (!has_known_names || header.roles.size() != columns)) continue;
    if (header.names_both_operands() || !best.names_both_operands()) best = std::move(header);
  }
  return best;
}

class ColumnChooser {
 public:
  ColumnChooser(Header header, const std::vector<ColumnTraits>& traits)
      : header_{std::move(header)}, traits_{traits}, names_(traits.size()), roles_(traits.size()) {
    choice_.columns.resize(traits.size());
    std::iota(choice_.columns.begin(), choice_.columns.end(), 0);
  }

  ColumnChoice choose(const TextRow& first_row) {
    name_columns(first_row);
    if (take_pair(ColumnRole::a, ColumnRole::b)) return choice_;
    leave_out_other_columns();
    const std::vector<std::size_t>& columns = choice_.columns;
    if (columns.size() > 1) require_no_row_numbers();
    if (columns.size() > 2) require_matrix();
    if (columns.size() != 2 || take_pair(ColumnRole::x, ColumnRole::y)) return choice_;
    if (roles_[columns[0]] == ColumnRole::b || roles_[columns[1]] == ColumnRole::a ||
        are_named_in_reverse(names_[columns[0]], names_[columns[1]]))
      std::ranges::reverse(choice_.columns);
    return choice_;
  }

 private:
  void name_columns(const TextRow& first_row) {
    std::vector<Cell> names = header_.row.cells;
    const std::size_t columns = traits_.size();
    if (names.size() > columns && first_row.places >= names.size() &&
        header_.row.delimiter == first_row.delimiter)
      throw InputError{"a cell is empty: the header names {}", counted(names.size(), "column")};
    if (names.size() > columns && header_.names_both_operands()) {
      // As in "operand b  operand a", where blanks part both the words and the columns.
      std::erase_if(names,
                    [](const Cell& name) { return role_of(name.text) == ColumnRole::unknown; });
    }
    if (!names.empty() && names.size() + 1 == columns && has_unnamed_row_names())
      names.insert(names.begin(), Cell{});
    if (names.size() > 1 && names.size() < columns && header_.row.delimiter != ' ') {
      throw InputError{"it has {}, but its header names {}: is that a decimal comma?",
                       counted(columns, "column"), names.size()};
    }
    if (names.size() != columns) return;  // It is a title.
    for (std::size_t k = 0; k < columns; ++k) {
      names_[k] = names[k].text;
      roles_[k] = role_of(names[k].text);
    }
  }

  /// R and pandas write a header that is one name short above the rows' names. So may a title be.
  bool has_unnamed_row_names() const {
    const ColumnTraits& first = traits_.front();
    if (first.are_labels() || (first.are_quoted && !traits_.back().are_quoted)) return true;
    const bool is_indented = header_.row.text.starts_with('\t') && traits_.size() > 1;
    if (!first.are_whole_numbers) return is_indented;
    if (is_indented || first.trend.counts_up() || others_have_fractions(0)) return true;
    refuse_row_numbers(0);
  }

  bool others_have_fractions(std::size_t column) const {
    return std::all_of(traits_.begin() + column + 1, traits_.end(),
                       [](const ColumnTraits& each) { return each.has_fraction; });
  }

  void require_no_row_numbers() const {
    const std::vector<std::size_t>& columns = choice_.columns;
    std::vector<ColumnTrend> trends;
    trends.reserve(columns.size());
    for (const std::size_t k : columns) trends.push_back(traits_[k].trend);
    for (std::size_t place = 0; place < columns.size(); ++place) {
      const std::size_t k = columns[place];
      if (roles_[k] == ColumnRole::a || roles_[k] == ColumnRole::b) continue;
      if ((place == 0 && traits_[k].counts_rows()) || may_be_index(place, trends))
        refuse_row_numbers(k);
    }
  }

  [[noreturn]] static void refuse_row_numbers(std::size_t column) {
    throw InputError{
        "column {} may hold row numbers or operands. In a header, name it 'row' if it numbers the "
        "rows, or name the operands' columns 'a' and 'b'",
        column + 1};
  }

  /// Takes the two columns with these roles, if there is one of each.
  bool take_pair(ColumnRole first, ColumnRole second) {
    if (std::ranges::count(roles_, first) != 1 || std::ranges::count(roles_, second) != 1)
      return false;
    const auto place = [&](ColumnRole role) -> std::size_t {
      return std::ranges::find(roles_, role) - roles_.begin();
    };
    if (choice_.columns.size() > 2) choice_.notices.emplace_back("read only the columns a and b");
    choice_.columns = {place(first), place(second)};
    return true;
  }

  void leave_out_other_columns() {
    std::erase_if(choice_.columns, [&](std::size_t k) {
      const ColumnTraits& traits = traits_[k];
      const bool is_named = !names_[k].empty();
      const bool names_rows =
          (roles_[k] == ColumnRole::row_number && (k == 0 || (is_named && !traits.has_fraction))) ||
          (traits.are_labels() && (k == 0 || is_named)) ||
          (k == 0 && traits.are_quoted && !traits_.back().are_quoted);
      const bool holds_results = roles_[k] == ColumnRole::result && k > 0;
      if (traits_.size() == 1 || !(names_rows || holds_results)) return false;
      choice_.notices.push_back(
          fmt::format("left out column {}, which {}", k + 1,
                      names_rows ? "numbers or names the rows" : "holds results"));
      return true;
    });
  }

  /// A matrix's columns have no names, or names that differ only in a number, as V1, V2 and V3 do.
  void require_matrix() const {
    std::set<std::string> stems;
    for (const std::size_t k : choice_.columns) {
      std::string stem{names_[k]};
      std::erase_if(stem, [](unsigned char c) { return std::isdigit(c) != 0; });
      stems.insert(stem);
    }
    if (stems.size() == 1) return;
    throw InputError{
        "its header names {}, which may not all hold operands. Name the operands' columns 'a' and "
        "'b', or remove the header to draw from every value",
        counted(choice_.columns.size(), "column")};
  }

  Header header_;
  const std::vector<ColumnTraits>& traits_;
  std::vector<std::string_view> names_;
  std::vector<ColumnRole> roles_;
  ColumnChoice choice_;
};

}  // namespace

bool is_header(const TextRow& row, const TextRow& next) {
  const auto is_numeric = [&](const Cell& cell) { return is_number(cell.text, next); };
  const auto first_number = std::ranges::find_if(row.cells, is_numeric);
  if (first_number == row.cells.end()) return true;
  if (numbers_the_columns(row, next, first_number - row.cells.begin())) return true;
  // A title such as "Weights of layer 3" is laid out unlike the row below it. A row's name is not.
  if (first_number == row.cells.begin() || row.cells[0].text.empty() || next.cells.empty())
    return false;
  const auto names = std::ranges::count_if(row.cells, std::not_fn(is_numeric));
  const auto names_below = std::ranges::count_if(next.cells, std::not_fn(is_numeric));
  return row.cells.size() != next.cells.size() || (names != names_below && names + names_below > 1);
}

void ColumnTraits::add(const Cell& cell) {
  const std::string_view text = cell.text;
  are_quoted = are_quoted && cell.is_quoted;
  are_names = are_names && starts_like_name(text) && !is_spelt_as_number(text);
  has_plain_name =
      has_plain_name ||
      (are_names && text.find_first_not_of("0123456789abcdefxzABCDEFXZ_") != text.npos);
  are_whole_numbers = are_whole_numbers && is_whole_number(text);
  has_fraction = has_fraction || text.find_first_of(".,") != std::string_view::npos;
  if (trend.has_only_whole_numbers()) trend.add(decimal_value(text).value_or(NAN));
  if (hex_trend.counts_up()) {
    const std::optional<BitPattern> word =
        bare_pattern(text.substr(has_hex_prefix(text) ? 2 : 0), 16);
    hex_trend.add(word ? static_cast<double>(word->bits) : NAN);
  }
  ++count;
}

bool ColumnTraits::counts_rows() const {
  // Cells such as 1, 2 and 3 look like row numbers sooner than 1.0, 2.0 and 3.0 do.
  return (trend.counts_up() || hex_trend.counts_up()) &&
         count >= (are_whole_numbers ? 3 : least_rows_of_trend);
}

ColumnChoice choose_columns(const std::vector<TextRow>& headers, const TextRow& first_row,
                            const std::vector<ColumnTraits>& traits) {
  return ColumnChooser{header_among(headers, traits.size()), traits}.choose(first_row);
}

}  // namespace axfp::operands
