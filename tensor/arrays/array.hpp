// Arrays that belong to the caller, on the host or on a card.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "axfp/format.hpp"

#include "tensor/matmul/matmul.hpp"
#include "tensor/matmul/matrix.hpp"

namespace axfp::arrays {

/// How an element is stored: as a value of some format, or as an integer that is a bit pattern.
struct ElementType {
  enum class Kind : std::uint8_t { value, unsigned_bits, signed_bits };

  Kind kind = Kind::value;
  /// 1, 2, 4 or 8.
  int bytes = 4;
  /// Of a value.
  Format format = fp32;
};

struct Array {
  void* data = nullptr;
  ElementType type;
  std::vector<Dimension> dimensions;
  /// CUDA's number for the card that holds it.
  std::optional<int> device;

  int rank() const { return static_cast<int>(dimensions.size()); }
  std::int64_t size() const;
  /// The dimensions from `first` up to `end`, as one index.
  Axis axis(int first, int end) const;
  /// One slice across the first dimension.
  Array operator[](std::int64_t index) const;
};

/// Brings a call's arrays to where its engine works, and its results back. Those that are there
/// already are not copied.
class Staging {
 public:
  /// Operands may be on a card only if the results are on the same one.
  Staging(const Array& results, void* stream, EngineKind engine);

  /// Where the work is to be queued, if on a card.
  std::optional<DeviceStream> device() const { return works_on_device_ ? queue_ : std::nullopt; }

  Array operand(const Array& array);
  /// It must have no gaps.
  Array result(const Array& array);
  void return_results() const;

 private:
  struct Copy {
    std::shared_ptr<std::byte> memory;
    std::byte* original;
    std::size_t bytes;
    bool is_result;
  };

  Array stage(const Array& array, bool is_result);

  std::optional<DeviceStream> queue_;
  bool works_on_device_;
  std::vector<Copy> copies_;
};

}  // namespace axfp::arrays
