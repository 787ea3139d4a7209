#include "verification/digest_job.hpp"

#include <algorithm>

#include "support/progress.hpp"
#include "support/workers.hpp"
#include "verification/netlist_cpu_engine.hpp"

namespace axfp {

std::uint64_t cpu_block_size(EngineKind kind, const Stimulus& stimulus) {
  return kind == EngineKind::netlist_cpu && stimulus.is_space() ? netlist_cpu_block_size : 1 << 20;
}

std::uint64_t run_digest(EngineKind kind, const Design& design, const Workspace& workspace,
                         const Stimulus& stimulus, Range range, int jobs) {
  const bool on_gpu = runs_on_gpu(kind);
  const std::uint64_t block_size = on_gpu ? std::uint64_t{1} << 32 : cpu_block_size(kind, stimulus);
  const std::uint64_t blocks = range.block_count(block_size);
  std::atomic<std::uint64_t> next_block = 0;
  std::atomic<std::uint64_t> sum = 0;
  Progress progress{static_cast<double>(range.count)};

  const auto threads = static_cast<int>(std::min<std::uint64_t>(on_gpu ? 1 : jobs, blocks));
  run_workers(threads, [&](const std::atomic<bool>& stop) {
    const auto engine = make_engine(kind, design, workspace);
    for (std::uint64_t number = next_block++; number < blocks && !stop; number = next_block++) {
      const Range block = range.block(number, block_size);
      sum += engine->digest(stimulus, block);
      progress.advance(block.count);
    }
  });
  return sum;
}

}  // namespace axfp
