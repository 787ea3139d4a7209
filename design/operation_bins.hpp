// Functional coverage: which bin an operation falls in. docs/testbenches.md explains them.
//
// Where the reachable bins can't be had exactly a unit gives too many, never too few: a bin is left
// out only if going through every case has not met it.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "axfp/format.hpp"
#include "axfp/mode.hpp"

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
  static constexpr std::uint8_t any_mode = UINT8_MAX;

  OperandClass a{};
  OperandClass b{};
  std::uint8_t mode = 0;
  RoundingCase rounding{};
  std::uint8_t flags = 0;
  /// For a unit that looks at an operation from several points: which one, and what it saw.
  std::uint8_t point = 0;
  std::int16_t value = 0;

  friend auto operator<=>(const OperationBin&, const OperationBin&) = default;
};

using BinHits = std::map<OperationBin, std::uint64_t>;

struct ReachableBins {
  std::set<OperationBin> bins;
  /// What was gone through.
  std::string method;
  /// They are the bins that stimulus should reach, and others may be reachable too.
  bool are_goals = false;
};

/// Never tiny, high or huge.
OperandClass class_of(Format format, std::uint64_t bits);

const char* to_string(OperandClass operand);
const char* to_string(RoundingCase rounding);

/// `b` is shown if the unit has more than one operand.
std::string to_string(const OperationBin& bin, int operands);

struct Design;
enum class Source : std::uint8_t;

/// Every mode that the design would have with live ports.
std::vector<Mode> binned_modes(const Design& design);

/// The bins of a source's first operations, in those modes.
std::set<OperationBin> bins_of_first(const Design& design, Source source, std::uint64_t count);

}  // namespace axfp
