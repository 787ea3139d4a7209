#include "verification/vector_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "support/error.hpp"
#include "support/options.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

const std::vector<std::string>& column_names(Unit unit) {
  static const std::vector<std::string> two_operands{"A", "B", "RESULT", "FLAGS"};
  static const std::vector<std::string> one_operand{"X", "RESULT", "FLAGS"};
  return operand_count(unit) == 2 ? two_operands : one_operand;
}

bool is_hex(std::string_view text) {
  return !text.empty() &&
         std::all_of(text.begin(), text.end(), [](unsigned char c) { return std::isxdigit(c); });
}

std::uint64_t parse_column(std::string_view field, std::string_view column, int width,
                           std::string_view owner) {
  const std::string_view digits = has_hex_prefix(field) ? field.substr(2) : field;
  const auto value = parse_digits(digits, 16);
  if (value && (width == 64 || *value >> width == 0)) return *value;
  if (!is_hex(digits)) throw InputError{"{} is '{}', which is not hex", column, excerpt(field)};
  throw InputError{"{} is {}, too wide for the {} bits of {}", column, excerpt(field), width,
                   owner};
}

/// Hex with a typing mistake, or with a simulator's x and z digits, must not pass for a name.
bool is_column_name(std::string_view field) {
  const std::string text = lower_case(field);
  if (is_hex(text)) return text == "a" || text == "b";
  const auto strays = std::count_if(text.begin(), text.end(),
                                    [](unsigned char c) { return std::isxdigit(c) == 0; });
  const bool has_digit = text.find_first_of("0123456789") != std::string::npos;
  const bool is_number =
      text.size() > 1 && (text.find_first_not_of("0123456789abcdefxz") == std::string::npos ||
                          (strays == 1 && has_digit));
  return !is_number && std::isalpha(static_cast<unsigned char>(text.front())) != 0;
}

}  // namespace

void split_fields(std::string_view line, Fields& fields) {
  fields.clear();
  const std::size_t comment = std::min(line.find('#'), line.size());
  for (const char* error : {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"}) {
    if (line.substr(comment).starts_with(error))
      throw InputError{"a cell holds a spreadsheet's {}", error};
  }
  line = line.substr(0, comment);
  int delimiters = 0;
  for (std::size_t at = 0; at < line.size();) {
    const std::size_t end = std::min(line.find_first_of(" \t,;\"", at), line.size());
    if (end == at) {
      delimiters += line[at] == ',' || line[at] == ';' ? 1 : 0;
      ++at;
      continue;
    }
    if (delimiters > (fields.empty() ? 0 : 1)) {
      throw InputError{"column {} is empty", fields.size() + 1};
    }
    fields.push_back(line.substr(at, end - at));
    delimiters = 0;
    at = end;
  }
}

bool is_header(const Fields& fields, const Design& design) {
  if (!std::all_of(fields.begin(), fields.end(), is_column_name)) return false;
  // "a,b" is hex too, and is a case in a format that is one digit wide.
  if (std::all_of(fields.begin(), fields.end(), is_hex) &&
      (fields.size() != 2 || design.format.width() <= 4))
    return false;

  const std::vector<std::string>& columns = column_names(design.unit);
  for (std::size_t found = 0; found < fields.size() && fields.size() <= columns.size(); ++found) {
    for (std::size_t wanted = 0; wanted < columns.size(); ++wanted) {
      if (found != wanted && lower_case(fields[found]) == lower_case(columns[wanted])) {
        throw InputError{"the header has '{}' in column {}, but the order must be {}",
                         fields[found], found + 1, fmt::join(columns, " ")};
      }
    }
  }
  return true;
}

VectorCase parse_case(const Fields& fields, const Design& design, Mode mode) {
  const std::vector<std::string>& columns = column_names(design.unit);
  const auto operands = static_cast<std::size_t>(operand_count(design.unit));
  const auto column = [&](std::size_t k, Format format) {
    return parse_column(fields[k], columns[k], format.width(), to_string(format));
  };

  VectorCase parsed{{column(0, design.format), 0, mode}, {}};
  if (fields.size() < operands || fields.size() > columns.size()) {
    throw InputError{"{}, but a case of {} is {}", counted(fields.size(), "column"),
                     to_string(design.unit), fmt::join(columns, " ")};
  }
  if (operands == 2) parsed.operation.b = column(1, design.format);
  if (fields.size() > operands) parsed.expected.bits = column(operands, design.out_format);
  if (fields.size() == columns.size()) {
    parsed.expected.flags = parse_column(fields.back(), columns.back(), 5, "the flags");
  }
  return parsed;
}

std::string to_hex(Format format, std::uint64_t bits) {
  return fmt::format("{:0{}X}", bits, (format.width() + 3) / 4);
}

std::string format_case(const Design& design, const Operation& operation, Result result) {
  std::string line = to_hex(design.format, operation.a);
  if (operand_count(design.unit) == 2) line += ' ' + to_hex(design.format, operation.b);
  return fmt::format("{} {} {:02X}", line, to_hex(design.out_format, result.bits), result.flags);
}

std::string format_directive(const Design& design, Mode mode) {
  Design anywhere = design;
  if (!design.table_path.empty())
    anywhere.table_path = std::filesystem::absolute(design.table_path);
  return "@ " + join_words(design_words(anywhere, {mode}));
}

}  // namespace axfp
