#include "design/digest.hpp"
#include "gpu/device.hpp"
#include "gpu/grid.cuh"
#include "gpu/netlist_kernels.hpp"

namespace axfp::gpu {
namespace {

__global__ void empty_kernel() {}

__global__ void pack_kernel(const __grid_constant__ SliceLayout layout, OperationSpan operations,
                            std::uint32_t* inputs, std::uint64_t stride) {
  for (std::uint64_t k = thread_number(); k < operations.size(); k += thread_count()) {
    layout.put_inputs(
        operations.columns, [&](int column) { return operations.column(column)[k]; },
        operations.modes[k], inputs + k, stride);
  }
}

/// Wide loads settle four results at a time, and the whole rule judges any four that differ. The
/// arrays have room for whole tiles.
__global__ void count_kernel(NetlistResults found, NetlistResults wanted, std::uint64_t count,
                             DeviceTotals* totals) {
  constexpr unsigned width = 4;
  const auto are_same = [&](std::uint64_t quad) {
    const auto* const own = reinterpret_cast<const uint4*>(found.words);
    const auto* const other = reinterpret_cast<const uint4*>(wanted.words);
    const uint4 x = __ldg(own + quad);
    const uint4 y = __ldg(other + quad);
    std::uint32_t differences = (x.x ^ y.x) | (x.y ^ y.y) | (x.z ^ y.z) | (x.w ^ y.w);
    if (found.layout.words() > 1) {
      differences |= __ldg(reinterpret_cast<const std::uint32_t*>(found.flags()) + quad) ^
                     __ldg(reinterpret_cast<const std::uint32_t*>(wanted.flags()) + quad);
    }
    return differences == 0 && found.layout.result_bits <= slice_bits;
  };
  std::uint64_t mismatches = 0;
  for (std::uint64_t first = thread_number() * width; first < count;
       first += thread_count() * width) {
    if (are_same(first / width)) continue;
    for (std::uint64_t k = first; k < min(first + width, count); ++k)
      mismatches += found.matches(found.first + k, wanted.at(wanted.first + k)) ? 0 : 1;
  }
  add_to(&totals->mismatches, mismatches);
}

__global__ void unpack_kernel(NetlistResults found, Range range, Result* results) {
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    results[k] = found.at(range.first + k);
  }
}

__global__ void compare_kernel(NetlistResults found, const Result* wanted, Range range,
                               DeviceTotals* totals) {
  std::uint64_t sum = 0;
  MismatchCounter mismatches;
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const std::uint64_t index = range.first + k;
    const Result own = found.at(index);
    const Result result = wanted != nullptr ? wanted[index - found.first] : own;
    if (!found.matches(index, result)) mismatches.note(index);
    sum += digest_term(index, result);
  }
  add_to(&totals->digest, sum);
  mismatches.finish(totals);
}

__global__ void allow_kernel(Mode* modes, std::uint64_t count) {
  for (std::uint64_t k = thread_number(); k < count; k += thread_count())
    modes[k].denormals = Denormals::allow;
}

__global__ void classify_kernel(NetlistResults found,
                                const __grid_constant__ JudgedOperations judged, Range range,
                                ClassTotals* totals) {
  std::uint64_t ignored = 0;
  std::array<MismatchCounter, operation_class_count> counters{};
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const std::uint64_t index = range.first + k;
    const std::uint64_t row = index - judged.first;
    ClassSet of_operands = 0;
    for (int port = 0, column = 0; column < judged.operations.columns; ++port) {
      for (const int end = column + judged.ports.counts[port]; column < end; ++column)
        of_operands |=
            operand_classes(judged.ports.types[port], judged.operations.column(column)[row]);
    }
    const ClassSet of_result =
        result_classes(found.format, judged.unflushed[row].bits, judged.unflushed[row].flags);
    const Result wanted = judged.wanted[row];
    if (((of_operands | of_result) & found.rule.ignored) != 0) {
      ++ignored;
    } else if (!found.matches(index, wanted)) {
      const bool has_right_value =
          found.rule.same_value(found.format, found.at(index).bits, wanted.bits);
      const auto kind = static_cast<int>(has_right_value ? OperationClass::flags_only
                                                         : main_class(of_operands, of_result));
      counters[kind].note(index);
    }
  }
  add_to(&totals->ignored, ignored);
  for (int kind = 0; kind < operation_class_count; ++kind)
    counters[kind].finish(&totals->classes[kind]);
}

template <class... Arguments>
void launch(void (*kernel)(Arguments...), std::uint64_t work, cudaStream_t stream,
            std::type_identity_t<Arguments>... arguments) {
  const auto blocks =
      static_cast<unsigned>(std::min<std::uint64_t>(4 * max_blocks, work / block_threads + 1));
  kernel<<<blocks, block_threads, 0, stream>>>(arguments...);
  check(cudaGetLastError());
}

}  // namespace

cudaError_t probe_kernels(cudaFuncAttributes& attributes) {
  return cudaFuncGetAttributes(&attributes, empty_kernel);
}

void pack_operations(const SliceLayout& layout, OperationSpan operations, std::uint32_t* inputs,
                     std::uint64_t stride, cudaStream_t stream) {
  launch(pack_kernel, operations.size(), stream, layout, operations, inputs, stride);
}

void count_mismatches(const NetlistResults& found, const NetlistResults& wanted,
                      std::uint64_t count, DeviceTotals* totals, cudaStream_t stream) {
  launch(count_kernel, count, stream, found, wanted, count, totals);
}

void allow_denormals(Mode* modes, std::uint64_t count, cudaStream_t stream) {
  launch(allow_kernel, count, stream, modes, count);
}

void classify_results(const NetlistResults& found, const JudgedOperations& judged, Range range,
                      ClassTotals* totals, cudaStream_t stream) {
  launch(classify_kernel, range.count, stream, found, judged, range, totals);
}

void unpack_results(const NetlistResults& found, Range range, Result* results,
                    cudaStream_t stream) {
  launch(unpack_kernel, range.count, stream, found, range, results);
}

void compare_results(const NetlistResults& found, const Result* wanted, Range range,
                     DeviceTotals* totals, cudaStream_t stream) {
  launch(compare_kernel, range.count, stream, found, wanted, range, totals);
}

}  // namespace axfp::gpu
