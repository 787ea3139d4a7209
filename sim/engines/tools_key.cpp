#include "sim/engines/tools_key.hpp"

#include "design/hardware.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/verilator/plugin_builder.hpp"
#include "support/text.hpp"

namespace axfp {

std::string tools_key(const Design& design, EngineKind engine, const Context& context) {
  if (!reads_rtl(engine)) return "";
  return content_hash({snapshot_of(design).hash(), is_netlist(engine)
                                                       ? netlist_tools(design, context)
                                                       : simulator_tools(design, context)});
}

}  // namespace axfp
