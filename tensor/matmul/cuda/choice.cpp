#include "tensor/matmul/cuda/choice.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "tensor/matmul/cuda/adders.hpp"
#include "tensor/matmul/cuda/product.hpp"

namespace axfp::matmul::cuda {
namespace {

/// The clocks that one multiprocessor takes to pack one word.
constexpr double packing_clocks = 0.5;

/// Integer entries are read as P * 2^-127, so the operands' scales must make up 2^127. The left
/// word takes this many binades of that, and the right word the rest. The split is uneven because
/// gradients are tiny far more often than anything is huge.
constexpr int left_share = 24;

Entries narrowest_entries(const Plan& plan) {
  const auto all = [&](auto fits) {
    return plan.rules().index_bits == 7 && std::ranges::all_of(plan.upright.table, fits);
  };
  if (all([](float p) {
        return p >= 1 && p < 4 && std::bit_cast<std::uint32_t>(p) % nonzero_bit == 0;
      }))
    return Entries::bytes;
  if (all([](float p) { return p < 4 && std::trunc(p * 0x1p14F) == p * 0x1p14F; }))
    return Entries::integers;
  return Entries::floats;
}

bool fits_aligned_kernel(const Plan& plan) {
  const SumRules& rules = plan.rules();
  return rules.block == 0 && rules.terms <= 32 && rules.align != 0 && rules.align <= 27 &&
         rules.sums.mode.rounding == Rounding::zero &&
         rules.sums.min_normal == power_of_two(fp32.min_exponent()) && plan.products_fit_floats &&
         rules.terms * plan.product_limit * power_of_two(rules.align) <= 0x1p31;
}

}  // namespace

std::vector<TunedKernel> kernels_for(const Plan& plan) {
  if (plan.called_core) return {};
  const SumRules& rules = plan.rules();
  if (!plan.is_fused && !plan.is_nearly_fused) {
    if (!fits_aligned_kernel(plan)) return {doubles_kernel(rules)};
    return {doubles_kernel(rules), aligned_kernel(rules.form, rules.terms)};
  }
  const Entries entries = narrowest_entries(plan);
  std::vector<TunedKernel> kernels = fused_kernels(rules, entries);
  if (entries != Entries::floats)
    std::ranges::copy(expanding_kernels(entries), std::back_inserter(kernels));
  if (rules.index_bits > 7) kernels.push_back(staged_kernel(rules.index_bits));
  if (!plan.is_fused) {
    for (TunedKernel& kernel : kernels) {
      const double rounding_clocks = kernel.rows * kernel.columns /
                                     (rules.method == SumMethod::rounded_products ? 10.0 : 16.0);
      kernel.clocks += rounding_clocks;
      kernel.lone_clocks += rounding_clocks;
    }
  }
  // An older GPU can't load another adder.
  if (!adder_of(plan).empty()) kernels.push_back(doubles_kernel(rules));
  return kernels;
}

std::vector<std::string> kernel_names(const Plan& plan) {
  std::vector<std::string> names;
  for (const TunedKernel& kernel : kernels_for(plan)) names.push_back(kernel.name);
  return names;
}

Encodings encodings_for(const Plan& plan, const Orientation& side, const TunedKernel& kernel) {
  if (!kernel.entry.empty()) return fused_encodings(plan, side, kernel.entries);
  return side.raised;
}

Encodings fused_encodings(const Plan& plan, const Orientation& side, Entries entries) {
  const RoundingRules& rules = side.rules.sums;
  const bool keeps_tiny_sums = !plan.is_fused || keeps_subnormals(plan);
  const bool flushes_alike = rules.mode.flushes() && !rules.is_tiny_before_rounding;
  // Integer entries leave a right word too little range to be raised.
  Encodings encodings = keeps_tiny_sums && entries != Entries::integers ? side.balanced
                        : keeps_tiny_sums || flushes_alike              ? side.wide
                                                                        : side.moderate;
  auto& [left, right, first] = encodings;
  // This zero changes no sum.
  left.padding = rules.mode.rounding == Rounding::down ? 0 : sign_bit;
  if (entries == Entries::bytes) right.set = nonzero_bit;
  if (entries == Entries::integers) {
    left.added = left_share << fp32.fraction_bits;
    left.most = std::min(left.most, power_of_two(fp32.bias() - left_share));
    right.added = (fp32.bias() - left_share) << fp32.fraction_bits;
    right.most = std::min(right.most, power_of_two(left_share));
    right.least = std::max(right.least, side.wide.right.least * power_of_two(left_share));
  }
  return encodings;
}

Choice choose(std::span<const ReadyKernel> kernels, int multiprocessors, const Shape& shape) {
  Choice best{};
  double least_clocks = std::numeric_limits<double>::infinity();
  for (const ReadyKernel& kernel : kernels) {
    for (const bool is_transposed : {false, true}) {
      const std::int64_t down = divide_up(is_transposed ? shape.columns : shape.rows, kernel.rows);
      const std::int64_t across =
          divide_up(is_transposed ? shape.rows : shape.columns, kernel.columns);
      const std::int64_t tiles = shape.batch * down * across;
      const double waves = shares_tiles(kernel, tiles, shape.depth)
                               ? static_cast<double>(tiles) / multiprocessors
                               : static_cast<double>(divide_up(tiles, multiprocessors));
      const auto words =
          static_cast<double>(shape.batch * (down * kernel.rows + across * kernel.columns));
      const double clocks = static_cast<double>(round_up(shape.depth, kernel.steps)) *
                            (std::max(waves * kernel.clocks, kernel.lone_clocks) +
                             words * packing_clocks / multiprocessors);
      if (clocks >= least_clocks) continue;
      least_clocks = clocks;
      best = {&kernel, is_transposed};
    }
  }
  return best;
}

}  // namespace axfp::matmul::cuda
