// The netlist engines, comparison included, against the fastest loop that Verilator allows.
#include "bench/harness.hpp"
#include "engines/engine_list.hpp"
#include "engines/gpu_engine.hpp"
#include "engines/netlist_cpu_engine.hpp"
#include "sim/verilator_build.hpp"

namespace axfp::bench {
namespace {

/// One evaluation a vector: no clock, no handshake, no assertions and nothing to compare.
constexpr const char* bare_loop_source = R"(#include "Vunit.h"
void vl_fatal(const char*, int, const char*, const char*) {}
void vl_stop(const char*, int, const char*) {}
void vl_finish(const char*, int, const char*) {}
static uint64_t loop(uint32_t first, uint32_t count) {
  static Vunit top;
  uint64_t sum = 0;
  for (uint32_t index = first; index != first + count; ++index) {
#if AXFP_OPERANDS == 2
    top.a_i = index >> 16;
    top.b_i = index;
#else
    top.a_i = index;
#endif
    top.eval();
    sum += top.result_o + top.flags_o;
  }
  return sum;
}
extern "C" [[gnu::visibility("default")]] uint64_t (*const bare_loop)(uint32_t, uint32_t) = loop;
)";

/// Successive numbers give ranges that spread evenly over the space.
Range sample(std::uint32_t number, std::uint64_t count) {
  return {std::uint32_t{number * 0x9E3779B9U} / count * count, count};
}

void combinational_loop(benchmark::State& state, Design design) {
  design.stages = 0;
  Recipe recipe = design_recipe(design, {{"loop.cpp", bare_loop_source}});
  recipe.verilator = recipe.verilator + Words{"--cc", "--x-assign", "fast", "--x-initial", "fast"};
  recipe.compiler =
      recipe.compiler +
      Words{"-O3", "-DAXFP_OPERANDS=" + std::to_string(operand_columns(design).size())};
  using Loop = std::uint64_t (*)(std::uint32_t, std::uint32_t);
  const Loop loop = *static_cast<const Loop*>(load_symbol(
      obtain_build(recipe, "a bare loop over " + describe(design), context()), "bare_loop"));
  std::uint32_t number = 0;
  repeat(state, [&] {
    const Range range = sample(number++, 1 << 12);
    benchmark::DoNotOptimize(loop(range.first, range.count));
    return range.count;
  });
}

/// The CPU takes every 15th block of the space, and compiles a program for each.
void compare(benchmark::State& state, EngineKind kind, const Design& design) {
  const auto engine = make_netlist_engine(kind, design, context());
  const Stimulus stimulus = make_stimulus(design, Source::all, {ieee});
  const auto once = [&] {
    const std::uint64_t count = runs_on_gpu(kind) ? whole_space : netlist_cpu_block_size;
    std::uint64_t done = 0;
    for (std::uint64_t first = 0; first < whole_space; first += 15 * count, done += count) {
      if (engine->compare(stimulus, {first, count}, WithDigest::no).mismatches > 0) {
        state.SkipWithError("the engines disagree");
      }
    }
    return done;
  };
  engine->compare(stimulus, {0, 1}, WithDigest::no);  // The first use loads the code.
  repeat(state, once);
}

void register_design(const std::string& name, const Design& design, double gpu_ratio,
                     double gpu_seconds) {
  const std::string bare = "netlist/" + name + "/bare-verilator";
  const std::string cpu = "netlist/" + name + "/cpu";
  const std::string gpu = "netlist/" + name + "/gpu";
  measure(bare, [=](benchmark::State& state) { combinational_loop(state, design); });
  measure(cpu, [=](benchmark::State& state) { compare(state, EngineKind::netlist_cpu, design); });
  want_ratio(cpu, bare, 15);
  if (!gpu_status().works) return;
  measure(gpu, [=](benchmark::State& state) {
    compare(state, EngineKind::netlist_gpu, design);
  })->Iterations(3);
  want_ratio(gpu, bare, gpu_ratio);
  want_seconds(gpu, gpu_seconds);
}

}  // namespace

void register_netlists() {
  register_design("fp16", design_of("mul --format fp16"), 5000, 0.060);
  want_rate("netlist/fp16/cpu", 200e6);
  register_design("cosh", design_of("cosh"), 2500, 1);
}

}  // namespace axfp::bench
