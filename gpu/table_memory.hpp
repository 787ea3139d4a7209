#pragma once

#include <cstdint>

namespace axfp {

/// Where the kernels read a table from.
enum class TableMemory : std::uint8_t { global, texture, shared };

/// By the benchmark, which can try the others on multipliers of up to 32 bits.
inline constexpr TableMemory fastest_table_memory = TableMemory::texture;

}  // namespace axfp
