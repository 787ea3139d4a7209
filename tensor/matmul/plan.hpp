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

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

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
  /// The two fractions, ORed together, index a table of P. The entry is multiplied by both scales.
  table,
};

/// How one dot operation aligns and rounds, for the kernels that are not a plain FMA.
struct SumRules {
  Form form = Form::multiply;
  /// Encoding::added of the left words. It must be taken off again to find their places.
  std::uint32_t left_added = 0;
  int terms = 1;
  int align = 0;
  /// The lowest place that a sum is aligned to, and the lowest that an operand has, as powers of
  /// two.
  double floor = 0;
  double least_operand_place = 0;

  /// These four describe the format that a sum is rounded to.
  int precision = 0;
  double min_normal = 0;
  double largest = 0;
  bool has_negative_zero = true;
  Mode mode;
  bool is_tiny_before_rounding = false;
};

struct Plan {
  ValueFormats formats;
  SumRules rules;
  /// Whether an operation is fp32's fused multiply-add, rounded to nearest, wherever its result is
  /// normal.
  bool is_fused = false;
  /// Every product of significands, P, is below this.
  double product_limit = 4;
  /// Whether every P has at most 24 significant bits.
  bool products_fit_floats = true;
  /// How many bits of each fraction index the table: 7 to 11, or 0 if there is no table.
  int index_bits = 0;
  /// Entry left * 2^index_bits + right is P. In the first table a is the left operand, and in the
  /// second b is, for a transposed product.
  std::array<std::vector<float>, 2> tables;

  /// The encodings for kernels that treat tiny results as the design does.
  Encodings wide;
  /// The encodings for all other kernels. They accept only operands that can give no tiny result.
  Encodings moderate;
};

ValueFormats value_formats(const Design& design);

/// Empty if no tuned kernel can compute the design.
std::optional<Plan> make_plan(const Design& design, Mode mode);

}  // namespace axfp::matmul
