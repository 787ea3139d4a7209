#include "verification/scoreboard.hpp"

#include <algorithm>
#include <utility>

#include "sim/engines/tensor_design.hpp"
#include "sim/rtl_audit.hpp"
#include "verification/coverage/coverage.hpp"
#include "verification/dut_scoreboard.hpp"

namespace axfp {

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

Expectation as_seen_by(EngineKind kind, Expectation expected) {
  if (!has_flags(kind)) expected.flags.reset();
  return expected;
}

bool agrees(EngineKind kind, Result result, Result wanted, Format format) {
  return result == wanted ||
         (!has_flags(kind) && beside_tensor_core({}).matches(format, result, wanted));
}

void Verdict::add_mismatch(std::size_t position, const std::vector<std::vector<Result>>& results,
                           bool engines_agree) {
  ++mismatches;
  among_engines += engines_agree ? 0 : 1;
  if (positions.size() < Comparison::max_listed) positions.push_back(position);
  if (first) return;
  first = {position};
  for (const std::vector<Result>& each : results) first->results.push_back(each[position]);
}

void Verdict::add_port_mismatch(const PortMismatch& port, std::size_t block_size) {
  ++mismatches;
  ++among_engines;
  const std::size_t position = std::min<std::size_t>(operations, block_size - 1);
  if (!first) first = {position, port};
  positions.push_back(position);
  port_mismatch = port;
}

Scoreboard::~Scoreboard() = default;

Scoreboard::Scoreboard(Design design, CheckOptions options)
    : design_{std::move(design)}, options_{std::move(options)}, results_(options_.engines.size()) {
  if (design_.dut) {
    dut_ = std::make_unique<DutScoreboard>(design_, options_);
    return;
  }
  const bool lock_step = options_.has(EngineKind::rtl);
  for (const EngineKind kind : options_.engines) {
    const bool clocked = lock_step && (kind == EngineKind::model || kind == EngineKind::rtl);
    engines_.push_back(clocked ? nullptr : make_compared_engine(kind, design_, options_.context));
  }
  if (!lock_step) return;
  if (options_.coverage == nullptr) {
    rtl_.emplace(design_, options_.context);
  } else {
    rtl_.emplace(design_, options_.context, Tracing::coverage,
                 options_.coverage->new_counts_file());
  }
}

void Scoreboard::finish() {
  if (rtl_) rtl_->finish();
}

std::size_t Scoreboard::run_in_lock_step(const Block& block) {
  std::optional<RtlStop> stop;
  if (options_.any_latency) {
    stop = drive_rtl(design_, block.operations, *rtl_, traffic_, rtl_outputs_);
  } else {
    // The model runs ahead, since it alone decides what the inputs are.
    drive_model(design_, block.operations, traffic_);

    stop = rtl_->run(traffic_.inputs, rtl_outputs_);
  }
  observe(traffic_, rtl_outputs_, stop, seen_);
  return seen_.port ? seen_.port->clock + 1 : traffic_.clocks();
}

Verdict Scoreboard::check(const Block& block) {
  Verdict verdict = check_on_own_engines(block);
  if (verdict.first || !options_.has(EngineKind::rtl)) return verdict;
  if (!needs_gate_check(design_)) {
    if (!std::exchange(is_audited_, true)) require_sound_rtl(design_, options_.context);
    return verdict;
  }
  return check_on_gates(block, std::move(verdict));
}

Verdict Scoreboard::check_on_gates(const Block& block, Verdict simulated) {
  if (!gate_check_) gate_check_ = prepare_gate_check(design_, block.operations, options_.context);
  simulated.gates = gate_check_;
  if (!gate_check_->why_no_netlist.empty() || options_.has_netlist()) return simulated;
  if (!on_gates_) {
    CheckOptions options{{EngineKind::netlist_cpu}, options_.context, options_.any_nan};
    if (options_.engines.size() > 1) options.engines.push_back(EngineKind::cpu);
    on_gates_ = std::make_unique<Scoreboard>(design_, options);
  }
  Verdict verdict = on_gates_->check_on_own_engines(block);
  if (!verdict.first) return simulated;
  verdict.clocks = simulated.clocks;
  verdict.among_engines = verdict.mismatches;
  const auto rtl = std::ranges::find(options_.engines, EngineKind::rtl) - options_.engines.begin();
  Mismatch& first = *verdict.first;
  first.engines.insert(first.engines.begin(), EngineKind::rtl);
  first.results.insert(first.results.begin(), results_[rtl][first.position]);
  return verdict;
}

Verdict Scoreboard::check_on_own_engines(const Block& block) {
  if (dut_) return dut_->check(block, results_);
  Verdict verdict{block.operations.size()};
  const std::optional<PortMismatch>& port = seen_.port;
  if (rtl_) {
    verdict.clocks = run_in_lock_step(block);
    verdict.operations = seen_.found.size();
  }
  if (options_.coverage != nullptr) {
    options_.coverage->sample(design_, block.operations.view().subspan(0, verdict.operations),
                              rtl_ && !options_.any_latency ? &traffic_ : nullptr);
  }
  for (std::size_t e = 0; e < engines_.size(); ++e) {
    if (engines_[e]) {
      results_[e].resize(block.operations.size());
      engines_[e]->evaluate(block.operations, results_[e]);
    } else {
      results_[e].swap(options_.engines[e] == EngineKind::rtl ? seen_.found : seen_.wanted);
    }
  }

  // The others are held against an engine with flags, if there is one.
  const std::vector<EngineKind>& kinds = options_.engines;
  const std::size_t leader = kinds.size() > 1 && !has_flags(kinds.front()) ? 1 : 0;
  for (std::size_t position = 0; position < verdict.operations; ++position) {
    const Result first = results_[leader][position];
    bool agree = true;
    for (std::size_t e = 0; e < kinds.size() && agree; ++e)
      agree = agrees(kinds[e], results_[e][position], first, design_.out_format);
    if (agree &&
        (block.expected.empty() || matches(as_seen_by(kinds[leader], block.expected[position]),
                                           first, design_.out_format, options_.any_nan))) {
      continue;
    }
    verdict.add_mismatch(position, results_, agree);
  }
  if (verdict.first && !seen_.lanes.empty())
    verdict.first->lane = seen_.lanes[verdict.first->position];
  if (port) verdict.add_port_mismatch(*port, block.operations.size());
  if (verdict.first) verdict.first->engines = options_.engines;
  return verdict;
}

}  // namespace axfp
