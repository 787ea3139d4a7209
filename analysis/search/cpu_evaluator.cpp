#include <algorithm>

#include "analysis/search/evaluator.hpp"
#include "analysis/search/simd_loops.hpp"

namespace axfp::search {
namespace {

class CpuEvaluator : public Evaluator {
 public:
  explicit CpuEvaluator(const PairList& pairs) : pairs_{pairs} {}

  ErrorSums errors_of(const GateCore& core) override {
    rows_.resize(core.graph.size() * stride);
    std::vector<GateRows> gates;
    gates.reserve(core.gate_count());
    for (std::uint32_t node = core.first_gate(); node < core.graph.size(); ++node) {
      const auto [x, y] = core.graph.gate(node);
      gates.push_back({signal(x), signal(y), &rows_[node * stride]});
    }
    ErrorSums sums;
    for (std::size_t first = 0; first < pairs_.blocks(); first += stride) {
      const std::size_t count = std::min(stride, pairs_.blocks() - first);
      for (std::size_t node = 0; node < core.first_gate(); ++node)
        std::copy_n(&pairs_.inputs()[node * pairs_.blocks() + first], count, &rows_[node * stride]);
      loops_.simulate(gates, 0, count);
      for (std::size_t block = 0; block < count; ++block) {
        const std::uint32_t pair = (first + block) * Block::pairs;
        loops_.add_errors(values_of(core, block), &pairs_.reciprocals()[pair], pair, sums);
      }
    }
    return sums;
  }

 private:
  /// How many blocks are simulated in one pass: few, so that a gate's operands are still in the L1
  /// cache.
  static constexpr std::size_t stride = 4;

  Signal signal(logic::Literal literal) const {
    return {&rows_[logic::node_of(literal) * stride], (literal & 1) != 0};
  }

  const Values& values_of(const GateCore& core, std::size_t block) {
    static constexpr Values zeros{};
    bits_.clear();
    for (int bit = 0; bit < core.output_count(); ++bit) {
      if (core.graph.outputs[bit] != logic::low)
        bits_.push_back({signal(core.graph.outputs[bit])[block], core.weight_of(bit)});
    }
    loops_.toggle(bits_, zeros, values_);
    return values_;
  }

  Values values_{};
  const PairList& pairs_;
  SimdLoops loops_ = best_loops();
  std::vector<Block> rows_;
  std::vector<ValueBit> bits_;
};

}  // namespace

std::unique_ptr<Evaluator> make_cpu_evaluator(const PairList& pairs) {
  return std::make_unique<CpuEvaluator>(pairs);
}

}  // namespace axfp::search
