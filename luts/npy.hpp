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

struct IntegerArray {
  /// Row after row.
  std::vector<std::int64_t> values;
  std::vector<std::uint64_t> shape;
};

/// Both take what is_npy, and throw InputError if it is damaged.
bool is_integer_npy(std::string_view bytes);
IntegerArray parse_integer_npy(std::string_view bytes);

/// The file of an array whose `type` is such as "<f4". `data` has it row after row.
std::string matrix_npy(std::string_view type, std::string_view data, std::size_t rows,
                       std::size_t columns);

}  // namespace axfp
