#pragma once

#include <cstdint>

namespace axfp {

/// Where the kernels read a table from.
enum class TableMemory : std::uint8_t { global, texture, shared };

}  // namespace axfp
