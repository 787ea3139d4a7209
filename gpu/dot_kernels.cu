// The dot unit's kernels. The number of its operands is known only as they run, so they can't be
// those of unit_kernels.cuh.
#include "design/units/dot_stimulus.hpp"
#include "gpu/dot_result.cuh"
#include "gpu/unit_kernels.cuh"

namespace axfp::gpu {
namespace {

__global__ void generate_dot(DeviceDesign /*design*/, Stimulus stimulus, Range range,
                             OperationSink to) {
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    to.modes[k] = patterns::put_dot_operation(
        stimulus, range.first + k,
        [&](int column, std::uint32_t bits) { to.operands[column * to.stride + k] = bits; });
  }
}

__global__ void batch_of_dot(DeviceDesign design, OperationSpan operations, Result* results) {
  for (std::uint64_t k = thread_number(); k < operations.size(); k += thread_count()) {
    results[k] = dot_result(design, operations.modes[k],
                            [&](int column) { return operations.column(column)[k]; });
  }
}

/// Any stimulus: each operation has a mode of its own.
__global__ void stimulus_of_dot(DeviceDesign design, Stimulus stimulus, Range range,
                                std::uint64_t* total) {
  std::uint64_t sum = 0;
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    std::array<std::uint32_t, patterns::max_dot_operands> operands;
    const Mode mode = patterns::put_dot_operation(
        stimulus, range.first + k,
        [&](int column, std::uint32_t bits) { operands[column] = bits; });
    sum += digest_term(range.first + k,
                       dot_result(design, mode, [&](int column) { return operands[column]; }));
  }
  add_to(total, sum);
}

/// A space in one mode.
template <class Sink>
__global__ void space_of_dot(DeviceDesign design, Space space, Mode mode, Range range, Sink sink) {
  take_singly(range, sink, [&](std::uint64_t index) {
    return dot_result(design, mode, [&](int column) { return space.operand(column, index); });
  });
}

}  // namespace

Kernels dot_kernels(const DeviceDesign& /*design*/) {
  Kernels kernels{};
  kernels.generate = [](const DeviceDesign& design, const Stimulus& stimulus, Range range,
                        OperationSink to, cudaStream_t stream) {
    launch(generate_dot, design, 0, range.count, stream, stimulus, range, to);
  };
  kernels.batch = [](const DeviceDesign& design, OperationSpan operations, Result* results,
                     cudaStream_t stream) {
    launch(batch_of_dot, design, 0, operations.size(), stream, operations, results);
  };
  kernels.digest = [](const DeviceDesign& design, const Stimulus& stimulus, Range range,
                      std::uint64_t* sum, cudaStream_t stream) {
    if (!stimulus.is_space())
      return launch(stimulus_of_dot, design, 0, range.count, stream, stimulus, range, sum);
    launch(space_of_dot<DigestAlone>, design, 0, range.count, stream, stimulus.space,
           stimulus.modes.pick(0), range, {sum});
  };
  kernels.compare = [](const DeviceDesign& design, const Stimulus& stimulus, Range range,
                       const NetlistResults& found, bool with_digest, DeviceTotals* totals,
                       cudaStream_t stream) {
    launch(space_of_dot<AgainstNetlist>, design, 0, range.count, stream, stimulus.space,
           stimulus.modes.pick(0), range, {found, with_digest, totals});
  };
  // It has no `measure`: the host follows each sum, and keeps its exact value.
  return kernels;
}

}  // namespace axfp::gpu
