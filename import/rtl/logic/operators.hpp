// Yosys's combinational cells as gates. Yosys's own mapping would resolve an X on the way.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "import/rtl/logic/aig.hpp"

namespace axfp::frontend {

struct Operands {
  Bits a;
  Bits b;
  Bits select;
  bool is_a_signed = false;
  bool is_b_signed = false;
  /// The result's.
  std::size_t width = 0;
  /// Makes a bit that has no defined value, and takes the reason: "a division by zero".
  std::function<Literal(std::string_view)> undefined;
};

/// The result of a cell such as "$add", or nothing if the type is unknown.
std::optional<Bits> apply_operator(Aig& aig, std::string_view type, const Operands& operands);

Literal equals(Aig& aig, const Bits& bits, std::uint64_t value);

/// Whether the bits, as an unsigned number, are `value` or more.
Literal is_at_least(Aig& aig, const Bits& bits, std::uint64_t value);

}  // namespace axfp::frontend
