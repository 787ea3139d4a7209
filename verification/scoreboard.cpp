#include "verification/scoreboard.hpp"

#include <algorithm>
#include <utility>

namespace axfp {
namespace {

std::optional<PortMismatch> compare_ports(std::size_t clock, const Outputs& model,
                                          const Outputs& rtl) {
  if (model.ready != rtl.ready) return PortMismatch{clock, "ready_o", model.ready, rtl.ready};
  if (model.valid != rtl.valid) return PortMismatch{clock, "valid_o", model.valid, rtl.valid};
  if (model.tag != rtl.tag && model.valid) return PortMismatch{clock, "tag_o", model.tag, rtl.tag};
  return std::nullopt;
}

}  // namespace

bool CheckOptions::has(EngineKind kind) const {
  return std::find(engines.begin(), engines.end(), kind) != engines.end();
}

bool CheckOptions::has_netlist() const {
  return std::any_of(engines.begin(), engines.end(), is_netlist);
}

bool matches(const Expectation& expected, Result result, Format format, bool any_nan) {
  const std::uint64_t bits = expected.bits.value_or(result.bits);
  const bool both_nan = any_nan && format.is_nan(bits) && format.is_nan(result.bits);
  return (bits == result.bits || both_nan) && expected.flags.value_or(result.flags) == result.flags;
}

Scoreboard::Scoreboard(Design design, CheckOptions options)
    : design_{std::move(design)}, options_{std::move(options)}, results_(options_.engines.size()) {
  const bool lock_step = options_.has(EngineKind::rtl);
  for (const EngineKind kind : options_.engines) {
    const bool clocked = lock_step && (kind == EngineKind::model || kind == EngineKind::rtl);
    engines_.push_back(clocked ? nullptr : make_engine(kind, design_, options_.workspace));
  }
  if (lock_step) rtl_.emplace(design_, options_.workspace);
}

std::optional<PortMismatch> Scoreboard::run_in_lock_step(const Block& block) {
  // The model runs ahead, since it alone decides what the inputs are.
  drive_model(design_, block.operations, traffic_);
  rtl_outputs_.resize(traffic_.inputs.size());
  const std::optional<RtlStop> stop = rtl_->run(traffic_.inputs, rtl_outputs_);

  model_results_.resize(block.operations.size() + 1);
  rtl_results_.resize(block.operations.size() + 1);
  std::size_t taken = 0;
  std::optional<std::size_t> last_wrong;
  std::optional<PortMismatch> port;
  if (stop) port = PortMismatch{.clock = stop->clock, .port = "assertion", .place = stop->place};
  for (std::size_t clock = 0, end = stop ? stop->clock : rtl_outputs_.size(); clock < end;
       ++clock) {
    const Outputs& model = traffic_.outputs[clock];
    const Outputs& rtl = rtl_outputs_[clock];
    if (auto different = compare_ports(clock, model, rtl)) {
      port = std::move(different);
      break;
    }
    // A result that was wrong in any clock of a stall stays the RTL's answer.
    if (last_wrong != taken) {
      model_results_[taken] = {model.result, model.flags};
      rtl_results_[taken] = {rtl.result, rtl.flags};
      const bool differs = (model.result != rtl.result) | (model.flags != rtl.flags);
      if (differs & model.valid) last_wrong = taken;
    }
    taken += result_is_taken(traffic_.inputs[clock], model) ? 1 : 0;
  }
  model_results_.resize(taken);
  rtl_results_.resize(taken);
  return port;
}

Verdict Scoreboard::check(const Block& block) {
  Verdict verdict{block.operations.size()};
  std::optional<PortMismatch> port;
  if (rtl_) {
    port = run_in_lock_step(block);
    verdict.operations = rtl_results_.size();
    verdict.clocks = port ? port->clock + 1 : rtl_outputs_.size();
  }

  for (std::size_t e = 0; e < engines_.size(); ++e) {
    if (engines_[e]) {
      results_[e].resize(block.operations.size());
      engines_[e]->evaluate(block.operations, results_[e]);
    } else {
      results_[e].swap(options_.engines[e] == EngineKind::rtl ? rtl_results_ : model_results_);
    }
  }

  for (std::size_t position = 0; position < verdict.operations; ++position) {
    const Result first = results_.front()[position];
    const bool agree = std::all_of(results_.begin() + 1, results_.end(),
                                   [&](const auto& others) { return others[position] == first; });
    if (agree && (block.expected.empty() ||
                  matches(block.expected[position], first, design_.out_format, options_.any_nan))) {
      continue;
    }
    ++verdict.mismatches;
    verdict.among_engines += agree ? 0 : 1;
    if (verdict.positions.size() < Comparison::max_listed) verdict.positions.push_back(position);
    if (verdict.first) continue;
    verdict.first = {position};
    for (const auto& results : results_) verdict.first->results.push_back(results[position]);
  }

  if (port) {
    ++verdict.mismatches;
    ++verdict.among_engines;
    const std::size_t position =
        std::min<std::size_t>(verdict.operations, block.operations.size() - 1);
    if (!verdict.first) verdict.first = {position, port};
    verdict.positions.push_back(position);
  }
  if (verdict.first) verdict.first->engines = options_.engines;
  return verdict;
}

}  // namespace axfp
