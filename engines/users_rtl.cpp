#include "engines/users_rtl.hpp"

#include "sim/netlist/datapath.hpp"
#include "support/error.hpp"

namespace axfp {

std::optional<std::string> why_no_netlist(const Design& design, const Context& context) {
  try {
    obtain_datapath(design, context);
    return std::nullopt;
  } catch (const InputError& error) {
    return error.what();
  } catch (const ToolError& error) {
    return error.what();
  }
}

EngineKind fastest_rtl_engine(const Design& design, const Context& context) {
  const std::optional<std::string> cause = why_no_netlist(design, context);
  if (!cause) return netlist_engine();
  context.notice("this runs in Verilator, which is far slower than a netlist: " + *cause);
  return EngineKind::rtl;
}

EngineKind engine_for_results(std::optional<EngineKind> wanted, const Design& design,
                              const Context& context) {
  if (!design.dut) return usable_engine(wanted, design);
  if (wanted && !reads_rtl(*wanted))
    throw InputError{"--dut runs only on the rtl and netlist engines, not on {}",
                     to_string(*wanted)};
  return usable_engine(wanted ? *wanted : fastest_rtl_engine(design, context), design);
}

void refuse_dut(const Design& design, std::string_view what) {
  if (design.dut) throw InputError{"{} does not apply to --dut", what};
}

}  // namespace axfp
