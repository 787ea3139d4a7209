// Operands as users type them, and the names of their types.
#pragma once

#include <cstdint>
#include <string>

#include "design/operand_type.hpp"
#include "support/context.hpp"

namespace axfp {

/// "fp32", "int8", "e8m0", or "8 bits" for an operand that is no number.
std::string to_string(OperandType type);

/// "0x3fc00000" is a bit pattern. "1.5", "-2e-40", "0x1.8p0", "inf" and "nan" are values. A float
/// is rounded to the nearest of its format, subnormals included; an integer or a scale must be
/// exact. Throws InputError.
std::uint64_t parse_operand(const std::string& text, OperandType type, bool saturates,
                            const Context& context);

}  // namespace axfp
