// Reads and writes NumPy's .npy files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace axfp {

struct NumberTable {
  /// Row after row.
  std::vector<double> values;
  std::vector<std::uint64_t> shape;
};

bool is_npy(std::string_view bytes);

/// Reads a NumPy array of float16, float32 or float64, or of ml_dtypes' bfloat16 or float8_e5m2.
/// Throws InputError.
NumberTable parse_npy(std::string_view bytes);

/// An array whose items are only bits to NumPy: integers, or a type from another package, such as
/// ml_dtypes' float8_e4m3fn.
struct RawArray {
  /// Row after row.
  std::vector<std::uint64_t> items;
  std::vector<std::uint64_t> shape;
  /// Such as "<V1".
  std::string type;
  int item_bits = 0;
  bool is_integer = false;
};

/// Empty for an array of any other type. Throws InputError if the file is damaged.
std::optional<RawArray> parse_raw_npy(std::string_view bytes);

struct IntegerArray {
  /// Row after row.
  std::vector<std::int64_t> values;
  std::vector<std::uint64_t> shape;
};

/// Both functions need bytes that pass is_npy(), and throw InputError if the file is damaged.
bool is_integer_npy(std::string_view bytes);
IntegerArray parse_integer_npy(std::string_view bytes);

/// The bytes of a .npy file. `type` is NumPy's code, such as "<f4", and `data` has the items row
/// after row.
std::string matrix_npy(std::string_view type, std::string_view data, std::size_t rows,
                       std::size_t columns);

}  // namespace axfp
