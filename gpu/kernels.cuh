// The kernels, for any unit. Each unit has a .cu file of its own, so that they compile in parallel.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "design/digest.hpp"
#include "gpu/cuda_lanes.cuh"
#include "gpu/device.hpp"
#include "gpu/grid.cuh"
#include "gpu/kernels.hpp"
#include "gpu/table_lookup.cuh"

namespace axfp::gpu {

using reference::cuda::Lanes;

inline constexpr int max_tile_bits = 15;

/// One design in one mode, from bit patterns to a Result. `Arithmetic` is the reference's class for
/// the unit. See operation_of for `UnitOperands`, and design/error_meter.hpp for `UnitMeter`.
template <class UnitOperands, class UnitMeter, class Arithmetic, class Float, TableMemory memory>
class Evaluator {
 public:
  using Operands = UnitOperands;
  using Meter = UnitMeter;
  using Table = Lookup<memory>;
  using Word = typename Lanes<Float>::Word;
  using Bits = std::make_unsigned_t<Word>;
  static constexpr int columns = Operands::columns;

  AXFP_LANES Evaluator(const DeviceDesign& design, const Table& table, Mode mode)
      : unit_{design.spec, mode, table} {}

  template <class Operand>
  AXFP_LANES Result operator()(const std::array<Operand, columns>& operands) const {
    return call(operands, std::make_index_sequence<columns>{});
  }

 private:
  template <class Operand, std::size_t... column>
  AXFP_LANES Result call(const std::array<Operand, columns>& operands,
                         std::index_sequence<column...> /*all*/) const {
    const auto outcome = unit_(static_cast<Word>(operands[column])...);
    return {static_cast<Bits>(outcome.bits), static_cast<std::uint8_t>(outcome.flags)};
  }

  Arithmetic unit_;
};

template <class Operands>
__global__ void generate_kernel(DeviceDesign /*design*/, Stimulus stimulus, Range range,
                                OperationSink to) {
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const auto operation = operation_of<Operands>(stimulus, range.first + k);
    for (int column = 0; column < Operands::columns; ++column)
      to.operands[column * to.stride + k] = operation.operands[column];
    to.modes[k] = operation.mode;
  }
}

template <class E>
__global__ void batch_kernel(DeviceDesign design, OperationSpan operations, Result* results) {
  const typename E::Table table{design.table};
  for (std::uint64_t k = thread_number(); k < operations.size(); k += thread_count()) {
    const auto operation = operations.fixed<E::columns>(k);
    results[k] = E{design, table, operation.mode}(operation.operands);
  }
}

/// Any stimulus: each operation has a mode of its own.
template <class E>
__global__ void stimulus_kernel(DeviceDesign design, Stimulus stimulus, Range range,
                                std::uint64_t* total) {
  const typename E::Table table{design.table};
  std::uint64_t sum = 0;
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const auto operation = operation_of<typename E::Operands>(stimulus, range.first + k);
    sum += digest_term(range.first + k, E{design, table, operation.mode}(operation.operands));
  }
  add_to(total, sum);
}

/// What space_kernel does with the results besides their digest: nothing, or a comparison.
struct DigestAlone {
  static constexpr bool with_digest = true;
  std::uint64_t* total;

  AXFP_LANES void take(std::uint64_t /*index*/, Result /*result*/) {}
  AXFP_LANES void finish(std::uint64_t sum) const { add_to(total, sum); }
};

struct AgainstNetlist {
  NetlistResults found;
  bool with_digest;
  DeviceTotals* totals;
  MismatchCounter mismatches;

  AXFP_LANES void take(std::uint64_t index, Result result) {
    if (!found.matches(index, result)) mismatches.note(index, totals);
  }
  AXFP_LANES void finish(std::uint64_t sum) const {
    add_to(&totals->digest, sum);
    mismatches.finish(totals);
  }
};

/// A space in one mode. A block takes a tile of indices at a time, in which only the low bits of
/// the last operand change, so the inner loop is spared all that depends on anything else.
template <class E, class Sink>
__global__ void space_kernel(DeviceDesign design, Space space, Mode mode, Range range, Sink sink) {
  const typename E::Table table{design.table};
  const E evaluate{design, table, mode};
  const int tile_bits = min(space.bits(E::columns - 1), max_tile_bits);
  const std::uint64_t last = range.first + (range.count - 1);
  std::uint64_t sum = 0;
  for (std::uint64_t tile = (range.first >> tile_bits) + blockIdx.x; tile <= last >> tile_bits;
       tile += gridDim.x) {
    const std::uint64_t first = std::max(tile << tile_bits, range.first);
    const auto count =
        static_cast<unsigned>(std::min(((tile + 1) << tile_bits) - 1, last) - first + 1);
    std::array<typename E::Bits, E::columns> operands;
    for (int column = 0; column < E::columns; ++column)
      operands[column] = static_cast<typename E::Bits>(space.operand(column, first));
    const auto last_operand = operands.back();
    std::uint64_t salt = digest_salt(first + threadIdx.x);
    for (unsigned k = threadIdx.x; k < count; k += block_threads) {
      operands.back() = last_operand + k;
      const Result result = evaluate(operands);
      sink.take(first + k, result);
      if (sink.with_digest) sum += salted_term(salt, result);
      salt += block_threads * golden_gamma;
    }
  }
  sink.finish(sum);
}

/// Each block leaves its own tally, and the host merges them in order.
template <class E>
__global__ void error_kernel(DeviceDesign design, Stimulus stimulus, Range range,
                             ErrorTally* tallies) {
  const typename E::Table table{design.table};
  const typename E::Meter meter{stimulus.format, stimulus.out_format};
  ErrorTally tally;
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const auto operation = operation_of<typename E::Operands>(stimulus, range.first + k);
    meter.add(operation, E{design, table, operation.mode}(operation.operands), tally);
  }
  for (unsigned turn = 0; turn < block_threads; ++turn) {
    if (turn == threadIdx.x) tallies[blockIdx.x].merge(tally);
    __syncthreads();
  }
}

/// Launches as many blocks as the device holds at once, or fewer if there is little to do.
template <class... Arguments>
void launch(void (*kernel)(DeviceDesign, Arguments...), const DeviceDesign& design,
            std::size_t shared, std::uint64_t work, cudaStream_t stream,
            std::type_identity_t<Arguments>... arguments) {
  if (shared > 0) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared));
  }
  int device = 0;
  int processors = 0;
  int resident = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, block_threads, shared));
  const auto blocks = static_cast<unsigned>(std::min<std::uint64_t>(
      std::min(processors * resident, max_blocks), work / block_threads + 1));
  kernel<<<blocks, block_threads, shared, stream>>>(design, arguments...);
  check(cudaGetLastError());
}

template <class E>
struct Launchers {
  static std::size_t shared(const DeviceDesign& design) {
    return E::Table::shared_bytes(design.table);
  }

  static void generate(const DeviceDesign& design, const Stimulus& stimulus, Range range,
                       OperationSink to, cudaStream_t stream) {
    launch(generate_kernel<typename E::Operands>, design, 0, range.count, stream, stimulus, range,
           to);
  }

  static void batch(const DeviceDesign& design, OperationSpan operations, Result* results,
                    cudaStream_t stream) {
    launch(batch_kernel<E>, design, shared(design), operations.size(), stream, operations, results);
  }

  static void digest(const DeviceDesign& design, const Stimulus& stimulus, Range range,
                     std::uint64_t* sum, cudaStream_t stream) {
    if (!stimulus.is_space())
      return launch(stimulus_kernel<E>, design, shared(design), range.count, stream, stimulus,
                    range, sum);
    launch(space_kernel<E, DigestAlone>, design, shared(design), range.count, stream,
           stimulus.space, stimulus.modes.pick(0), range, {sum});
  }

  static void compare(const DeviceDesign& design, const Stimulus& stimulus, Range range,
                      const NetlistResults& found, bool with_digest, DeviceTotals* totals,
                      cudaStream_t stream) {
    launch(space_kernel<E, AgainstNetlist>, design, shared(design), range.count, stream,
           stimulus.space, stimulus.modes.pick(0), range, {found, with_digest, totals, {}});
  }

  static void measure(const DeviceDesign& design, const Stimulus& stimulus, Range range,
                      ErrorTally* tallies, cudaStream_t stream) {
    launch(error_kernel<E>, design, shared(design), range.count, stream, stimulus, range, tallies);
  }
};

template <class E>
Kernels kernels_of() {
  using Launch = Launchers<E>;
  return {Launch::generate, Launch::batch, Launch::digest, Launch::compare, Launch::measure};
}

}  // namespace axfp::gpu
