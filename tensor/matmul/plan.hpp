// The plan: what the tuned kernels, on the CPU or a GPU, need to know about a design.
//
// make_plan() works it out once for each design and mode:
// 1. It picks the Form in which two words give the core's product, and for Form::table fills the
//    table from the golden reference.
// 2. It notes whether a dot operation is a plain fp32 fused multiply-add, the fastest case. For
//    other designs, SumRules says how to align and round.
// 3. It derives the operands' encodings (encoding.hpp), and the range of magnitudes in which the
//    kernels are exact.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "axfp/core.hpp"
#include "axfp/mode.hpp"
#include "tensor/matmul/encoding.hpp"

namespace axfp {
struct Design;
}  // namespace axfp

namespace axfp::matmul {

/// How two words give their product.
enum class Form : std::uint8_t {
  /// The words are floats, and are multiplied.
  multiply,
  /// A float's bits are a piecewise-linear logarithm, so the left fraction is added to the right
  /// word, and the left scale multiplies that.
  log_add,
  /// The same, with a constant added to the product unless that would reach 4: `mbm` from M = 8 on.
  biased_log_add,
  /// The two fractions, ORed together, index a table of P. The entry is multiplied by both scales.
  table,
};

/// How the double-precision kernels (block_sum.inc) add an operation's terms.
enum class SumMethod : std::uint8_t {
  /// Find a lower and an upper bound of the exact sum, and round both.
  bounds,
  /// The same for c alone, where a double holds every sum of the products.
  exact_products,
  /// As `bounds`, but each product is rounded first.
  rounded_products,
  /// Cut each term below the highest place, and add the rest exactly.
  aligned,
  /// The same, with the exact sum of each group of products as one term.
  aligned_groups,
};

/// A double is rounded by adding one of two constants to its bits, and then clearing the low ones.
/// The `tested` bit chooses the constant: the sign, or the last bit that is kept.
struct RoundingAddends {
  std::int64_t tested = 0;
  std::int64_t if_clear = 0;
  std::int64_t if_set = 0;
  std::int64_t kept = 0;
};

/// What is needed to find the place of a left or a right word.
struct OperandRules {
  /// Encoding::added, which must be taken off again.
  std::uint32_t added = 0;
  int least_place = 0;
  /// The exponent of Encoding::factor.
  int raised = 0;
};

/// A sum that has overflowed to an infinity is held as this, which no finite term can change.
inline constexpr double infinite_sum = 0x1p900;

/// How a double is rounded to a format.
struct RoundingRules {
  int precision = 0;
  double min_normal = 0;
  double largest = 0;
  bool has_negative_zero = true;
  Mode mode;
  RoundingAddends addends;
  bool is_tiny_before_rounding = false;
  /// The magnitudes that a positive and a negative overflow give. A NaN leaves it in doubt.
  double positive_overflow = 0;
  double negative_overflow = 0;
};

/// How one dot operation aligns and rounds, for the kernels that are not a plain FMA.
struct SumRules {
  Form form = Form::multiply;
  SumMethod method = SumMethod::bounds;
  /// How many bits of each fraction index the table: up to 11, or 0 if there is no table.
  int index_bits = 0;
  OperandRules left;
  OperandRules right;
  int terms = 1;
  int align = 0;
  /// The lowest place that a sum is aligned to.
  int floor = 0;
  /// These are as in Summation.
  int block = 0;
  int group = 0;
  ScaleFormat scale_format = ScaleFormat::e8m0;
  int least_scale_place = 0;

  RoundingRules sums;
  /// For SumMethod::rounded_products.
  RoundingRules products;
};

/// What depends on whether a is the left operand, or b is, as in a transposed product.
struct Orientation {
  SumRules rules;
  /// Entry left * 2^index_bits + right is P.
  std::vector<float> table;
  /// The encodings for kernels that treat tiny results as the design does.
  Encodings wide;
  /// The encodings for all other kernels. They accept only operands that can give no tiny result.
  Encodings moderate;
  /// As `wide`, but subnormals that are kept fit too. For fused kernels, a is raised and b is
  /// lowered as much. For the others both sides are raised.
  Encodings raised;
  Encodings balanced;
};

struct Plan {
  ValueFormats formats;
  /// Whether an operation is fp32's fused multiply-add, in one of IEEE 754's directions, wherever
  /// its result is normal.
  bool is_fused = false;
  /// Whether it is such an operation but for roundings to nearest that a GPU has instructions for:
  /// of its result to bf16 or fp16, or of its product to those or to fp32.
  bool is_nearly_fused = false;
  /// Whether a sum that is infinite stays so, unless it becomes a NaN.
  bool infinity_is_final = false;
  /// Every product of significands, P, is below this.
  double product_limit = 4;
  /// Whether every P has at most 24 significant bits.
  bool products_fit_floats = true;
  /// A wide core whose products fit no table, but do fit doubles. The form is then Form::table with
  /// no index bits: a word keeps its own fraction, and the host's kernel calls the core.
  std::optional<Core> called_core;
  Orientation upright;
  Orientation transposed;

  const Orientation& oriented(bool is_transposed) const {
    return is_transposed ? transposed : upright;
  }
  /// For the rules that are the same in both orientations.
  const SumRules& rules() const { return upright.rules; }
};

/// Throws InputError if the design or `promote` doesn't suit matrix products.
ValueFormats value_formats(const Design& design, int promote = 0);

/// Empty if no tuned kernel can compute the design.
std::optional<Plan> make_plan(const Design& design, Mode mode, int promote = 0);

}  // namespace axfp::matmul
