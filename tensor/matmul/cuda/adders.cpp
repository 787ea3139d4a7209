#include "tensor/matmul/cuda/adders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "support/text.hpp"

asm(".pushsection .rodata\n"
    "axfp_fused_ptx: .incbin \"" AXFP_FUSED_PTX
    "\"\n"
    ".byte 0\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char axfp_fused_ptx[];

namespace axfp::matmul::cuda {
namespace {

constexpr std::string_view usual_adder = "fma.rn.ftz.f32";

/// factor = x y + z, rounded to the nearest of the format. For 16 bits it rounds to odd in fp32,
/// from both directed roundings, so that the second rounding is still right.
std::string nearest_fma(const RoundingRules& rules, std::string_view xyz) {
  if (rules.precision == fp32.fraction_bits + 1)
    return fmt::format("fma.rn{}.f32 factor, {}; ", rules.mode.flushes() ? ".ftz" : "", xyz);
  std::string text = fmt::format(
      "fma.rm.f32 low, {0}; fma.rp.f32 high, {0}; "
      "min.u32 sum, low, high; xor.b32 low, low, high; lop3.b32 sum, low, 1, sum, 0xEA; ",
      xyz);
  if (rules.mode.flushes()) {
    const double half_below =
        rules.is_tiny_before_rounding ? 0 : power_of_two(-rules.precision - 1);
    const auto least = static_cast<float>(rules.min_normal * (1 - half_below));
    text += fmt::format(
        "abs.f32 low, sum; set.ge.f32.f32 low, low, 0f{:08X}; mul.rn.f32 sum, sum, low; ",
        std::bit_cast<std::uint32_t>(least));
  }
  return text + (rules.precision == bf16.fraction_bits + 1
                     ? "cvt.rn.bf16x2.f32 factor, sum, 0f00000000; "
                     : "cvt.rn.f16.f32 half, sum; cvt.f32.f16 factor, half; ");
}

}  // namespace

bool keeps_subnormals(const Plan& plan) {
  // Only with so many exponent bits can products reach the bottom of fp32's range.
  return !plan.rules().sums.mode.flushes() &&
         std::max(plan.formats.a.exponent_bits, plan.formats.b.exponent_bits) > 6;
}

std::string adder_of(const Plan& plan) {
  const SumRules& rules = plan.rules();
  const Mode mode = rules.sums.mode;
  if (!plan.is_fused && !plan.is_nearly_fused) return "";
  const bool keeps_tiny_sums = keeps_subnormals(plan);
  if (plan.is_fused && mode.rounding == Rounding::nearest && !keeps_tiny_sums) return "";

  constexpr std::array directions{"rn", "rz", "rm", "rp"};
  const char* const direction = directions.at(static_cast<std::size_t>(mode.rounding));
  if (plan.is_fused && !keeps_tiny_sums)
    return fmt::format("fma.{}.ftz.f32 {{0}}, {{1}}, {{2}}, {{3}};", direction);
  // A logarithmic core gives a subnormal for a zero.
  const bool is_logarithmic = rules.form == Form::log_add || rules.form == Form::biased_log_add;
  std::string text = "{{ .reg .b32 factor, low, high, sum; .reg .b16 half; ";
  text += is_logarithmic ? "mul.rn.ftz.f32 factor, {1}, 0f3F800000; " : "mov.b32 factor, {1}; ";
  if (plan.is_fused) {
    text += fmt::format("fma.{}.f32 factor, factor, {{2}}, {{3}}; ", direction);
  } else if (rules.method == SumMethod::rounded_products) {
    text += nearest_fma(rules.products, "factor, {2}, 0f80000000") +
            nearest_fma(rules.sums, "factor, 0f3F800000, {3}");
  } else {
    text += nearest_fma(rules.sums, "factor, {2}, {3}");
  }
  return text + "mov.b32 {0}, factor; }}";
}

KernelText with_adder(std::string_view entry, const std::string& adder) {
  // Several modules lie one after another, each with a head and then its kernels.
  const std::string_view all{axfp_fused_ptx};
  constexpr std::string_view keyword = ".entry ";
  std::size_t start = 0;
  std::string_view name;
  while (name.find(entry) == std::string_view::npos) {
    start = all.find(keyword, start + 1);
    if (start == std::string_view::npos)
      throw std::logic_error{fmt::format("there is no PTX for {}", entry)};
    name = all.substr(start + keyword.size(), all.find('(', start) - start - keyword.size());
  }
  const std::size_t head = all.rfind(".version", start);
  KernelText kernel{std::string{all.substr(head, all.rfind('\n', all.find(keyword, head)) - head)},
                    std::string{name}};
  kernel.ptx += "\n.visible ";

  std::string_view rest = all.substr(start, all.find("\n}\n", start) + 3 - start);
  for (std::size_t at = 0; (at = rest.find(usual_adder)) != std::string_view::npos;) {
    const std::size_t first = at + usual_adder.size();
    const std::size_t end = rest.find(';', at);
    const Words operands = split(rest.substr(first, end - first), ',');
    kernel.ptx.append(rest.substr(0, at))
        .append(fmt::format(fmt::runtime(adder), operands.at(0), operands.at(1), operands.at(2),
                            operands.at(3)));
    rest.remove_prefix(end + 1);
  }
  kernel.ptx.append(rest);
  return kernel;
}

}  // namespace axfp::matmul::cuda
