// Yosys's combinational cells as gates, with Verilog's rules for widths, signs and undefined
// results. Yosys's own mapping to gates would give each X some value, and so hide it.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "import/rtl/circuit/circuit.hpp"

namespace axfp::frontend {

struct Operands {
  Bits a;
  Bits b;
  Bits select;
  bool is_a_signed = false;
  bool is_b_signed = false;
  /// The width of the result.
  std::size_t width = 0;
  /// Makes a bit that has no defined value, and takes the reason: "a division by zero".
  std::function<Literal(std::string_view)> undefined;
};

/// The result of a cell such as "$add", or nothing if the type is unknown.
std::optional<Bits> apply_operator(Graph& gates, std::string_view type, const Operands& operands);

}  // namespace axfp::frontend
