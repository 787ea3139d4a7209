// The speed of `verify`, against a bare loop over the same Verilated design.
#include <vector>

#include "bench/harness.hpp"
#include "sim/engines/rtl_engine.hpp"
#include "sim/verilator/simulator.hpp"
#include "verification/generated_source.hpp"
#include "verification/verify_job.hpp"

namespace axfp::bench {
namespace {

/// The plug-in's own loop, compiled with the design, over inputs that were made beforehand.
void bare_loop(benchmark::State& state, const Design& design) {
  Operations operations;
  generate(make_stimulus(design, Source::random, all_modes), {0, 4 * Block::capacity}, operations);
  PortInputs inputs;
  drive_at_full_rate(operations, design, inputs);
  std::vector<Outputs> outputs;
  Simulator simulator{design, context()};
  repeat(state, [&] {
    simulator.run(inputs, outputs);
    return inputs.clocks();
  });
}

void verify(benchmark::State& state, const Design& design, int jobs,
            std::uint64_t Verdict::*counted) {
  CheckOptions options{{EngineKind::model, EngineKind::rtl, golden_engine()}, context()};
  options.context.jobs = jobs;
  const Simulator built_beforehand{design, context()};
  repeat(state, [&] {
    GeneratedSource source;
    source.add(std::make_shared<const Design>(design),
               make_stimulus(design, Source::random, all_modes), {0, 2'000'000});
    const Verdict verdict = run_verify(source, options);
    if (!verdict.passed()) state.SkipWithError("the engines disagree");
    return verdict.*counted;
  });
}

}  // namespace

void register_rtl() {
  const Design fp16_mul = design_of("mul --format fp16");
  measure("clocks/bare/fp16", [=](benchmark::State& state) { bare_loop(state, fp16_mul); });
  measure("clocks/verify/fp16",
          [=](benchmark::State& state) { verify(state, fp16_mul, 1, &Verdict::clocks); });
  for (const int jobs : {1, 2}) {
    measure("operations/verify/fp16/jobs" + std::to_string(jobs),
            [=](benchmark::State& state) { verify(state, fp16_mul, jobs, &Verdict::operations); });
  }
  want_ratio("clocks/verify/fp16", "clocks/bare/fp16", 0.8);
  want_rate("operations/verify/fp16/jobs1", 4e6);
  want_ratio("operations/verify/fp16/jobs2", "operations/verify/fp16/jobs1", 1.8);

  const Design fp32_cosh = design_of("cosh");
  measure("clocks/bare/cosh", [=](benchmark::State& state) { bare_loop(state, fp32_cosh); });
  want_rate("clocks/bare/cosh", 1.5e6);
}

}  // namespace axfp::bench
