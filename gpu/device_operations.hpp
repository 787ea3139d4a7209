// Device memory for a batch of operations, which the host uploads or a kernel generates.
#pragma once

#include "gpu/device.hpp"
#include "gpu/launchers.hpp"

namespace axfp::gpu {

/// Columns of operations on the device.
class DeviceOperations {
 public:
  /// Allocates columns for a kernel to fill.
  OperationSink reset(int columns, std::size_t count) {
    operands_.reserve(columns * count);
    modes_.reserve(count);
    view_ = {operands_.data(), modes_.data(), count, count, columns};
    return {operands_.data(), modes_.data(), count};
  }

  void upload(OperationSpan from, const Stream& stream) {
    const OperationSink to = reset(from.columns, from.size());
    // Columns with no gap between them go as one.
    const int together = from.stride == from.size() ? from.columns : 1;
    for (int column = 0; column < from.columns; column += together) {
      check(cudaMemcpyAsync(to.operands + column * to.stride, from.column(column),
                            together * from.size() * sizeof *from.operands, cudaMemcpyHostToDevice,
                            stream.get()));
    }
    modes_.upload({from.modes, from.size()}, stream);
  }

  OperationSpan view() const { return view_; }

 private:
  DeviceArray<std::uint64_t> operands_;
  DeviceArray<Mode> modes_;
  OperationSpan view_;
};

}  // namespace axfp::gpu
