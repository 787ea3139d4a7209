// Runs a user's Verilog core in Verilator, to find or confirm its latency, to run its assertions,
// and to compare it with its gates.
#pragma once

#include <optional>
#include <string>

#include "import/rtl/wrapper.hpp"
#include "luts/pair_set.hpp"

namespace axfp {

/// What a core with a clock gives in Verilator, when it gets a pair in every cycle: some thousands
/// of pairs, and then the same in another order. Every fault is an InputError that names `who`.
class PipelineTrace {
 public:
  /// A core whose two operands have at most this many bits together runs on every pair.
  static constexpr int most_whole_bits = 16;

  /// The wrapper's ports are clk, rst_n, in_valid, out_ready, a, b and result. In the first
  /// `proved_cycles` after the reset, a failing assertion does not count.
  PipelineTrace(const RtlSnapshot& rtl, const Wrapper& wrapper, MultiplierShape shape,
                std::string who, int proved_cycles, const Context& context);

  /// The lowest latency at which each pair gave the same result both times.
  std::optional<int> find_latency() const;
  void require_pure(int latency) const;
  /// `product_bits` is the width of the result's port.
  void require_products_of(const IntegerMultiplier& gates, int product_bits, int latency) const;

  /// Which pairs ran, in words.
  const std::string& extent() const { return extent_; }

 private:
  /// The number of a pair that gave two results.
  std::optional<std::size_t> first_with_two_results(int latency) const;

  std::string who_;
  std::string extent_;
  /// The operands and the output in each clock cycle.
  ProductBatch cycles_;
};

}  // namespace axfp
