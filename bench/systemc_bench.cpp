// The speed of the SystemC models. Each measurement runs in a separate process.
#include "bench/harness.hpp"
#include "sim/engines/engine.hpp"
#include "sim/systemc_worker.hpp"
#include "sim/verilator/toolchain.hpp"
#include "sim/verilator/traffic.hpp"
#include "support/text.hpp"
#include "verification/block.hpp"

namespace axfp::bench {
namespace {

/// Under verify's traffic, the link to the worker included.
void pin_level(benchmark::State& state, const Design& design) {
  Operations operations;
  generate(make_stimulus(design, Source::random, all_modes), {0, Block::capacity}, operations);
  Traffic traffic;
  drive_model(design, operations, traffic);
  SystemcWorker worker{design, context()};
  repeat(state, [&] {
    worker.run(traffic.inputs);
    return traffic.clocks();
  });
}

void transactions(benchmark::State& state) {
  constexpr std::uint64_t count = 2'000'000;
  repeat(state, [&] {
    const std::string output =
        run_tool(context().find_shipped("axfp-tlm-loop").value(), {std::to_string(count)});
    state.SetIterationTime(std::stod(split(output, '\n').back()));
    return count;
  });
}

}  // namespace

void register_systemc() {
  if (!context().find_shipped(systemc_worker) || !context().find_shipped("axfp-tlm-loop")) {
    context().notice("SystemC's benchmarks are skipped: this build lacks it");
    return;
  }
  for (const std::string unit : {"mul", "cosh"}) {
    measure("systemc/pins/" + unit,
            [=](benchmark::State& state) { pin_level(state, design_of(unit)); });
    want_rate("systemc/pins/" + unit, 1e6);
  }
  measure("systemc/tlm/mul", transactions, true);
  want_rate("systemc/tlm/mul", 10e6);
}

}  // namespace axfp::bench
