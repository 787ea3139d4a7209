// One line of a vector file. docs/files.md describes the format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/design.hpp"
#include "verification/block.hpp"

namespace axfp {

using Fields = std::vector<std::string_view>;

/// Splits at blanks, commas and semicolons, up to a comment. Throws InputError for an empty column.
void split_fields(std::string_view line, Fields& fields);

/// Whether these are column names or a title. Throws InputError if they name the unit's columns in
/// another order, which would be misread.
bool is_header(const Fields& fields, const Design& design);

struct VectorCase {
  Operation operation;
  Expectation expected;
};

/// Throws InputError, which names the column and the cause.
VectorCase parse_case(const Fields& fields, const Design& design, Mode mode);

/// Upper case, padded to the format's width.
std::string to_hex(Format format, std::uint64_t bits);

std::string format_case(const Design& design, const Operation& operation, Result result);

/// The @ line for a design and a mode.
std::string format_directive(const Design& design, Mode mode);

}  // namespace axfp
