// The slices of ports and the constants that --ports and --tie name.
#pragma once

#include <string>
#include <vector>

#include "import/rtl/elaboration.hpp"

namespace axfp {

/// Some neighbouring bits of a port.
struct PortSlice {
  /// The port's place among the module's.
  std::size_t port = 0;
  /// Counted from the port's lowest bit, however it is declared.
  int low = 0;
  int width = 0;
};

/// "x", "x[3]" or "x[15:0]", in the indices of the port's declaration. Throws InputError.
PortSlice parse_slice(const std::string& text, const std::vector<RtlPort>& ports);

/// The text that parse_slice reads as this slice.
std::string to_string(const PortSlice& slice, const std::vector<RtlPort>& ports);

/// A --tie's value as Verilog of this width: decimal, 0x..., a Verilog literal, or a package's
/// constant. Throws InputError if it is none of them, or does not fit.
std::string tie_expression(const std::string& value, int width);

}  // namespace axfp
