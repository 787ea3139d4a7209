#include "engines/gpu_gates.hpp"

#include <array>
#include <utility>

#include "gpu/netlist_kernels.hpp"
#include "gpu/status.hpp"
#include "sim/netlist/ptx.hpp"

namespace axfp {
namespace {

constexpr unsigned gate_threads = 128;
constexpr std::uint64_t block_operations = gate_threads * slice_bits;

/// From one word of an operation's inputs or result to its next.
std::uint64_t stride_for(std::uint64_t count) {
  return Range{0, count}.block_count(block_operations) * block_operations;
}

}  // namespace

GpuGates::GpuGates(Netlist netlist, const SliceLayout& layout, const gpu::NetlistResults& blank,
                   Context context, cudaStream_t stream)
    : layout_{layout},
      blank_{blank},
      context_{std::move(context)},
      stream_{stream},
      specialiser_{std::move(netlist), layout} {}

const gpu::LoadedKernel& GpuGates::kernel_of(const Netlist& netlist) {
  if (const auto known = kernels_.find(&netlist); known != kernels_.end()) return known->second;
  const std::string code =
      obtain_gpu_code(to_ptx(netlist, layout_), gpu_status().architecture, context_);
  return kernels_.try_emplace(&netlist, code, "netlist").first->second;
}

gpu::NetlistResults GpuGates::run_listed(OperationSpan operations, std::uint64_t first) {
  const std::uint64_t stride = stride_for(operations.size());
  inputs_.reserve(stride * layout_.input_words());
  gpu::pack_operations(layout_, operations, inputs_.data(), stride, stream_);
  return run_cases({first, operations.size()});
}

gpu::NetlistCases GpuGates::make_room(std::uint64_t count) {
  const std::uint64_t stride = stride_for(count);
  inputs_.reserve(stride * layout_.input_words());
  wanted_.reserve(stride * layout_.words());
  return {layout_, inputs_.data(), wanted_.data(), stride};
}

gpu::NetlistResults GpuGates::run_cases(Range range) {
  return launch(specialiser_.whole(), inputs_.data(), range, {}, {});
}

gpu::NetlistResults GpuGates::wanted_of(gpu::NetlistResults found) const {
  found.words = wanted_.data();
  return found;
}

gpu::NetlistResults GpuGates::run_counting(const Netlist& netlist, const Stimulus& stimulus,
                                           Range range) {
  const Space& space = stimulus.space;
  const std::uint64_t lead = range.first % block_operations;
  return launch(netlist, nullptr, {range.first - lead, range.count + lead}, space,
                counting_patterns(layout_, space, stimulus.modes.pick(0), slice_bits));
}

gpu::NetlistResults GpuGates::launch(const Netlist& netlist, const std::uint32_t* inputs,
                                     Range range, const Space& space, CountingPatterns patterns) {
  CountingFields fields = counting_fields(space);
  std::uint64_t stride = stride_for(range.count);
  words_.reserve(stride * layout_.words());
  std::uint32_t* words = words_.data();
  std::array<void*, 6> arguments{&inputs, &words, &stride, &range.first, &fields, &patterns};
  kernel_of(netlist).launch(stride / block_operations, gate_threads, arguments.data(), stream_);
  return {layout_, words, stride, range.first, blank_.format, blank_.rule};
}

}  // namespace axfp
