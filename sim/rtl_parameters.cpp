#include "sim/rtl_parameters.hpp"

#include <fmt/core.h>

#include "engine/user_core.hpp"
#include "luts/rom_image.hpp"

namespace axfp {
namespace {

/// axfp_pkg numbers the cores as CoreKind does, and then has a second kind of table and the user's.
int core_code(const Design& design) {
  constexpr int core_user = 8;
  if (has_verilog_core(design)) return core_user;
  const Core& core = design.core;
  const bool whole_products = core.table() != nullptr && !fits_carry_rom(*core.table());
  return static_cast<int>(core.kind()) + (whole_products ? 1 : 0);
}

}  // namespace

std::string top_module(const Design& design) {
  return fmt::format("axfp_{}{}", to_string(design.unit), design.lanes > 1 ? "_lanes" : "");
}

std::vector<RtlParameter> rtl_parameters(const Design& design, int tag_bits) {
  std::vector<RtlParameter> parameters;
  const auto add_format = [&](const std::string& prefix, Format format) {
    parameters.push_back({prefix + "ExpBits", format.exponent_bits});
    parameters.push_back({prefix + "FracBits", format.fraction_bits});
    parameters.push_back({prefix + "FiniteOnly", format.finite_only ? 1 : 0});
  };
  if (design.lanes > 1) parameters.push_back({"Lanes", design.lanes});
  add_format("", design.format);
  if (design.unit == Unit::mul) add_format("Out", design.out_format);
  if (design.unit == Unit::cosh) parameters.push_back({"Algo", static_cast<int>(design.algo)});
  parameters.push_back({"Core", core_code(design)});
  parameters.push_back(
      {"Mant", design.user_core ? design.user_core->products.bits - 1 : design.core.mant()});
  parameters.push_back({"Stages", design.stages});
  if (design.fixed_mode) {
    parameters.push_back({"FixedMode", 1});
    parameters.push_back({"FixedRm", static_cast<int>(design.fixed_mode->rounding)});
    parameters.push_back({"FixedFtz", design.fixed_mode->flushes() ? 1 : 0});
  }
  parameters.push_back({"TagBits", tag_bits});
  return parameters;
}

std::vector<RtlPort> rtl_ports(const Design& design, const std::string& top_tag_bit) {
  const auto top_bit = [&](int lane_bits) { return std::to_string(design.lanes * lane_bits - 1); };
  std::vector<RtlPort> ports{
      {"clk_i"}, {"rst_ni"}, {"valid_i"}, {"ready_o"}, {"a_i", top_bit(design.format.width())}};
  if (operand_count(design.unit) == 2) ports.push_back({"b_i", ports.back().top_bit});
  ports.insert(ports.end(), {{"rm_i", "2"},
                             {"ftz_i"},
                             {"tag_i", top_tag_bit},
                             {"valid_o"},
                             {"ready_i"},
                             {"result_o", top_bit(design.out_format.width())},
                             {"flags_o", top_bit(5)},
                             {"tag_o", top_tag_bit}});
  return ports;
}

std::string port_declarations(const Design& design, const std::string& top_tag_bit) {
  std::string text;
  for (const RtlPort& port : rtl_ports(design, top_tag_bit)) {
    text += fmt::format("{}    {:<6} logic {}{}", text.empty() ? "" : ",\n",
                        port.is_output() ? "output" : "input", port.range(), port.name);
  }
  return text;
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
