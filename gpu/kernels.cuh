// The kernels, for any unit. Each unit has a .cu file of its own, so that they compile in parallel.
#pragma once

#include <algorithm>

#include "engine/digest.hpp"
#include "gpu/cuda_lanes.cuh"
#include "gpu/device.hpp"
#include "gpu/grid.cuh"
#include "gpu/kernels.hpp"
#include "gpu/table_lookup.cuh"

namespace axfp::gpu {

using reference::cuda::Lanes;

inline constexpr int max_tile_bits = 15;

/// One design in one mode, from bit patterns to a Result.
template <Unit unit, class Float, CoreKind kind, TableMemory memory>
class Evaluator {
 public:
  static constexpr bool is_binary = unit == Unit::mul;
  static constexpr bool is_cr = unit == Unit::cosh && std::is_same_v<Float, double>;
  using Table = Lookup<memory>;
  using Word = typename Lanes<Float>::Word;
  using Bits = std::make_unsigned_t<Word>;

  AXFP_LANES Evaluator(const Job& job, const Table& table, Mode mode)
      : unit_{job.spec, mode, table} {}

  AXFP_LANES Result operator()(Bits a, Bits b) const {
    const auto outcome = unit_(static_cast<Word>(a), static_cast<Word>(b));
    return {static_cast<Bits>(outcome.bits), static_cast<std::uint8_t>(outcome.flags)};
  }

 private:
  std::conditional_t<is_binary, reference::cuda::Mul<Lanes<Float>, kind, Table>,
                     std::conditional_t<is_cr, reference::cuda::CorrectCosh<Lanes<Float>>,
                                        reference::cuda::Cosh<Lanes<Float>, kind, Table>>>
      unit_;
};

template <class E>
__global__ void batch_kernel(Job job, const Operation* operations, Result* results,
                             std::size_t count) {
  const typename E::Table table{job.table};
  for (std::uint64_t k = thread_number(); k < count; k += thread_count()) {
    const Operation operation = operations[k];
    results[k] = E{job, table, operation.mode}(operation.a, operation.b);
  }
}

/// Any stimulus: each operation has a mode of its own.
template <class E>
__global__ void stimulus_kernel(Job job, Stimulus stimulus, Range range, std::uint64_t* total) {
  const typename E::Table table{job.table};
  std::uint64_t sum = 0;
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const Operation operation = operation_at(stimulus, range.first + k);
    sum += digest_term(range.first + k, E{job, table, operation.mode}(operation.a, operation.b));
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
  Verdict* verdict;
  Misses misses;

  AXFP_LANES void take(std::uint64_t index, Result result) {
    if (found.at(index) != result) misses.note(index, verdict);
  }
  AXFP_LANES void finish(std::uint64_t sum) const {
    add_to(&verdict->digest, sum);
    misses.finish(verdict);
  }
};

/// A space in one mode. A block takes a tile of indices at a time, in which only the low bits of
/// the last operand change, so all that depends on the design, the mode or a leaves the inner loop.
template <class E, class Sink>
__global__ void space_kernel(Job job, Space space, Mode mode, Range range, Sink sink) {
  const typename E::Table table{job.table};
  const E evaluate{job, table, mode};
  const int tile_bits = min(space.last_operand_bits(), max_tile_bits);
  const std::uint64_t last = range.first + (range.count - 1);
  std::uint64_t sum = 0;
  for (std::uint64_t tile = (range.first >> tile_bits) + blockIdx.x; tile <= last >> tile_bits;
       tile += gridDim.x) {
    const std::uint64_t first = std::max(tile << tile_bits, range.first);
    const auto count =
        static_cast<unsigned>(std::min(((tile + 1) << tile_bits) - 1, last) - first + 1);
    const auto a = static_cast<typename E::Bits>(space.a(first));
    const auto b = static_cast<typename E::Bits>(space.b(first));
    std::uint64_t salt = digest_salt(first + threadIdx.x);
    for (unsigned k = threadIdx.x; k < count; k += block_threads) {
      const Result result = E::is_binary ? evaluate(a, b + k) : evaluate(a + k, 0);
      sink.take(first + k, result);
      if (sink.with_digest) sum += salted_term(salt, result);
      salt += block_threads * golden_gamma;
    }
  }
  sink.finish(sum);
}

/// Each block leaves its own tally, and the host merges them in order.
template <class E>
__global__ void error_kernel(Job job, Stimulus stimulus, Range range, ErrorTally* tallies) {
  const typename E::Table table{job.table};
  const ErrorMeter meter{stimulus.unit, stimulus.format, stimulus.out_format};
  ErrorTally tally;
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const Operation operation = operation_at(stimulus, range.first + k);
    meter.add(operation, E{job, table, operation.mode}(operation.a, operation.b), tally);
  }
  for (unsigned turn = 0; turn < block_threads; ++turn) {
    if (turn == threadIdx.x) tallies[blockIdx.x].merge(tally);
    __syncthreads();
  }
}

/// Launches as many blocks as the device holds at once, or fewer if there is little to do.
template <class E, class... Arguments>
void launch(void (*kernel)(Job, Arguments...), const Job& job, std::uint64_t work,
            cudaStream_t stream, std::type_identity_t<Arguments>... arguments) {
  const std::size_t shared = E::Table::shared_bytes(job.table);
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
  kernel<<<blocks, block_threads, shared, stream>>>(job, arguments...);
  check(cudaGetLastError());
}

template <class E>
struct Launchers {
  static void batch(const Job& job, const Operation* operations, Result* results, std::size_t count,
                    cudaStream_t stream) {
    launch<E>(batch_kernel<E>, job, count, stream, operations, results, count);
  }

  static void digest(const Job& job, const Stimulus& stimulus, Range range, std::uint64_t* sum,
                     cudaStream_t stream) {
    if (!stimulus.is_space())
      return launch<E>(stimulus_kernel<E>, job, range.count, stream, stimulus, range, sum);
    launch<E>(space_kernel<E, DigestAlone>, job, range.count, stream, Space{stimulus},
              stimulus.modes.pick(0), range, {sum});
  }

  static void compare(const Job& job, const Stimulus& stimulus, Range range,
                      const NetlistResults& found, bool with_digest, Verdict* verdict,
                      cudaStream_t stream) {
    launch<E>(space_kernel<E, AgainstNetlist>, job, range.count, stream, Space{stimulus},
              stimulus.modes.pick(0), range, {found, with_digest, verdict, {}});
  }

  static void measure(const Job& job, const Stimulus& stimulus, Range range, ErrorTally* tallies,
                      cudaStream_t stream) {
    launch<E>(error_kernel<E>, job, range.count, stream, stimulus, range, tallies);
  }
};

template <Unit unit, class Float, CoreKind kind, TableMemory memory = TableMemory::texture>
Kernels kernels_of() {
  using Launch = Launchers<Evaluator<unit, Float, kind, memory>>;
  return {Launch::batch, Launch::digest, Launch::compare, Launch::measure};
}

template <Unit unit, class Float>
Kernels kernels_for(CoreKind core) {
  return reference::with_core(
      core, [](auto tag) { return kernels_of<unit, Float, decltype(tag)::value>(); });
}

}  // namespace axfp::gpu
