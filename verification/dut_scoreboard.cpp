#include "verification/dut_scoreboard.hpp"

#include "sim/engines/tensor_design.hpp"
#include "support/error.hpp"

namespace axfp {

DutScoreboard::DutScoreboard(const Design& design, const CheckOptions& options)
    : kinds_{options.engines},
      format_{design.out_format},
      rule_{design.dut->rule},
      classifier_{design} {
  for (const EngineKind kind : kinds_) {
    if (!reads_rtl(kind) && (!reference_ || !has_flags(kinds_[*reference_])))
      reference_ = engines_.size();
    engines_.push_back(
        kind == EngineKind::rtl ? nullptr : make_compared_engine(kind, design, options.context));
  }
  if (reference_ && !has_flags(kinds_[*reference_])) rule_ = beside_tensor_core(rule_);
  if (options.has(EngineKind::rtl)) driver_.emplace(design, options.context);
}

DutScoreboard::Finding DutScoreboard::judge(const Block& block,
                                            const std::vector<std::vector<Result>>& results,
                                            std::size_t row, const MatchRule& rule) const {
  const Result first = results[reference_.value_or(0)][row];
  Finding finding{first, first};
  for (std::size_t e = 0; e < kinds_.size() && finding.engines_agree; ++e) {
    finding.found = results[e][row];
    finding.engines_agree = reads_rtl(kinds_[e]) ? rule.matches(format_, finding.found, first)
                                                 : agrees(kinds_[e], finding.found, first, format_);
  }
  if (block.expected.empty() || !finding.engines_agree) return finding;

  const Expectation& expected = block.expected[row];
  finding = {{expected.bits.value_or(first.bits), expected.flags.value_or(first.flags)}, first};
  finding.file_agrees = rule.matches(format_, first, finding.wanted);
  return finding;
}

Verdict DutScoreboard::check(const Block& block, std::vector<std::vector<Result>>& results) {
  if (!reference_ && block.expected.empty())
    throw InputError{"a DUT needs a reference or a vector file to be compared with"};
  Verdict verdict{block.operations.size()};
  std::optional<PortMismatch> fault;
  for (std::size_t e = 0; e < kinds_.size(); ++e) {
    if (engines_[e]) {
      results[e].resize(block.operations.size());
      engines_[e]->evaluate(block.operations, results[e]);
      continue;
    }
    const DutRun& run = driver_->run(block.operations);
    results[e] = run.results;
    verdict.operations = run.results.size();
    verdict.clocks = run.inputs.clocks();
    fault = run.fault;
  }

  bool is_classified = rule_.ignored != 0;
  if (is_classified) classifier_.classify(block.operations);
  for (std::size_t row = 0; row < verdict.operations; ++row) {
    if (rule_.ignored != 0 && classifier_.is_ignored(row)) {
      ++verdict.by_class.ignored;
      continue;
    }
    const Finding finding = judge(block, results, row, rule_);
    if (finding.engines_agree && finding.file_agrees) continue;
    const Finding with_any_nan = judge(block, results, row, {rule_.flags, true});
    verdict.in_nans_alone += with_any_nan.engines_agree && with_any_nan.file_agrees ? 1 : 0;
    if (!std::exchange(is_classified, true)) classifier_.classify(block.operations);
    classifier_.count(row, finding.found, finding.wanted, block.number * Block::capacity + row,
                      verdict.by_class);
    verdict.add_mismatch(row, results, finding.engines_agree);
  }
  if (fault) verdict.add_port_mismatch(*fault, block.operations.size());
  if (verdict.first) verdict.first->engines = kinds_;
  return verdict;
}

}  // namespace axfp
