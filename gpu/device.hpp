// Owners for the CUDA run-time library's handles.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace axfp::gpu {

/// Throws ToolError unless the call succeeded.
void check(cudaError_t status);

template <auto release>
struct Releaser {
  template <class Handle>
  void operator()(Handle handle) const {
    release(handle);
  }
};

using Stream = std::unique_ptr<std::remove_pointer_t<cudaStream_t>, Releaser<cudaStreamDestroy>>;
using Event = std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, Releaser<cudaEventDestroy>>;

inline Stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return Stream{stream};
}

inline Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event));
  return Event{event};
}

/// An array on the device that grows to whatever is asked of it.
template <class T>
class DeviceArray {
 public:
  T* data() const { return data_.get(); }

  /// Growing loses the contents.
  void reserve(std::size_t count) {
    if (count <= capacity_) return;
    void* memory = nullptr;
    check(cudaMalloc(&memory, count * sizeof(T)));
    data_.reset(static_cast<T*>(memory));
    capacity_ = count;
  }

  void upload(std::span<const T> from, const Stream& stream) {
    reserve(from.size());
    check(cudaMemcpyAsync(data(), from.data(), from.size_bytes(), cudaMemcpyHostToDevice,
                          stream.get()));
  }

  /// Waits for everything in the stream.
  void download(std::span<T> to, const Stream& stream, std::size_t first = 0) const {
    check(cudaMemcpyAsync(to.data(), data() + first, to.size_bytes(), cudaMemcpyDeviceToHost,
                          stream.get()));
    check(cudaStreamSynchronize(stream.get()));
  }

 private:
  std::unique_ptr<T, Releaser<cudaFree>> data_;
  std::size_t capacity_ = 0;
};

/// A texture over an array of floats or bytes on the device.
class Texture {
 public:
  template <class T>
  Texture(T* data, std::size_t count) {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.devPtr = data;
    resource.res.linear.desc = {
        8 * sizeof(T), 0, 0, 0,
        std::is_integral_v<T> ? cudaChannelFormatKindUnsigned : cudaChannelFormatKindFloat};
    resource.res.linear.sizeInBytes = count * sizeof(T);
    const cudaTextureDesc as_stored{};
    check(cudaCreateTextureObject(&object_, &resource, &as_stored, nullptr));
  }
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture() { cudaDestroyTextureObject(object_); }

  cudaTextureObject_t object() const { return object_; }

 private:
  cudaTextureObject_t object_ = 0;
};

}  // namespace axfp::gpu
