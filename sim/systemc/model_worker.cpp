// The systemc engine: any design's SystemC module, with no RTL beside it.
#include "unit_modules.hpp"

namespace axfp::systemc {
namespace {

template <class Operand, class Flags>
void simulate(const Link& link, const Setup& setup) {
  with_unit(setup.design.unit, [&](auto kind) {
    ModuleOf<kind(), Operand, Operand, Flags> module{"model", setup};
    const Testbench<Operand, Operand, Flags> bench{"bench", link, setup.design, module};
    sc_core::sc_start();
  });
}

}  // namespace
}  // namespace axfp::systemc

int sc_main(int /*argc*/, char** /*argv*/) {
  using namespace axfp;
  const systemc::Link link;
  const systemc::Setup setup{link};
  if (setup.design.lanes == 1) {
    systemc::simulate<std::uint64_t, std::uint32_t>(link, setup);
  } else {
    systemc::simulate<sc_dt::sc_bv<64 * max_lanes>, sc_dt::sc_bv<5 * max_lanes>>(link, setup);
  }
  return 0;
}
