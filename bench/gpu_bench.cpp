// Digests of 2^32 results on the GPU, by kernel time.
#include <array>
#include <optional>
#include <utility>

#include "bench/harness.hpp"
#include "luts/generate.hpp"
#include "sim/engines/gpu_engine.hpp"
#include "support/text.hpp"

#if AXFP_WITH_CUDA
#include "bench/native_digest.hpp"
#endif

namespace axfp::bench {
namespace {

void register_kernel(const std::string& name, const std::function<double()>& seconds) {
  measure(
      name,
      [=](benchmark::State& state) {
        seconds();  // The first launch loads the kernel.
        repeat(state, [&] {
          state.SetIterationTime(seconds());
          return whole_space;
        });
      },
      true)
      ->Iterations(3);
}

void register_digest(const std::string& name, const Design& design, Source source, Mode mode,
                     std::optional<TableMemory> memory = std::nullopt) {
  register_kernel(name, [=] {
    const auto engine = make_gpu_engine(design, memory);
    engine->digest(make_stimulus(design, source, {mode}), {0, whole_space});
    return engine->kernel_seconds();
  });
}

Design with_mbm_table(Design design, int mant) {
  design.core = Core{tabulate({CoreKind::mbm, mant})};
  return design;
}

void register_cores(const std::string& format) {
  const auto add = [&](std::string_view core, const Design& design) {
    // A directed mode that keeps subnormals is the most work.
    for (const Mode mode : {Mode{}, Mode{Rounding::up, Denormals::allow}}) {
      const std::string name = fmt::format("gpu/{}-{}/{}-{}", format, core,
                                           to_string(mode.rounding), to_string(mode.denormals));
      register_digest(name, design, Source::all, mode);
      want_seconds(name, 0.010);
    }
  };
  for (const CoreKind core : built_in_cores) {
    add(to_string(core),
        design_of(fmt::format("mul --format {} --core {}", format, to_string(core))));
  }
  add("table", with_mbm_table(design_of("mul --format " + format), 7));
}

void register_cosh() {
  for (const CoshAlgo algo : cosh_algos) {
    for (const Mode mode : {Mode{}, Mode{Rounding::up, Denormals::allow}}) {
      const std::string name = fmt::format("gpu/cosh-{}/{}-{}", to_string(algo),
                                           to_string(mode.rounding), to_string(mode.denormals));
      register_digest(name, design_of(fmt::format("cosh --algo {}", to_string(algo))), Source::all,
                      mode);
      want_seconds(name, 0.020);
    }
  }
}

void register_table_memories() {
  constexpr std::array memories{std::pair{"global", TableMemory::global},
                                std::pair{"texture", TableMemory::texture},
                                std::pair{"shared", TableMemory::shared}};
  for (const int mant : {6, 7, 10}) {
    const Design design = with_mbm_table(design_of("mul --format fp16"), mant);
    for (const Source source : {Source::all, Source::random}) {
      const std::string stem =
          fmt::format("gpu/memory/M{}-{}/", mant, source == Source::all ? "sweep" : "random");
      for (const auto& [name, memory] : memories) {
        if (memory == TableMemory::shared && mant > 7) continue;  // It would not fit.
        register_digest(stem + name, design, source, ieee, memory);
        if (memory != TableMemory::global) want_ratio(stem + name, stem + "global", 0);
      }
    }
  }
}

}  // namespace

void register_gpu() {
  if (!gpu_status().works) {
    context().notice("the GPU's benchmarks are skipped: " + gpu_status().detail);
    return;
  }
  benchmark::AddCustomContext("gpu", gpu_status().detail);
#if AXFP_WITH_CUDA
  register_kernel("gpu/native-fp16", native_digest_seconds);
  want_ratio("gpu/fp16-exact/nearest-ftz", "gpu/native-fp16", 0);
#endif
  register_cores("fp16");
  register_cores("bf16");
  register_cosh();
  register_table_memories();
}

}  // namespace axfp::bench
