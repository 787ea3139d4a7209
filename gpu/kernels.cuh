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
#include "gpu/sinks.cuh"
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

  AXFP_LANES const Arithmetic& unit() const { return unit_; }

  /// Whether the reference knows its results in runs: see reference/number.inc.
  static constexpr bool has_runs =
      sizeof(Word) == 4 && requires(const Arithmetic& unit, Word word) {
    unit.run_from(word, word);
  };

  /// Whether these operands, and all whose last one is up to `more` higher, have the same result.
  AXFP_LANES bool are_alike(const std::array<Bits, columns>& operands, unsigned more) const {
    if constexpr (requires(Word word) { unit_.are_alike(word, word); }) {
      return unit_.are_alike(static_cast<Word>(operands.back()),
                             static_cast<Word>(operands.back() + more));
    } else {
      return false;
    }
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

/// Random stimulus takes its aims from an index's low ten bits. So a warp takes indices that lie
/// 1,024 apart, and all its threads take the same branches.
template <class E>
__global__ void cases_kernel(DeviceDesign design, Stimulus stimulus, Range range,
                             const __grid_constant__ NetlistCases to, std::uint64_t* total) {
  constexpr unsigned aims = 1024;
  constexpr unsigned group = aims * warp_threads;
  const typename E::Table table{design.table};
  std::uint64_t sum = 0;
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const auto place = static_cast<unsigned>(k % group);
    const bool is_in_whole_group = k - place + group <= range.count;
    const std::uint64_t index =
        range.first + (k - place) +
        (is_in_whole_group ? place % warp_threads * aims + place / warp_threads : place);
    const auto operation = operation_of<typename E::Operands>(stimulus, index);
    const Result result = E{design, table, operation.mode}(operation.operands);
    to.layout.put_inputs(
        E::columns, [&](int column) { return operation.operands[column]; }, operation.mode,
        to.inputs + k, to.stride);
    to.layout.put_result(result, to.wanted + k, to.stride);
    if (total != nullptr) sum += digest_term(index, result);
  }
  if (total != nullptr) add_to(total, sum);
}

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
    const auto take_all = [&](auto result_at) {
      auto next = sink.look(first + min(threadIdx.x, count - 1));
      for (unsigned k = threadIdx.x; k < count; k += block_threads) {
        const auto seen = next;
        next = sink.look(first + min(k + block_threads, count - 1));
        const Result result = result_at(k);
        sink.take(seen, first + k, result);
        if (sink.with_digest) sum += salted_term(salt, result);
        salt += block_threads * golden_gamma;
      }
    };
    if (evaluate.are_alike(operands, count - 1)) {
      take_all([result = evaluate(operands)](unsigned /*k*/) { return result; });
      continue;
    }
    take_all([&](unsigned k) {
      operands.back() = last_operand + k;
      return evaluate(operands);
    });
  }
  sink.finish(sum);
}

/// Whole rows of the `all` space, a row being one a with every b. A thread keeps a and b's
/// fraction, and goes through b's exponents with both signs. It evaluates only the first result of
/// each run.
template <class E, class Sink>
__global__ void runs_kernel(DeviceDesign design, Mode mode, Range rows, Sink sink) {
  using Bits = typename E::Bits;
  const typename E::Table table{design.table};
  const E evaluate{design, table, mode};
  const Format format = design.spec.in;
  const int fraction_bits = format.fraction_bits;
  const auto sign = static_cast<Bits>(format.sign_mask());
  const auto binade = static_cast<Bits>(format.min_normal());
  const std::uint64_t salt_step = binade * golden_gamma;
  const std::uint64_t sign_salt = sign * golden_gamma;

  std::uint64_t sum = 0;
  for (std::uint64_t task = thread_number(); task < rows.count << fraction_bits;
       task += thread_count()) {
    const auto a = static_cast<Bits>(rows.first + (task >> fraction_bits));
    const std::uint64_t row = std::uint64_t{a} << format.width();
    auto b = static_cast<Bits>(task & (binade - 1));
    std::uint64_t salt = digest_salt(row + b);
    std::array next{sink.look(row + b), sink.look(row + (b | sign))};
    while (b < sign) {
      const auto run = evaluate.unit().run_from(a, b);
      Result positive = evaluate(std::array{a, b});
      Result negative = evaluate(std::array{a, b | sign});
      for (int left = least_in_warp(run.length); left > 0; --left) {
        const std::array seen = next;
        const Bits following = (b + binade) & (sign - 1);
        next = {sink.look(row + following), sink.look(row + (following | sign))};
        sink.take(seen[0], row + b, positive);
        sink.take(seen[1], row + (b | sign), negative);
        if (sink.with_digest)
          sum += salted_term(salt, positive) + salted_term(salt + sign_salt, negative);
        positive.bits = static_cast<Bits>(positive.bits + run.step);
        negative.bits = static_cast<Bits>(negative.bits + run.step);
        salt += salt_step;
        b += binade;
      }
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

  template <class Sink>
  static void go_through(const DeviceDesign& design, const Stimulus& stimulus, Range range,
                         Sink sink, cudaStream_t stream) {
    const Mode mode = stimulus.modes.pick(0);
    const auto one_by_one = [&](Range part) {
      if (part.count > 0)
        launch(space_kernel<E, Sink>, design, shared(design), part.count, stream, stimulus.space,
               mode, part, sink);
    };
    if constexpr (E::has_runs) {
      const Format format = stimulus.format;
      const int width = format.width();
      const Range whole = range.aligned_part(format.mask() + 1);
      const std::uint64_t rows = whole.count >> width;
      // A warp must stay together, and there must be threads enough to fill the device.
      if (stimulus.source == Source::all && format.min_normal() >= warp_threads &&
          rows * format.min_normal() >= 1U << 12) {
        one_by_one(range.before(whole));
        launch(runs_kernel<E, Sink>, design, shared(design), rows * format.min_normal(), stream,
               mode, {whole.first >> width, rows}, sink);
        range = range.after(whole);
      }
    }
    one_by_one(range);
  }

  static void prepare(const DeviceDesign& design, const Stimulus& stimulus, Range range,
                      const NetlistCases& to, std::uint64_t* sum, cudaStream_t stream) {
    launch(cases_kernel<E>, design, shared(design), range.count, stream, stimulus, range, to, sum);
  }

  static void digest(const DeviceDesign& design, const Stimulus& stimulus, Range range,
                     std::uint64_t* sum, cudaStream_t stream) {
    if (!stimulus.is_space())
      return launch(stimulus_kernel<E>, design, shared(design), range.count, stream, stimulus,
                    range, sum);
    go_through(design, stimulus, range, DigestAlone{sum}, stream);
  }

  static void compare(const DeviceDesign& design, const Stimulus& stimulus, Range range,
                      const NetlistResults& found, bool with_digest, DeviceTotals* totals,
                      cudaStream_t stream) {
    go_through(design, stimulus, range, AgainstNetlist{found, with_digest, totals}, stream);
  }

  static void measure(const DeviceDesign& design, const Stimulus& stimulus, Range range,
                      ErrorTally* tallies, cudaStream_t stream) {
    launch(error_kernel<E>, design, shared(design), range.count, stream, stimulus, range, tallies);
  }
};

template <class E>
Kernels kernels_of() {
  using Launch = Launchers<E>;
  return {Launch::generate, Launch::batch,   Launch::digest,
          Launch::compare,  Launch::measure, Launch::prepare};
}

}  // namespace axfp::gpu
