#include "sim/rtl_parameters.hpp"

#include <fmt/core.h>

#include "luts/rom_image.hpp"

namespace axfp {
namespace {

/// axfp_pkg numbers the cores as CoreKind does, and then has a second kind of table.
int core_code(const Core& core) {
  const bool whole_products = core.table() != nullptr && !fits_carry_rom(*core.table());
  return static_cast<int>(core.kind()) + (whole_products ? 1 : 0);
}

}  // namespace

std::string top_module(const Design& design) {
  return "axfp_" + std::string{to_string(design.unit)};
}

std::vector<RtlParameter> rtl_parameters(const Design& design, int tag_bits) {
  std::vector<RtlParameter> parameters;
  const auto add_format = [&](const std::string& prefix, Format format) {
    parameters.push_back({prefix + "ExpBits", format.exponent_bits});
    parameters.push_back({prefix + "FracBits", format.fraction_bits});
    parameters.push_back({prefix + "FiniteOnly", format.finite_only ? 1 : 0});
  };
  add_format("", design.format);
  if (design.unit == Unit::mul) add_format("Out", design.out_format);
  if (design.unit == Unit::cosh) parameters.push_back({"Algo", static_cast<int>(design.algo)});
  parameters.push_back({"Core", core_code(design.core)});
  parameters.push_back({"Mant", design.core.mant()});
  parameters.push_back({"Stages", design.stages});
  if (design.fixed_mode) {
    parameters.push_back({"FixedMode", 1});
    parameters.push_back({"FixedRm", static_cast<int>(design.fixed_mode->rounding)});
    parameters.push_back({"FixedFtz", design.fixed_mode->flushes() ? 1 : 0});
  }
  parameters.push_back({"TagBits", tag_bits});
  return parameters;
}

std::string parameter_overrides(const Design& design, int tag_bits, std::string_view separator) {
  std::string text;
  for (const auto& [name, value] : rtl_parameters(design, tag_bits)) {
    if (!text.empty()) text.append(",").append(separator);
    text += fmt::format(".{}({})", name, value);
  }
  return text;
}

}  // namespace axfp
