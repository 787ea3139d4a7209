#include "verification/cpu_engine.hpp"

#include <array>
#include <utility>

#include "verification/simd/kernels.hpp"

namespace axfp {
namespace {

namespace simd = reference::simd;

template <class Bits>
class CpuEngine final : public Engine {
 public:
  explicit CpuEngine(const Design& design) : job_{design} {}

  /// A kernel works in one mode, so operations queue by mode until their columns are full.
  void evaluate(std::span<const Operation> operations, std::span<Result> results) override {
    for (std::size_t position = 0; position < operations.size(); ++position) {
      const Operation& operation = operations[position];
      Queue& queue = queues_[mode_index(operation.mode)];
      const std::size_t row = queue.columns.count++;
      queue.columns.a[row] = static_cast<Bits>(operation.a);
      queue.columns.b[row] = static_cast<Bits>(operation.b);
      queue.positions[row] = position;
      if (row + 1 == Columns::capacity) drain(operation.mode, results);
    }
    for (int index = 0; index < mode_count; ++index) drain(mode_at(index), results);
  }

  std::uint64_t digest(const Stimulus& stimulus, Range range) override {
    if (!stimulus.is_space()) return Engine::digest(stimulus, range);
    return simd::digest_space(job_, stimulus.modes.pick(0), Space{stimulus}, range);
  }

 private:
  using Columns = simd::Columns<Bits>;

  struct Queue {
    Columns columns;
    std::array<std::size_t, Columns::capacity> positions{};
  };

  void drain(Mode mode, std::span<Result> results) {
    auto& [columns, positions] = queues_[mode_index(mode)];
    simd::evaluate(job_, mode, columns);
    const std::size_t count = std::exchange(columns.count, 0);
    for (std::size_t row = 0; row < count; ++row) {
      results[positions[row]] = {columns.bits[row], static_cast<std::uint8_t>(columns.flags[row])};
    }
  }

  simd::Job job_;
  std::array<Queue, mode_count> queues_;
};

}  // namespace

std::unique_ptr<Engine> make_cpu_engine(const Design& design) {
  if (reference::Spec{design}.fits_single()) {
    return std::make_unique<CpuEngine<std::uint32_t>>(design);
  }
  return std::make_unique<CpuEngine<std::uint64_t>>(design);
}

}  // namespace axfp
