#include "tensor/matmul/plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "design/core_traits.hpp"
#include "design/design.hpp"
#include "design/user_core.hpp"
#include "sim/engines/cpu_engine.hpp"
#include "sim/engines/engine_list.hpp"
#include "support/error.hpp"
#include "tensor/matmul/rare_operands.hpp"
#include "tensor/matmul/shape.hpp"

namespace axfp::matmul {
namespace {

/// The fused kernels' tables have at least so many index bits.
constexpr int least_fused_index_bits = 7;

/// A scale times any P must be finite.
constexpr double most_operand = 0x1p124;

Form form_of(const Core& core, const Summation& summation) {
  const ProductMethod method = traits_of(core.kind()).method;
  if (method == ProductMethod::multiplies) return Form::multiply;
  // Multiplying by a scale that is no power of two would change the operand's logarithm.
  if (summation.block != 0 && summation.scale_format != ScaleFormat::e8m0) return Form::table;
  if (method == ProductMethod::adds_logarithms) return Form::log_add;
  const bool is_biased = core.kind() == CoreKind::mbm && core.mant() > least_fused_index_bits;
  return is_biased ? Form::biased_log_add : Form::table;
}

/// The golden reference of a multiplier with this core, whose results are fp32.
std::unique_ptr<Engine> golden_multiplier(const Core& core, Format operands) {
  Design multiplier = default_design(mul_unit(), operands);
  multiplier.out_format = fp32;
  multiplier.core = core;
  return make_cpu_engine(multiplier);
}

/// The constant that a core adds to the logarithms, in units of fp32's last bit.
std::uint32_t logarithm_offset(const Core& core) {
  constexpr auto one = std::bit_cast<std::uint32_t>(1.0F);
  Operations ones{2, 1};
  ones.modes()[0] = Mode{};
  ones.column(0)[0] = ones.column(1)[0] = one;
  std::vector<Result> product(1);
  golden_multiplier(core, fp32)->evaluate(ones, product);
  return static_cast<std::uint32_t>(product[0].bits) - one;
}

/// Fills the plan's tables from the golden multiplier. Returns false if some P does not fit a
/// float.
bool fill_tables(const Core& core, int index_bits, Plan& plan) {
  const Format format{8, index_bits};
  const auto engine = golden_multiplier(core, format);

  const std::size_t side = format.min_normal();
  const std::uint64_t one = format.bias() * side;
  Operations row{2, side};
  std::vector<Result> products(side);
  std::ranges::fill(row.modes(), Mode{});
  for (std::size_t j = 0; j < side; ++j) row.column(1)[j] = one + j;
  plan.upright.table.resize(side * side);
  plan.transposed.table.resize(side * side);
  for (std::size_t i = 0; i < side; ++i) {
    std::fill_n(row.column(0), side, one + i);
    engine->evaluate(row, products);
    for (std::size_t j = 0; j < side; ++j) {
      if (products[j].flags != 0) return false;
      plan.upright.table[i * side + j] = plan.transposed.table[j * side + i] =
          static_cast<float>(value_of(fp32, products[j].bits));
    }
  }
  return true;
}

bool has_negative_zero(Format format) { return format.fnuz_bias == 0; }

Encoding plain_encoding(Format format, Mode mode, bool saturates) {
  const double min_normal = power_of_two(format.min_exponent());
  Encoding encoding{.min_normal = min_normal,
                    .precision = format.fraction_bits + 1,
                    .sign_of_zero = has_negative_zero(format) ? sign_bit : 0,
                    .least_nonzero = mode.flushes() ? min_normal : value_of(format, 1),
                    .least = power_of_two(fp32.min_exponent()),
                    .most = largest_value(format)};
  if (saturates) encoding.ceiling = largest_value(format);
  return encoding;
}

/// How many fraction bits of an operand the core sees.
int seen_bits(const Design& design) {
  return std::min(design.core.mant(),
                  std::max(design.format.fraction_bits, b_format(design).fraction_bits));
}

Encoding operand_encoding(const Design& design, Format format, const SumRules& rules) {
  const std::uint32_t last = std::uint32_t{1} << (fp32.fraction_bits - seen_bits(design));
  Encoding encoding = plain_encoding(format, rules.sums.mode, saturates(design));
  encoding.kept = fraction_bits & -last;
  encoding.most = std::min(encoding.most, most_operand);
  // DRUM and its like set the last kept bit of each operand. A table's entries already include
  // that.
  if (rules.form != Form::table && traits_of(design.core.kind()).sets_last_bit) encoding.set = last;
  return encoding;
}

Encodings wide_encodings(const Design& design, Format left, Format right, const Plan& plan,
                         const SumRules& rules) {
  Encodings encodings{
      operand_encoding(design, left, rules), operand_encoding(design, right, rules),
      plan.formats.promote != 0
          ? plain_encoding(fp32, {Rounding::nearest, Denormals::allow}, false)
          : plain_encoding(design.out_format, rules.sums.mode, plan.formats.saturates)};
  if (plan.infinity_is_final) encodings.first.too_large = exponent_bits;
  if (rules.form == Form::log_add) encodings.left.added = logarithm_offset(design.core);
  if (rules.index_bits != 0) {
    encodings.right.shift = fp32.fraction_bits - rules.index_bits;
    encodings.left.shift = encodings.right.shift - rules.index_bits;
    // A right scale times the smallest non-zero P must be normal.
    float least = 1;
    for (const float product : plan.upright.table)
      least = product > 0 ? std::min(least, product) : least;
    encodings.right.least *= power_of_two(-std::ilogb(least));
  }
  return encodings;
}

/// Narrows the encodings so that every product and every c is a multiple of fp32's smallest normal
/// value. Every sum then is too, so none is subnormal.
Encodings moderate_encodings(Encodings encodings, int product_fraction_bits) {
  const double least = power_of_two((fp32.min_exponent() + product_fraction_bits) / 2);
  for (Encoding* side : {&encodings.left, &encodings.right})
    side->least = std::max(side->least, least);
  encodings.first.least = power_of_two(fp32.min_exponent() + fp32.fraction_bits);
  return encodings;
}

/// The binades by which an operand must be raised for its subnormals to be normal floats.
int raising_of(Format format, Mode mode) {
  return mode.flushes() || format.min_exponent() - format.fraction_bits > -100 ? 0 : 24;
}

Encodings raised_encodings(Encodings encodings, int left, int right) {
  const auto raise = [](Encoding& encoding, int binades) {
    encoding.factor = power_of_two(binades);
    encoding.most = std::min(encoding.most * encoding.factor, most_operand);
  };
  raise(encodings.left, left);
  raise(encodings.right, right);
  return encodings;
}

RoundingAddends rounding_addends(Rounding direction, int precision) {
  const std::int64_t last = std::int64_t{1} << (53 - precision);
  switch (direction) {
    case Rounding::nearest: return {last, last / 2 - 1, last / 2, -last};
    case Rounding::away: return {0, last / 2, 0, -last};
    case Rounding::odd: return {last, last - 1, 0, -last};
    case Rounding::up: return {INT64_MIN, last - 1, 0, -last};
    case Rounding::down: return {INT64_MIN, 0, last - 1, -last};
    default: return {0, 0, 0, -last};
  }
}

/// `infinity` stands for an overflow that is not finite.
RoundingRules rounding_rules(const Design& design, Format format, Mode mode, double infinity) {
  const auto overflow = [&](bool sign) {
    const detail::Value huge{detail::Kind::finite, sign, false, 1000, detail::one};
    const std::uint64_t bits = detail::round(format, mode, huge, design.rules).bits;
    return format.is_finite(bits) ? largest_value(format) : infinity;
  };
  return {.precision = format.fraction_bits + 1,
          .min_normal = power_of_two(format.min_exponent()),
          .largest = largest_value(format),
          .has_negative_zero = has_negative_zero(format),
          .mode = mode,
          .addends = rounding_addends(mode.rounding, format.fraction_bits + 1),
          .is_tiny_before_rounding = design.rules.tininess == Tininess::before,
          .positive_overflow = overflow(false),
          .negative_overflow = overflow(true)};
}

SumRules sum_rules(const Design& design, Mode mode, bool infinity_is_final) {
  constexpr double in_doubt = std::numeric_limits<double>::quiet_NaN();
  const Summation summation = summation_of(design);
  const Format kept = summation.kept_format(design.out_format);
  const bool has_ue4m3 = summation.block != 0 && summation.scale_format == ScaleFormat::ue4m3;
  RoundingRules sums =
      rounding_rules(design, kept, mode, infinity_is_final ? infinite_sum : in_doubt);
  sums.has_negative_zero = sums.has_negative_zero && summation.align == 0;
  return {
      .form = form_of(design.core, summation),
      .terms = summation.terms,
      .align = summation.align,
      // Clamping changes nothing: no term's place is below -600, and at 600 every term is cut
      // to zero.
      .floor = std::clamp(summation.align_floor, -600, 600),
      .block = summation.block,
      .group = summation.group,
      .scale_format = summation.scale_format,
      .least_scale_place = has_ue4m3 ? e4m3fn.min_exponent() : -127,
      .sums = sums,
      .products = rounding_rules(design, summation.product_format.value_or(fp32), mode, in_doubt)};
}

/// Empty if doubles are too narrow for the design's sums.
std::optional<SumMethod> method_for(const Design& design, const Plan& plan, const SumRules& rules) {
  const auto [a, b] = std::pair{plan.formats.a, plan.formats.b};
  const auto top_binade = [](Format format) {
    return power_of_two(std::ilogb(largest_value(format)));
  };
  // These leave out the scales. Two of ue4m3 multiply a term by a fraction of 6 bits that is
  // below 4.
  const bool has_ue4m3 = rules.block != 0 && rules.scale_format == ScaleFormat::ue4m3;
  const double scales_limit = has_ue4m3 ? 4 : 1;
  const double most_product = top_binade(a) * top_binade(b) * plan.product_limit * scales_limit;
  const double last_bit =
      value_of(a, 1) * value_of(b, 1) * power_of_two(-2 * design.core.mant() - (has_ue4m3 ? 6 : 0));
  const auto holds_sums_of = [&](int count) { return count * most_product / last_bit <= 0x1p53; };

  if (summation_of(design).product_format) {
    if (rules.align != 0 || rules.block != 0) return std::nullopt;
    return SumMethod::rounded_products;
  }
  if (rules.align == 0) {
    // SumMethod::exact_products can't tell the sign of a zero that is rounded down.
    const bool is_exact = (rules.block == 0 || rules.block == rules.terms) &&
                          holds_sums_of(rules.terms) && rules.sums.mode.rounding != Rounding::down;
    return is_exact ? SumMethod::exact_products : SumMethod::bounds;
  }
  // A product's magnitude in units of its place; c's is below 2.
  const double most_term = rules.group != 0 ? most_product : plan.product_limit * scales_limit;
  if ((rules.terms * most_term + 2) * power_of_two(rules.align) > 0x1p51) return std::nullopt;
  if (rules.group == 0) return SumMethod::aligned;
  return holds_sums_of(rules.group) ? std::optional{SumMethod::aligned_groups} : std::nullopt;
}

/// Whether the core is a wide one whose products a double holds, with any blocks' scales.
bool fits_doubles(const Core& core, const SumRules& rules) {
  const int of_scales = rules.block != 0 && rules.scale_format == ScaleFormat::ue4m3 ? 8 : 0;
  return core.wide() != nullptr &&
         2 * core.mant() + 2 + of_scales <= std::numeric_limits<double>::digits;
}

}  // namespace

ValueFormats value_formats(const Design& design, int promote) {
  const ValueFormats formats{design.format, b_format(design), design.out_format, saturates(design),
                             promote};
  if (is_beyond_fp32(formats.a) || is_beyond_fp32(formats.b) || is_beyond_fp32(formats.sums))
    throw InputError{"matrix products take formats of up to 8 exponent and 23 fraction bits"};
  if (const int terms = summation_of(design).terms; promote % terms != 0)
    throw InputError{"promote must be a multiple of the unit's {} terms, not {}", terms, promote};
  return formats;
}

std::optional<Plan> make_plan(const Design& design, Mode mode, int promote) {
  Plan plan{.formats = value_formats(design, promote)};
  const Summation summation = summation_of(design);
  const Format kept = summation.kept_format(design.out_format);
  plan.infinity_is_final = kept.has_infinity() && !saturates(design) &&
                           summation.product_format.value_or(fp32).has_infinity();
  SumRules rules = sum_rules(design, mode, plan.infinity_is_final);
  const bool has_one_product = rules.terms == 1 && rules.align == 0 && rules.block == 0;
  const bool is_to_nearest = mode.rounding == Rounding::nearest;
  // A processor's directed rounding overflows only as IEEE 754 says.
  const bool is_directed = !is_to_nearest && mode.rounding <= Rounding::up &&
                           design.rules.overflow != Overflow::infinity;
  plan.is_fused = has_one_product && !summation.product_format && kept == fp32 &&
                  (is_to_nearest || is_directed);
  // A GPU flushes an fp32 product after rounding it.
  const bool flushes_first = mode.flushes() && design.rules.tininess == Tininess::before;
  const auto is_native = [&](Format format) {
    return format == bf16 || format == fp16 || (format == fp32 && !flushes_first);
  };
  plan.is_nearly_fused = !plan.is_fused && has_one_product && is_to_nearest && is_native(kept) &&
                         is_native(summation.product_format.value_or(kept)) &&
                         plan.infinity_is_final;
  plan.product_limit = power_of_two(traits_of(design.core.kind()).max_scale + 1);
  plan.products_fit_floats = rules.form != Form::multiply || design.core.mant() <= Table::max_mant;
  const std::optional<SumMethod> method = method_for(design, plan, rules);
  if (!method) return std::nullopt;
  rules.method = *method;
  if (rules.form == Form::table) {
    rules.index_bits = std::max(plan.is_fused ? least_fused_index_bits : 1, seen_bits(design));
    const bool has_table =
        rules.index_bits <= Table::max_mant && fill_tables(design.core, rules.index_bits, plan);
    if (!has_table && !fits_doubles(design.core, rules)) return std::nullopt;
    // A product of zero must take no part in alignment, but the kernels find a product's place from
    // its operands alone.
    const bool may_be_zero = has_table ? std::ranges::min(plan.upright.table) == 0
                                       : !design.user_core || !design.user_core->most_leading_zeros;
    if (rules.align != 0 && may_be_zero) return std::nullopt;
    if (!has_table) {
      rules.index_bits = 0;
      plan.called_core = design.core;
      plan.is_fused = plan.is_nearly_fused = false;
    }
  }

  for (const bool is_transposed : {false, true}) {
    Orientation& side = is_transposed ? plan.transposed : plan.upright;
    const Format left = is_transposed ? plan.formats.b : plan.formats.a;
    const Format right = is_transposed ? plan.formats.a : plan.formats.b;
    side.wide = wide_encodings(design, left, right, plan, rules);
    side.moderate = moderate_encodings(side.wide, 2 * design.core.mant());
    side.raised = raised_encodings(side.wide, raising_of(left, mode), raising_of(right, mode));
    const int of_left = raising_of(plan.formats.a, mode) * (is_transposed ? -1 : 1);
    side.balanced = raised_encodings(side.wide, of_left, -of_left);
    side.rules = rules;
    side.rules.left = {side.wide.left.added, left.min_exponent(), raising_of(left, mode)};
    side.rules.right = {0, right.min_exponent(), raising_of(right, mode)};
  }
  return plan;
}

RareLines rare_lines_of(const Plan& plan, const MatrixProduct& product, bool is_transposed,
                        const Encoding& own) {
  const ValueFormats& formats = plan.formats;
  const SumRules& rules = plan.rules();
  return {product.a,
          transposed(product.b),
          is_transposed ? formats.b : formats.a,
          is_transposed ? formats.a : formats.b,
          formats.saturates,
          rules.sums.mode.flushes(),
          plan.infinity_is_final,
          rules.block,
          rules.scale_format,
          own};
}

}  // namespace axfp::matmul
