#include "sim/spare_inputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "design/hardware.hpp"
#include "design/rtl_parameters.hpp"
#include "import/rtl/datapath.hpp"
#include "logic/equivalence.hpp"
#include "logic/words.hpp"
#include "sim/netlist/datapath.hpp"

namespace axfp {
namespace {

using namespace logic;

constexpr int max_conflicts = 200'000;
constexpr std::size_t flag_bits = 5;
constexpr std::size_t rm_bits = 3;

/// The direction's code and ftz, as the unit is meant to take them.
Bits mode_in_effect(Graph& gates, const Design& design, const Bits& rm, Literal ftz) {
  const ModeSet modes = live_modes(design);
  const Bits code =
      modes.any_rounding
          ? mux(gates, is_at_least(gates, rm, modes.directions()), Bits(rm_bits, low), rm)
          : resized(constant_word(static_cast<int>(modes.base.rounding),
                                  design.hardware->direction_bits(design)),
                    rm_bits);
  const Literal fixed_ftz = modes.base.flushes() ? high : low;
  return joined(code, {modes.any_denormals ? ftz : fixed_ftz});
}

/// The unit's outputs if each lane did what it does in the netlist.
Graph as_in_netlist(const Design& design, const Graph& unit) {
  Graph gates;
  const Bits inputs = gates.add_inputs(unit.inputs().size());
  const Bits tag = top_bits(inputs, simulated_tag_bits);
  const std::size_t rm_place = inputs.size() - tag.size() - 1 - rm_bits;
  const Bits mode =
      mode_in_effect(gates, design, slice(inputs, rm_place, rm_bits), inputs[rm_place + rm_bits]);
  const auto lanes = static_cast<std::size_t>(design.lanes);
  const auto width = static_cast<std::size_t>(design.out_format.width());
  Bits results;
  Bits flags;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    Bits alike;
    for (const OperandPort& port : design.unit->operand_ports(design)) {
      const Bits operands = slice(inputs, alike.size() + lane * port.bits(), port.bits());
      for (std::size_t k = 0; k < lanes; ++k) alike = joined(alike, operands);
    }
    alike = resized(joined(resized(alike, rm_place), mode), inputs.size());
    const Bits outputs = instantiate(unit, alike, gates);
    results = joined(results, slice(outputs, lane * width, width));
    flags = joined(flags, slice(outputs, lanes * width + lane * flag_bits, flag_bits));
  }
  gates.outputs = joined(joined(results, flags), tag);
  return gates;
}

/// Such as "a_i=0x3C rm_i=0x6".
std::string port_values(const Design& design, const Words& names, const std::vector<bool>& bits) {
  const std::vector<UnitPort> ports = rtl_ports(design, std::to_string(simulated_tag_bits - 1));
  Words settings;
  auto bit = bits.begin();
  for (const std::string& name : names) {
    const std::string& top_bit = std::ranges::find(ports, name, &UnitPort::name)->top_bit;
    const std::size_t width = top_bit.empty() ? 1 : std::stoul(top_bit) + 1;
    std::vector<int> digits((width + 3) / 4);
    for (std::size_t k = 0; k < width; ++k) digits[k / 4] |= int{*bit++} << k % 4;
    settings.push_back(
        fmt::format("{}=0x{:X}", name, fmt::join(digits.rbegin(), digits.rend(), "")));
  }
  return fmt::format("{}", fmt::join(settings, " "));
}

}  // namespace

SpareInputs check_spare_inputs(const Design& design, const Context& context) {
  if (!has_netlist(design)) return {.gap = "its table is too large for gates"};
  auto [rtl, wrapper] = design.hardware->whole_unit(design);
  wrapper.inputs.emplace_back("tag_i");
  if (const auto impurity = why_no_datapath(rtl, wrapper, context))
    return {.gap = impurity->what()};
  const Graph unit = obtain_combinational_gates(rtl, wrapper, context);
  const Equivalence outcome = check_equivalence(as_in_netlist(design, unit), unit, max_conflicts);
  if (outcome.verdict == Equivalence::equivalent) return {};
  if (outcome.verdict == Equivalence::undecided) return {.gap = "the solver's effort ran out"};
  return {.fault =
              "its tag is changed, or a result depends on the tag, on another lane or on a "
              "mode that it should ignore, with " +
              port_values(design, wrapper.inputs, outcome.counterexample)};
}

}  // namespace axfp
