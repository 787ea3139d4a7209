#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace axfp {

struct NumberTable {
  /// Row after row.
  std::vector<double> values;
  /// 2 for pairs; anything else has been flattened to 1.
  std::size_t columns = 1;
};

bool is_npy(std::string_view bytes);

/// Reads a NumPy array of float16, float32 or float64. Throws InputError.
NumberTable parse_npy(std::string_view bytes);

}  // namespace axfp
