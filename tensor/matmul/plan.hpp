// What the tuned kernels, on any processor, need to know of a design.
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
  /// As they are.
  multiply,
  /// A float's bits are a piecewise-linear logarithm, so the left fraction is added to the right
  /// word, and the left scale multiplies that.
  log_add,
  /// Both scales multiply the table's entry, whose number is the two fractions ORed.
  table,
};

/// One dot operation, for the kernels that work in double precision.
struct SumRules {
  Form form = Form::multiply;
  /// What the left words have had added, which is no part of their places.
  std::uint32_t left_added = 0;
  int terms = 1;
  int align = 0;
  /// Places are powers of two here.
  double floor = 0;
  double least_operand_place = 0;

  /// Of the format that a sum is rounded to.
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
  /// An operation is fp32's fused multiply-add in nearest, wherever its result is normal.
  bool is_fused = false;
  /// Every product is below this.
  double product_limit = 4;
  /// P has at most 24 significant bits.
  bool products_fit_floats = true;
  /// The bits of each fraction that pick an entry: 7 to 11.
  int index_bits = 0;
  /// Entry left * 2^index_bits + right is P. The second has b on the left.
  std::array<std::vector<float>, 2> tables;

  /// For kernels that treat tiny results as the design does.
  Encodings wide;
  /// For those that don't: with operands in these ranges no result can be tiny.
  Encodings moderate;
};

ValueFormats value_formats(const Design& design);

/// Nothing if the design has no tuned kernels.
std::optional<Plan> make_plan(const Design& design, Mode mode);

}  // namespace axfp::matmul
