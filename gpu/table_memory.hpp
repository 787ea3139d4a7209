// The kinds of GPU memory that can hold a core's table, and which is the fastest for its size.
#pragma once

#include <cstdint>

namespace axfp {

/// Where the kernels read a table from.
enum class TableMemory : std::uint8_t { global, texture, shared };

/// Chosen by measurement. Past M = 6, a copy in shared memory lets so few blocks run at once that
/// it gains nothing.
constexpr TableMemory fastest_table_memory(int mant) {
  return mant <= 6 ? TableMemory::shared : TableMemory::texture;
}

}  // namespace axfp
