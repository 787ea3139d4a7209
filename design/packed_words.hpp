// A packed unit's operands and results as text. Lane 0 is the low bits.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "axfp/result.hpp"
#include "design/operand_type.hpp"
#include "support/context.hpp"

namespace axfp {

/// Parses an operand for every lane. A bit pattern is the whole packed word, "1.5,2,0x7E00,-3" has
/// a value for each lane from lane 0 on, and a single value goes to every lane. Throws InputError.
std::vector<std::uint64_t> parse_packed_operand(const std::string& text, OperandType type,
                                                bool saturates, int lanes, const Context& context);

/// Upper case, padded to the type's width.
std::string to_hex(OperandType type, std::uint64_t bits);

std::string to_packed_hex(int lane_bits, const std::vector<std::uint64_t>& lanes);

struct PackedResult {
  std::string bits;
  std::string flags;
};

PackedResult to_packed_hex(Format format, const std::vector<Result>& lanes);

}  // namespace axfp
