// One design in one mode, on whole arrays.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "tensor/arrays/array.hpp"
#include "tensor/arrays/device.hpp"
#include "tensor/matmul/convolution.hpp"
#include "tensor/matmul/matmul.hpp"

namespace axfp::arrays {

struct CallOptions {
  /// By default the user's own RTL if the design has any; else gpu for results on a card, and cpu
  /// for others. Arrays are copied if the engine works elsewhere.
  std::optional<EngineKind> engine;
  /// The cudaStream_t that work on a card joins.
  void* stream = nullptr;
  /// Called often. It cancels the call by throwing.
  std::function<void()> poll;
};

/// results = c + a b.
struct ProductArrays {
  Array a;
  Array b;
  std::optional<Array> c;
  Array results;
  Scaling scaling = Scaling::none;
  /// A dense vector of int32, as MatmulOptions::found_scales. With a `scaling` it receives the
  /// scales; without, it gives them. A convolution's input gradient, being several products, takes
  /// none.
  std::optional<Array> scales;
};

/// With a, b and the results: input, filters, output; the output's gradient, filters, the input's;
/// input, the output's gradient, the filters'.
enum class ConvolutionPass : std::uint8_t { forward, input_gradient, filter_gradient };

/// It keeps what its engines build. Several threads may use it at once. Work on a card is queued,
/// and not waited for. Bad shapes and patterns throw std::invalid_argument.
class ArrayUnit {
 public:
  ArrayUnit(Design design, Mode mode, Context context);

  /// One operation for each element. There is an array for each of the unit's columns, and all have
  /// one shape.
  void evaluate(std::vector<Array> operands, Array results, std::optional<Array> flags,
                const CallOptions& options);

  /// Each array starts with `batch_rank` dimensions. Then a has its rows, if it is no vector, and
  /// its depth; b its depth, and its columns if it is no vector.
  void multiply(const ProductArrays& arrays, int batch_rank, const CallOptions& options);

  /// The arrays have the four dimensions of a Tensor, and c is the bias.
  void convolve(ConvolutionPass pass, const Convolution& convolution, const ProductArrays& arrays,
                const CallOptions& options);

 private:
  using Lowering = std::function<std::vector<MatrixProduct>(const ProductArrays&)>;

  EngineKind engine_for(const Array& results, const CallOptions& options) const;
  void evaluate_in_place(const std::vector<Array>& operands, const Array& results,
                         const std::optional<Array>& flags, EngineKind engine,
                         const CallOptions& options);
  void run_products(ProductArrays arrays, const Lowering& lower, const CallOptions& options);

  Design design_;
  Mode mode_;
  Context context_;
  std::mutex mutex_;
  std::map<EngineKind, std::unique_ptr<MatrixUnit>> matrix_units_;
  std::map<int, std::unique_ptr<DeviceUnit>> device_units_;
};

}  // namespace axfp::arrays
