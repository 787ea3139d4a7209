#include "analysis/error/operands/text_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <cmath>
#include <filesystem>
#include <set>

#include "analysis/error/operands/columns.hpp"
#include "support/error.hpp"
#include "support/unicode.hpp"

namespace axfp::operands {
namespace {

/// np.savetxt and MATLAB write even an integer as 1.6256000e+04.
bool is_integer(std::string_view cell) {
  constexpr std::size_t longer_than_typed = 10;
  if (cell.size() < longer_than_typed || cell.find_first_of("eE") == std::string_view::npos)
    return is_whole_number(cell.substr(cell.starts_with('-') ? 1 : 0));
  const double value = decimal_value(cell).value_or(NAN);
  return value == std::trunc(value);
}

/// How the cells of some columns are spelt.
struct Spelling {
  bool are_hex_words = true;
  bool are_binary_words = true;
  bool are_integers = true;
  /// Some cell is a hex word and no decimal, or has a zero ahead of its other digits.
  bool has_hex_letter = false;
  bool has_leading_zero = false;
  /// Some cell, or every cell, names its base. 0b011010 does so, though it is a hex word too.
  bool has_prefix = false;
  bool are_prefixed = true;
  /// Of the cells that are hex words.
  std::size_t fewest_digits = SIZE_MAX;
  std::size_t most_digits = 0;

  void add(std::string_view cell) {
    are_integers = are_integers && is_integer(cell);
    const bool is_prefixed = prefixed_pattern(cell).has_value();
    has_prefix = has_prefix || is_prefixed;
    are_prefixed = are_prefixed && is_prefixed;
    are_hex_words = are_hex_words && is_hex_word(cell);
    are_binary_words = are_binary_words && cell.find_first_not_of("01_") == std::string_view::npos;
    if (!are_hex_words) return;
    has_hex_letter = has_hex_letter || !decimal_value(cell);
    has_leading_zero = has_leading_zero || (cell.size() > 1 && cell.front() == '0');
    const std::size_t digits = cell.size() - std::ranges::count(cell, '_');
    fewest_digits = std::min(fewest_digits, digits);
    most_digits = std::max(most_digits, digits);
  }

  void merge(const Spelling& other) {
    are_hex_words = are_hex_words && other.are_hex_words;
    are_binary_words = are_binary_words && other.are_binary_words;
    are_integers = are_integers && other.are_integers;
    has_hex_letter = has_hex_letter || other.has_hex_letter;
    has_leading_zero = has_leading_zero || other.has_leading_zero;
    has_prefix = has_prefix || other.has_prefix;
    are_prefixed = are_prefixed && other.are_prefixed;
    fewest_digits = std::min(fewest_digits, other.fewest_digits);
    most_digits = std::max(most_digits, other.most_digits);
  }

  bool has_one_length() const { return are_hex_words && fewest_digits == most_digits; }
};

enum class Notation : std::uint8_t { decimal, prefixed, hex, binary };

Notation notation_of(const Spelling& spelling, bool is_readmem_file) {
  if (spelling.has_prefix && (!spelling.are_hex_words || spelling.are_prefixed))
    return Notation::prefixed;
  if (!spelling.are_hex_words) return Notation::decimal;
  const bool is_padded = spelling.has_one_length() && spelling.has_leading_zero;
  // The narrowest format has four bits. Few people write six digits that are all 0 or 1.
  if (spelling.are_binary_words && spelling.most_digits >= 4 &&
      (is_readmem_file || is_padded || (spelling.has_one_length() && spelling.most_digits >= 6))) {
    return Notation::binary;
  }
  return is_readmem_file || is_padded || spelling.has_hex_letter ? Notation::hex
                                                                 : Notation::decimal;
}

/// Whether a row that commas part is also one or two numbers, as some countries write them: 1,5 or
/// 1.234,5 or 1,234.5.
bool could_have_decimal_commas(const TextRow& row) {
  static const boost::regex numbers{
      R"(\s*([+-]?(\d+,\d+([eE][+-]?\d+)?|[1-9]\d{0,2}((\.\d{3})+,\d+|,\d{3}\.\d+)))(,(?1))?[\s,]*)"};
  return row.delimiter == ',' && row.cells.size() <= 4 &&
         boost::regex_match(row.text.begin(), row.text.end(), numbers);
}

/// 1,234 is a thousand times as much in some countries as in others.
bool could_group_thousands(std::string_view cell) {
  static const boost::regex grouped{R"([+-]?[1-9]\d{0,2},\d{3})"};
  return boost::regex_match(cell.begin(), cell.end(), grouped);
}

class TextReader {
 public:
  TextReader(std::string_view text, const std::string& name) : data_rows_{text} {
    static const std::set<std::string> endings{".hex", ".mem", ".memh", ".memb", ".vmem"};
    is_readmem_file_ =
        endings.contains(lower_case(std::filesystem::path{name}.extension().string()));
  }

  OperandData read(Words& notices) {
    find_data();
    if (first_row_.cells.empty()) throw InputError{"it holds no values"};
    for_each_row([&](const TextRow& row) { survey(row); });
    require_sure_commas();
    refuse_count_of_rows();

    ColumnChoice choice = choose_columns(headers_, first_row_, traits_);
    for (const TextRow& row : headers_) {
      if (!row.cells.empty()) notices.push_back(fmt::format("took line {} for a header", row.line));
    }
    notices = notices + choice.notices;
    if (choice.columns.empty()) throw InputError{"it holds no values"};
    if (short_row_ && choice.columns.size() != traits_.size()) refuse_width(*short_row_);
    return read_columns(choice.columns);
  }

  /// The one that is being read, or 0.
  std::uint64_t line() const { return line_; }

 private:
  bool next_with_cells(RowReader& rows, TextRow& row) {
    while (rows.next(row)) {
      is_readmem_file_ = is_readmem_file_ || row.has_readmem_mark;
      if (!row.cells.empty()) return true;
    }
    row.cells.clear();
    return false;
  }

  /// Leaves data_rows_ ahead of the first row of data.
  void find_data() {
    TextRow row;
    for (RowReader rows = data_rows_; rows.next(row); data_rows_ = rows) {
      is_readmem_file_ = is_readmem_file_ || row.has_readmem_mark;
      if (!row.cells.empty()) {
        TextRow next;
        RowReader ahead = rows;
        next_with_cells(ahead, next);
        next.has_readmem_mark = is_readmem_file_;
        if (!is_header(row, next)) {
          first_row_ = row;
          return;
        }
      }
      // Text that holds no number at all must not fill the memory.
      constexpr std::size_t most_headers = 64;
      if (headers_.size() == most_headers) headers_.erase(headers_.begin());
      headers_.push_back(row);
    }
  }

  template <class Visit>
  void for_each_row(Visit visit) {
    TextRow row;
    for (RowReader rows = data_rows_; next_with_cells(rows, row);) {
      line_ = row.line;
      visit(row);
    }
    line_ = 0;
  }

  [[noreturn]] void refuse_width(const TextRow& row) {
    line_ = row.line;
    throw InputError{"{}, but the first row has {}: is a cell empty, or is that a decimal comma?",
                     counted(row.cells.size(), "column"), first_row_.cells.size()};
  }

  void survey(const TextRow& row) {
    const std::size_t columns = first_row_.cells.size();
    if (short_row_) refuse_width(*short_row_);
    if (row.cells.size() != columns) {
      // R's write() and a memory's dump wrap one long list, whose last line may be short.
      if (row.cells.size() > columns || columns < 3 || row.delimiter != ' ') refuse_width(row);
      short_row_ = row;
    }
    const auto indent = [](const TextRow& each) { return each.text.find_first_not_of('\t'); };
    if (row.delimiter == '\t' && columns == 1 && indent(row) != indent(first_row_))
      throw InputError{"a cell is empty"};
    has_sure_columns_ = has_sure_columns_ || !could_have_decimal_commas(row);

    traits_.resize(columns);
    spellings_.resize(columns);
    for (std::size_t k = 0; k < row.cells.size(); ++k) {
      traits_[k].add(row.cells[k]);
      spellings_[k].add(row.cells[k].text);
    }
  }

  void require_sure_commas() const {
    // "weight, kg" is one name.
    const auto names_each_column = [&](const TextRow& row) {
      const std::string_view text = row.cells.empty() ? row.comment : row.text;
      return std::ranges::count(text, ',') + 1 == std::ssize(traits_) && row.cells.size() != 1 &&
             text.find(", ") == std::string_view::npos;
    };
    if (has_sure_columns_ || std::ranges::any_of(headers_, names_each_column)) return;
    throw InputError{
        "'{}' and the rows after it may be {}, or numbers with a decimal comma. Write decimals "
        "with a point, or put the header 'a,b' above pairs",
        excerpt(first_row_.text), traits_.size() == 2 ? "pairs" : "a matrix"};
  }

  /// A program in C often starts its output with the number of rows that follow.
  void refuse_count_of_rows() {
    const ColumnTraits& column = traits_.front();
    if (column.count <= least_rows_of_trend || !column.has_fraction ||
        first_row_.cells.front().text != std::to_string(column.count - 1))
      return;
    line_ = first_row_.line;
    throw InputError{
        "'{}' may be a value, or count the rows below it: remove that line, or write {}.0",
        column.count - 1, column.count - 1};
  }

  OperandData read_columns(const std::vector<std::size_t>& columns) {
    Spelling spelling;
    for (const std::size_t k : columns) spelling.merge(spellings_[k]);
    const Notation notation = notation_of(spelling, is_readmem_file_);
    OperandData data{.columns = columns.size() == 2 ? 2U : 1U,
                     .is_declared = notation == Notation::prefixed || is_readmem_file_};
    for_each_row([&](const TextRow& row) {
      for (const std::size_t k : columns) {
        if (k >= row.cells.size()) break;
        if (row.cells[k].text.empty()) throw InputError{"column {} is empty", k + 1};
        if (notation == Notation::decimal) {
          data.values.push_back(value_in(row.cells[k]));
        } else {
          add_pattern(row.cells[k].text, notation, data);
        }
      }
    });
    if (notation != Notation::decimal) {
      refuse_vector_file(data, columns);
      return data;
    }
    if (columns.size() == 3 && ends_in_products(data.values)) refuse_results();
    if (!grouped_cell_.empty() && !has_decimal_comma_) {
      throw InputError{
          "'{}' may have a decimal comma, or one that groups thousands: write only a decimal point",
          excerpt(grouped_cell_)};
    }
    data.first_cell = first_row_.cells[columns.front()].text;
    data.hex_digits = spelling.has_one_length() ? static_cast<int>(spelling.most_digits) : 0;
    data.binary_digits = spelling.are_binary_words ? static_cast<int>(spelling.most_digits) : 0;
    data.has_only_integers = spelling.are_integers;
    return data;
  }

  double value_in(const Cell& cell) {
    const std::string_view text = cell.text;
    const std::optional<double> value = decimal_value(text);
    if (is_missing_value(text)) throw InputError{"a cell holds {} in place of a value", text};
    if (!value) {
      throw InputError{"'{}' is no value, such as 1.5, -2e-40 or 0x1.8p0{}", excerpt(text),
                       is_hex_word(text) ? ". If it is a bit pattern, every cell must be one"
                       : text.find_first_of(" ,") != text.npos ? ". Is there a decimal comma?"
                                                               : ""};
    }
    has_decimal_point_ = has_decimal_point_ || text.find('.') != text.npos;
    if (text.find(',') != text.npos) {
      // A spreadsheet quotes a whole line if it took it for one cell.
      if (cell.is_quoted && traits_.size() == 1) {
        throw InputError{
            "'{}' may be a pair, or one number with a decimal comma: write only a decimal point",
            excerpt(text)};
      }
      has_decimal_comma_ = has_decimal_comma_ || !could_group_thousands(text);
      if (grouped_cell_.empty()) grouped_cell_ = text;
    }
    if (has_decimal_point_ && !grouped_cell_.empty())
      throw InputError{"it has both points and commas in its numbers: write only a decimal point"};
    return *value;
  }

  static void add_pattern(std::string_view cell, Notation notation, OperandData& data) {
    // printf's %#x writes zero without its prefix.
    const std::optional<BitPattern> pattern =
        notation == Notation::prefixed && cell != "0"
            ? prefixed_pattern(cell)
            : bare_pattern(cell, notation == Notation::binary ? 2 : 16);
    if (!pattern) {
      throw InputError{"'{}' is no bit pattern of up to 64 bits, written as the file's others are",
                       excerpt(cell)};
    }
    data.patterns.push_back(pattern->bits);
    data.pattern_width = std::max(data.pattern_width, pattern->width);
  }

  /// The lines of a vector file end in five bits of flags, or else a multiplier's has three words.
  void refuse_vector_file(const OperandData& data, const std::vector<std::size_t>& columns) const {
    if (columns.size() < 3 || short_row_) return;
    if (columns.size() == 3 && traits_.front().count > 1) refuse_results();
    if (spellings_[columns.back()].most_digits > 2) return;
    for (std::size_t k = columns.size() - 1; k < data.patterns.size(); k += columns.size()) {
      if (data.patterns[k] > 0x1F) return;
    }
    refuse_results();
  }

  [[noreturn]] static void refuse_results() {
    throw InputError{
        "its last columns may hold results or flags, as a vector file's do. In a header, name the "
        "operands' columns 'a' and 'b', and the others 'result' and 'flags'"};
  }

  RowReader data_rows_;
  bool is_readmem_file_ = false;
  std::vector<TextRow> headers_;
  TextRow first_row_;
  std::uint64_t line_ = 0;

  std::vector<ColumnTraits> traits_;
  std::vector<Spelling> spellings_;
  std::optional<TextRow> short_row_;
  /// Some row shows that commas part the columns, or that something else does.
  bool has_sure_columns_ = false;

  bool has_decimal_point_ = false;
  /// The first cell with a comma in it, and whether any such comma must be a decimal one.
  std::string_view grouped_cell_;
  bool has_decimal_comma_ = false;
};

}  // namespace

OperandData read_operand_text(std::string_view text, const std::string& name,
                              const Context& context) {
  TextReader reader{text, name};
  try {
    if (without_byte_order_mark(text).find('\0') != std::string_view::npos)
      throw InputError{"this is neither .npy nor ASCII or UTF-8 text"};
    Words notices;
    OperandData data = reader.read(notices);
    if (!data.patterns.empty()) notices.emplace_back("read its words as bit patterns");
    if (!notices.empty()) context.notice(fmt::format("{}: {}", name, fmt::join(notices, "; ")));
    return data;
  } catch (const InputError& error) {
    throw InputError{"{}{}: {}", name, reader.line() > 0 ? fmt::format(":{}", reader.line()) : "",
                     error.what()};
  }
}

}  // namespace axfp::operands
