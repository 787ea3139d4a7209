#include <algorithm>

#include "engine/digest.hpp"
#include "gpu/cuda_lanes.cuh"
#include "gpu/device.hpp"
#include "gpu/kernels.hpp"
#include "gpu/table_lookup.cuh"

namespace axfp::gpu {
namespace {

using reference::cuda::Lanes;

constexpr unsigned block_threads = 256;
constexpr unsigned warp_threads = 32;
constexpr int max_tile_bits = 15;

/// One design in one mode, from bit patterns to a Result.
template <template <class, CoreKind, class> class Unit, class Float, CoreKind kind,
          TableMemory memory>
class Evaluator {
 public:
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
  Unit<Lanes<Float>, kind, Table> unit_;
};

AXFP_LANES std::uint64_t thread_number() {
  return std::uint64_t{blockIdx.x} * block_threads + threadIdx.x;
}

AXFP_LANES std::uint64_t thread_count() { return std::uint64_t{gridDim.x} * block_threads; }

AXFP_LANES void add_to(std::uint64_t* total, std::uint64_t term) {
  for (unsigned distance = warp_threads / 2; distance > 0; distance /= 2) {
    term += __shfl_down_sync(~0U, term, distance);
  }
  if (threadIdx.x % warp_threads == 0) {
    atomicAdd(reinterpret_cast<unsigned long long*>(total), term);
  }
}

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

/// A space in one mode. A block takes a tile of indices at a time, in which only the low bits of
/// the last operand change, so all that depends on the design, the mode or a leaves the inner loop.
template <class E>
__global__ void space_kernel(Job job, Space space, Mode mode, Range range, std::uint64_t* total) {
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
      sum += salted_term(salt, evaluate(a, b + k));
      salt += block_threads * golden_gamma;
    }
  }
  add_to(total, sum);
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
  const auto blocks = static_cast<unsigned>(
      std::min<std::uint64_t>(processors * resident, work / block_threads + 1));
  kernel<<<blocks, block_threads, shared, stream>>>(job, arguments...);
  check(cudaGetLastError());
}

template <template <class, CoreKind, class> class Unit, class Float, class Function>
void with_unit(const Job& job, Function function) {
  reference::with_core(job.spec.core, [&](auto core) {
    constexpr CoreKind kind = decltype(core)::value;
    if constexpr (kind == CoreKind::table) {
      if (job.table.memory == TableMemory::texture) {
        return function(std::type_identity<Evaluator<Unit, Float, kind, TableMemory::texture>>{});
      }
      if (job.table.memory == TableMemory::shared) {
        return function(std::type_identity<Evaluator<Unit, Float, kind, TableMemory::shared>>{});
      }
    }
    return function(std::type_identity<Evaluator<Unit, Float, kind, TableMemory::global>>{});
  });
}

/// Calls `function` with the type of the job's Evaluator.
template <class Function>
void with_evaluator(const Job& job, Function function) {
  if (job.spec.fits_single()) return with_unit<reference::cuda::Mul, float>(job, function);
  with_unit<reference::cuda::Mul, double>(job, function);
}

__global__ void empty_kernel() {}

}  // namespace

cudaError_t probe_kernels() {
  cudaFuncAttributes attributes;
  return cudaFuncGetAttributes(&attributes, empty_kernel);
}

void launch_batch(const Job& job, const Operation* operations, Result* results, std::size_t count,
                  cudaStream_t stream) {
  with_evaluator(job, [&](auto evaluator) {
    using E = typename decltype(evaluator)::type;
    launch<E>(batch_kernel<E>, job, count, stream, operations, results, count);
  });
}

void launch_digest(const Job& job, const Stimulus& stimulus, Range range, std::uint64_t* sum,
                   cudaStream_t stream) {
  with_evaluator(job, [&](auto evaluator) {
    using E = typename decltype(evaluator)::type;
    if (stimulus.is_space()) {
      launch<E>(space_kernel<E>, job, range.count, stream, Space{stimulus}, stimulus.modes.pick(0),
                range, sum);
    } else {
      launch<E>(stimulus_kernel<E>, job, range.count, stream, stimulus, range, sum);
    }
  });
}

}  // namespace axfp::gpu
