// Takes the model's place for RTL whose latency is unknown, as with --any-latency. The RTL decides
// when it accepts an operation and when it shows a result. This checks that each result comes once,
// in order and in time, and is held until it is taken.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/verilator/traffic.hpp"

namespace axfp {

/// Clocks the RTL, and gives the outputs that are due given when the RTL chose to be ready and
/// valid.
class AnyLatency {
 public:
  AnyLatency(const Design& design, OperationSpan slots, Simulator& rtl,
             std::vector<Outputs>& rtl_outputs, std::optional<RtlStop>& stop)
      : lanes{static_cast<std::size_t>(design.lanes)},
        results_(slots.size()),
        rtl_{rtl},
        rtl_outputs_{rtl_outputs},
        stop_{stop} {
    design.unit->compute(design, slots, results_);
    results_.resize(slots.size() + lanes);
    rtl_outputs.clear();
  }

  const std::size_t lanes;

  static constexpr std::size_t drain_clocks = 256;

  /// The first result is not taken until it is shown, since valid must not wait for ready.
  bool may_be_ready() const { return taken_ > 0 || stalled_; }

  bool step(const PortInputs& inputs, std::size_t clock, Outputs* out) {
    const Controls& in = inputs.controls(clock);
    const std::size_t first = rtl_outputs_.size();
    rtl_outputs_.resize(first + lanes);
    stop_ = rtl_.run(inputs, {clock, 1}, &rtl_outputs_[first]);
    const Outputs& rtl = rtl_outputs_[first];

    const bool overdue = ++waited_ > max_any_latency;
    // A unit with no registers shows the operation that it is offered, and passes it straight on.
    const bool has_older = in.rst_n && inside_ > 0;
    const bool valid = has_older ? rtl.valid || stalled_ || overdue : rtl.valid && in.valid;
    const bool ready = rtl.ready || (!has_older && in.valid && (overdue || (valid && in.ready)));
    const std::size_t inside = inside_ + (in.valid && ready ? 1 : 0);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const Result due = results_[taken_ * lanes + lane];
      out[lane] = {due.bits, tag_at(taken_), due.flags, valid, ready};
      // What it shows during a reset is dropped.
      if (!in.rst_n && valid) out[lane] = rtl_outputs_[first + lane];
    }

    const bool is_taken = result_is_taken(in, *out);
    if ((in.rst_n && valid) || (inside_ == 0 && in.rst_n && ready && in.valid)) waited_ = 0;
    taken_ += is_taken ? 1 : 0;
    inside_ = in.rst_n ? inside - (is_taken ? 1 : 0) : 0;
    stalled_ = in.rst_n && valid && !in.ready;
    return !stop_ && valid == rtl.valid && ready == rtl.ready;
  }

 private:
  std::vector<Result> results_;
  Simulator& rtl_;
  std::vector<Outputs>& rtl_outputs_;
  std::optional<RtlStop>& stop_;
  std::size_t taken_ = 0;
  std::size_t inside_ = 0;
  std::size_t waited_ = 0;
  bool stalled_ = false;
};

}  // namespace axfp
