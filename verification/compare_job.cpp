#include "verification/compare_job.hpp"

#include <mutex>

#include "design/dut.hpp"
#include "design/stimulus_choice.hpp"
#include "sim/engines/tensor_design.hpp"
#include "support/error.hpp"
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

namespace {

std::uint64_t size_of(const GeneratedPart& generated) {
  return generated.range.count * passes_of(generated.stimulus).size();
}

}  // namespace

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
    const MatchRule rule = match_rule(design);
    comparer_.emplace(design, has_flags(reference) ? rule : beside_tensor_core(rule));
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
  return comparer_->compare(*tested_, *reference_, stimulus, range, with_digest);
}

Comparison Checker::check_in_lock_step(const Stimulus& stimulus, Range range) {
  Comparison all;
  Block block;
  std::string fault;
  for (std::uint64_t number = 0; number < range.block_count(Block::capacity); ++number) {
    const auto [first, count] = range.block(number, Block::capacity);
    generate(stimulus, {first, count}, block.operations);
    const Verdict verdict = scoreboard_->check(block);
    if (verdict.gates) fault = verdict.gates->fault;
    Comparison part{verdict.mismatches,
                    {},
                    digest_of({first, block.operations, scoreboard_->last_results()}),
                    verdict.by_class};
    for (const std::size_t position : verdict.positions) {
      part.lowest.push_back({first + position, block.operations[position]});
    }
    all.merge(part);
  }
  if (all.mismatches == 0 && !fault.empty()) throw RtlError{fault};
  return all;
}

VerifyOutcome run_comparison(const std::vector<GeneratedPart>& parts, const CheckOptions& options) {
  const Stopwatch stopwatch;
  VerifyOutcome outcome;
  for (const GeneratedPart& generated : parts) outcome.total.operations += size_of(generated);

  std::shared_ptr<const Design> failed;
  {
    Progress progress{options.context, static_cast<double>(outcome.total.operations)};
    for (const GeneratedPart& generated : parts) {
      const Comparison found = compare_part(generated, options, progress);
      const std::string name = describe(*generated.design);
      if (outcome.designs.empty() || outcome.designs.back().design != name) {
        outcome.designs.push_back({.design = name, .described = generated.design});
      }
      outcome.designs.back().operations += size_of(generated);
      outcome.designs.back().mismatches += found.mismatches;
      outcome.among_engines = outcome.total.mismatches += found.mismatches;
      outcome.by_class.merge(found.by_class);
      if (failed || found.mismatches == 0) continue;
      failed = generated.design;
      for (const IndexedMismatch& miss : found.lowest) outcome.lowest.push_back(miss.operation);
    }
  }
  outcome.seconds = stopwatch.seconds();
  if (failed) outcome.failure = replay({0, failed, Operations{outcome.lowest.front()}}, options);
  return outcome;
}

}  // namespace axfp
