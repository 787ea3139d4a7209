#include "sim/engines/cpu_engine.hpp"

#include <boost/align/aligned_allocator.hpp>

#include <array>
#include <utility>

#include "design/reference/simd/space_cursor.hpp"

namespace axfp {
namespace {

namespace simd = reference::simd;

template <class Bits>
class CpuEngine final : public Engine {
 public:
  explicit CpuEngine(const Design& design)
      : design_{design}, operands_(operand_columns(design).size() * chunk_rows) {}

  /// A kernel works in one mode, so operations queue by mode until they fill a chunk.
  void evaluate(OperationSpan operations, std::span<Result> results) override {
    for (std::size_t position = 0; position < operations.size(); ++position) {
      const Mode mode = operations.modes[position];
      Queue& queue = queues_[mode_index(mode)];
      queue.positions[queue.count++] = position;
      if (queue.count == chunk_rows) drain(mode, operations, results);
    }
    for (int index = 0; index < mode_index_limit; ++index) {
      if (queues_[index].count > 0) drain(mode_of_index(index), operations, results);
    }
  }

  std::uint64_t digest(const Stimulus& stimulus, Range range) override {
    if (!stimulus.is_space()) return Engine::digest(stimulus, range);
    const Mode mode = stimulus.modes.pick(0);
    const Range chunks =
        design_.spec.fits_single() ? range.aligned_part(chunk_rows) : Range{range.first, 0};
    std::uint64_t sum = simd::digest_space(design_, mode, stimulus.space, range.before(chunks)) +
                        simd::digest_space(design_, mode, stimulus.space, range.after(chunks));
    simd::SpaceCursor cursor{design_, mode, stimulus.space};
    for (std::uint64_t done = 0; done < chunks.count; done += chunk_rows)
      sum += simd::digest_of(cursor.at(chunks.first + done), chunks.first + done);
    return sum;
  }

 private:
  struct Queue {
    std::array<std::size_t, chunk_rows> positions{};
    std::size_t count = 0;
  };

  void drain(Mode mode, OperationSpan operations, std::span<Result> results) {
    Queue& queue = queues_[mode_index(mode)];
    const std::size_t count = std::exchange(queue.count, 0);
    for (int column = 0; column < operations.columns; ++column) {
      const std::uint64_t* const from = operations.column(column);
      Bits* const to = &operands_[column * chunk_rows];
      for (std::size_t row = 0; row < count; ++row)
        to[row] = static_cast<Bits>(from[queue.positions[row]]);
    }
    simd::evaluate(design_, mode, {operands_.data(), count}, results_);
    for (std::size_t row = 0; row < count; ++row) {
      results[queue.positions[row]] = {results_.bits[row],
                                       static_cast<std::uint8_t>(results_.flags[row])};
    }
  }

  simd::SimdDesign design_;
  std::array<Queue, mode_index_limit> queues_;
  std::vector<Bits, boost::alignment::aligned_allocator<Bits, 64>> operands_;
  ResultChunk<Bits> results_;
};

}  // namespace

std::unique_ptr<Engine> make_cpu_engine(const Design& design) {
  if (reference::Spec{design}.fits_single()) {
    return std::make_unique<CpuEngine<std::uint32_t>>(design);
  }
  return std::make_unique<CpuEngine<std::uint64_t>>(design);
}

}  // namespace axfp
