// Functional coverage: which bin an operation or a clock falls in. docs/testbenches.md explains
// them.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "axfp/detail/value.hpp"
#include "axfp/ports.hpp"
#include "engine/design.hpp"

namespace axfp {

/// In the order of their magnitudes. Only cosh tells tiny, high and huge from normal.
enum class OperandClass : std::uint8_t {
  zero,
  subnormal,
  tiny,
  normal,
  high,
  huge,
  infinity,
  signalling_nan,
  quiet_nan
};

/// The multiplier's cases say where the product lay. cosh rounds many times, so its cases say how
/// the result stands to the one toward zero.
enum class RoundingCase : std::uint8_t {
  none,
  exact,
  below_half,
  even_tie,
  odd_tie,
  above_half,
  carry,
  as_toward_zero,
  larger,
  smaller
};

struct OperationBin {
  OperandClass a{};
  OperandClass b{};
  std::uint8_t mode = 0;
  RoundingCase rounding{};
  std::uint8_t flags = 0;

  friend auto operator<=>(const OperationBin&, const OperationBin&) = default;
};

OperandClass class_of(const Design& design, std::uint64_t bits);

/// Of a multiplier's unrounded product; the classes are left to the caller.
OperationBin bin_of_product(Format out, Mode mode, const detail::Value& product);

constexpr RoundingCase cosh_rounding(std::uint64_t result, std::uint64_t toward_zero) {
  return result == toward_zero  ? RoundingCase::as_toward_zero
         : result > toward_zero ? RoundingCase::larger
                                : RoundingCase::smaller;
}

OperationBin bin_of(const Design& design, const Operation& operation);

std::string to_string(const OperationBin& bin, Unit unit);

enum class Fill : std::uint8_t { empty, partly_full, full };

struct HandshakeBin {
  Fill fill{};
  bool reset = false;
  bool valid_i = false;
  bool ready_i = false;
  bool valid_o = false;

  friend auto operator<=>(const HandshakeBin&, const HandshakeBin&) = default;
};

/// `inside` counts the operations in the pipeline as the clock begins.
HandshakeBin bin_of(int inside, int stages, const Inputs& in, const Outputs& out);

std::string to_string(const HandshakeBin& bin);

}  // namespace axfp
