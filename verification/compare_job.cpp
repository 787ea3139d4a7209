#include "verification/compare_job.hpp"

#include <mutex>

#include "design/hardware.hpp"
#include "design/stimulus_choice.hpp"
#include "sim/engines/engine_plan.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"
#include "verification/diagnosis.hpp"

namespace axfp {

Comparison compare_part(const GeneratedPart& generated, const CheckOptions& options,
                        Progress& progress) {
  const bool netlist_is_first = is_netlist(options.engines.front());
  const EngineKind tested = options.engines[netlist_is_first ? 0 : 1];
  const EngineKind reference = options.engines[netlist_is_first ? 1 : 0];
  const bool all_on_gpu = runs_on_gpu(tested) && runs_on_gpu(reference);
  const std::uint64_t block_size =
      all_on_gpu ? std::uint64_t{1} << 32 : cpu_block_size(tested, generated.stimulus);
  const std::uint64_t blocks = generated.range.block_count(block_size);
  const std::vector<Stimulus> passes = passes_of(generated.stimulus);

  Comparison all;
  std::mutex mutex;
  const int jobs = all_on_gpu ? 1 : options.context.jobs;
  parallel_for(blocks * passes.size(), jobs, [&](TaskQueue& queue) {
    Checker checker{*generated.design, tested, reference, options.context};
    while (const auto task = queue.take()) {
      const Range block = generated.range.block(*task % blocks, block_size);
      const Comparison part = checker.check(passes[*task / blocks], block, WithDigest::no);
      progress.advance(block.count);
      const std::lock_guard lock{mutex};
      all.merge(part);
    }
  });
  return all;
}

Checker::Checker(const Design& design, EngineKind tested, EngineKind reference,
                 const Context& context) {
  require_worth_running(design, std::array{tested}, context);
  if (is_netlist(tested) && reference == reference_beside(tested, design)) {
    netlist_ = make_netlist_engine(tested, design, context);
  } else if (tested == EngineKind::netlist_gpu && reference == EngineKind::tensor_core) {
    netlist_ = make_netlist_beside_tensor_core(design, context);
  } else if (tested == EngineKind::rtl) {
    scoreboard_ = std::make_unique<Scoreboard>(
        design, CheckOptions{{EngineKind::model, tested, reference}, context});
  } else {
    tested_ = make_engine(tested, design, context);
    reference_ = make_compared_engine(reference, design, context);
    rule_ = rule_between(tested, reference, match_rule(design));
    comparer_.emplace(design);
    const auto is_golden = [](EngineKind kind) {
      return kind == EngineKind::cpu || kind == EngineKind::gpu;
    };
    compares_digests_ = is_golden(tested) && is_golden(reference);
  }
}

Comparison Checker::check(const Stimulus& stimulus, Range range, WithDigest with_digest) {
  if (netlist_) return netlist_->compare(stimulus, range, with_digest);
  if (scoreboard_) return check_in_lock_step(stimulus, range);
  if (compares_digests_) {
    const std::uint64_t digest = reference_->digest(stimulus, range);
    if (tested_->digest(stimulus, range) == digest) return {.digest = digest};
  }
  return comparer_->compare(*tested_, *reference_, rule_, stimulus, range, with_digest);
}

Comparison Checker::check_in_lock_step(const Stimulus& stimulus, Range range) {
  Verdict all;
  Block block;
  for (std::uint64_t number = 0; number < range.block_count(Block::capacity); ++number) {
    const Range part = range.block(number, Block::capacity);
    generate(stimulus, part, block.operations);
    const Verdict verdict = scoreboard_->check(block, part.first);
    // Unlike append, merge lists the lowest mismatches of all blocks.
    all.merge(verdict);
    all.digest += digest_of({part.first, block.operations, scoreboard_->last_results()});
    if (verdict.gates) all.gates = verdict.gates;
  }
  all.require_sound_gates();
  return all;
}

Verdict run_comparison(const std::vector<GeneratedPart>& parts, const CheckOptions& options) {
  const Stopwatch stopwatch;
  const auto size_of = [](const GeneratedPart& generated) {
    return generated.range.count * passes_of(generated.stimulus).size();
  };
  std::uint64_t operations = 0;
  for (const GeneratedPart& generated : parts) operations += size_of(generated);

  Verdict total;
  std::shared_ptr<const Design> failed;
  {
    Progress progress{options.context, static_cast<double>(operations)};
    for (const GeneratedPart& generated : parts) {
      Verdict part{compare_part(generated, options, progress), size_of(generated)};
      part.among_engines = part.mismatches;
      total.append(part, generated.design);
      if (!failed && !part.passed()) failed = generated.design;
    }
  }
  total.seconds = stopwatch.seconds();
  if (failed)
    total.failure = replay({0, failed, Operations{total.lowest.front().operation}}, options);
  return total;
}

}  // namespace axfp
