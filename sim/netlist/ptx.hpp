#pragma once

#include <array>
#include <span>
#include <string>

#include "design/bit_slices.hpp"
#include "sim/netlist/gate_loop.hpp"
#include "sim/netlist/netlist.hpp"
#include "support/context.hpp"

namespace axfp {

/// A warp's 32 threads each have 32 operations of a tile (see design/bit_slices.hpp).
inline constexpr int warp_tile_bits = 10;

/// Bit k of thread l's planes belongs to operation 4 l + tile_offset(k). So each thread has its
/// operations in fours, which one instruction loads or stores, and a transposition of eight rows
/// leaves the flags of each four in the bytes of one word.
constexpr int tile_offset(int k) { return k % 8 * 128 + k / 8; }

/// A Space for a kernel's parameter: a column's operand is index >> shift & mask | fixed_bits.
struct CountingField {
  std::uint64_t shift;
  std::uint64_t mask;
  std::uint64_t fixed_bits;
};
using CountingFields = std::array<CountingField, Space::max_columns>;
CountingFields counting_fields(const Space& space);

/// Counting through a space needs no transposition. In a tile that starts at a multiple of its
/// size, an operand's plane is that bit of the thread's first operation, repeated, XOR a pattern
/// that is the same in every thread and tile. The mode's planes are their patterns alone. No space
/// has more inputs than two operands of 64 bits.
using CountingPatterns = std::array<std::uint32_t, 2 * 64 + SliceLayout::max_mode_bits>;
CountingPatterns counting_patterns(const SliceLayout& layout, const Space& space, Mode mode);

/// Whether few enough signals are alive at a time for a kernel with a loop.
bool can_loop(const Netlist& netlist);

/// A kernel with one lop3 for each gate:
///
///     netlist(const u32* inputs, u32* words, u64 stride,
///             u64 first, CountingFields fields, CountingPatterns patterns)
///
/// Word w of operation k's inputs is inputs[w stride + k]. If `inputs` is null it counts through a
/// Space from index `first` instead. gpu::NetlistResults says where in `words` the results go.
///
/// Each warp does a tile. With `looped` bits, which rise and lie above a tile's, it does every tile
/// that differs only in those. Then it can only count, and `first` and the number of operations
/// must be multiples of twice the highest bit's weight.
std::string to_ptx(const Netlist& netlist, const SliceLayout& layout,
                   std::span<const CountedBit> looped);

/// Machine code for an architecture such as 90, from the cache or from ptxas. With neither, or
/// if ptxas is too old, the PTX itself, which the driver then compiles and keeps in its own cache.
std::string obtain_gpu_code(const std::string& ptx, int architecture, const Context& context);

}  // namespace axfp
