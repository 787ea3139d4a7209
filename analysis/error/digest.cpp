#include "analysis/error/digest.hpp"

#include <algorithm>

#include "sim/engines/engine_plan.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"

namespace axfp {

namespace {

/// The GPU needs only one thread.
std::uint64_t sum_blocks(EngineKind kind, const Design& design, const Context& context,
                         const Stimulus& stimulus, Range range) {
  const bool on_gpu = runs_on_gpu(kind);
  const std::uint64_t block_size = on_gpu ? std::uint64_t{1} << 32 : cpu_block_size(kind, stimulus);
  const std::uint64_t blocks = range.block_count(block_size);
  std::atomic<std::uint64_t> sum = 0;
  Progress progress{context, static_cast<double>(range.count)};

  parallel_for(blocks, on_gpu ? 1 : context.jobs, [&](TaskQueue& queue) {
    const auto engine = make_engine(kind, design, context);
    while (const auto number = queue.take()) {
      const Range block = range.block(*number, block_size);
      sum += engine->digest(stimulus, block);
      progress.advance(block.count);
    }
  });
  return sum;
}

}  // namespace

DigestResult digest(const DigestSettings& settings, const Context& context) {
  validate(LoadedDesign{settings.design, {settings.mode}});
  const std::vector<GeneratedStimulus> parts =
      parts_of(settings.stimulus, settings.design, {settings.mode});
  if (parts.size() > 1) throw InputError{"a digest takes no corner cases"};
  const GeneratedStimulus& part = parts.front();
  const EngineKind kind =
      choose_engine(Work::many_results, settings.engine, settings.design, context);

  const Stopwatch stopwatch;
  const std::uint64_t sum = sum_blocks(kind, settings.design, context, part.stimulus, part.range);
  return {sum, kind, part, stopwatch.seconds()};
}

}  // namespace axfp
