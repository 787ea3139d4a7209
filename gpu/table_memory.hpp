#pragma once

#include <cstdint>

namespace axfp {

/// Where the kernels read a table from.
enum class TableMemory : std::uint8_t { global, texture, shared };

/// By the benchmark. Past M = 6 a copy in shared memory leaves room for too few blocks to gain.
constexpr TableMemory fastest_table_memory(int mant) {
  return mant <= 6 ? TableMemory::shared : TableMemory::texture;
}

}  // namespace axfp
