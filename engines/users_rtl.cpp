#include "engines/users_rtl.hpp"

#include "design/dut.hpp"
#include "frontend/datapath.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/rtl_audit.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

/// The inputs change in every clock, so such a unit would mix the parts of several operations.
void refuse_uneven_paths(const Dut& dut, const Context& context) {
  if (dut.timing != Dut::Timing::fixed_latency) return;
  const auto impurity = find_impurity(dut.rtl, dut.shell, context);
  if (impurity && impurity->kind == frontend::Impurity::uneven_paths)
    throw RtlError{fmt::format("{} has no one latency: {}", dut.name, impurity->what())};
}

}  // namespace

std::optional<std::string> why_no_netlist(const Design& design, const Context& context) {
  try {
    obtain_datapath(design, context);
    return std::nullopt;
  } catch (const NoNetlist& error) {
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
  if (design.dut && wanted && !reads_rtl(*wanted))
    throw InputError{"--dut runs only on the rtl and netlist engines, not on {}",
                     to_string(*wanted)};
  if (design.dut || (wanted && reads_rtl(*wanted))) require_sound_rtl(design, context);
  if (!design.dut) return usable_engine(wanted, design);
  refuse_uneven_paths(*design.dut, context);
  return usable_engine(wanted ? *wanted : fastest_rtl_engine(design, context), design);
}

void refuse_dut(const Design& design, std::string_view what) {
  if (design.dut) throw InputError{"{} does not apply to --dut", what};
}

}  // namespace axfp
