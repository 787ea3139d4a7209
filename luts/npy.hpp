#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace axfp {

struct NumberTable {
  /// Row after row.
  std::vector<double> values;
  /// 2 for pairs; anything else has been flattened to 1.
  std::size_t columns = 1;
  /// Of an array.
  std::vector<std::uint64_t> shape;
};

bool is_npy(std::string_view bytes);

/// Reads a NumPy array of float16, float32 or float64. Throws InputError.
NumberTable parse_npy(std::string_view bytes);

/// The bytes of a float32 array of the shape (side, side).
std::string square_npy(const std::vector<float>& values, std::size_t side);

}  // namespace axfp
