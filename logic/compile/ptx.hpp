// Compiles a netlist to PTX for NVIDIA's GPUs, with one lop3 instruction for each gate. nvcc does
// not finish on tens of thousands of inlined gates, so the text is written directly.
//
// Each thread evaluates the gates for 32 sets of inputs, called operations, one in each bit of its
// registers. The 1,024 operations of a warp are a tile. The kernel has three parts:
//
// 1. It loads the operations' inputs and transposes them, or it makes them by counting.
// 2. It evaluates the gates, in the netlist's order.
// 3. It transposes the outputs, 32 to a word, and stores them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "logic/compile/gate_loop.hpp"
#include "logic/netlist.hpp"

namespace axfp::logic {

inline constexpr int warp_tile_bits = 10;

/// Bit k of thread l's registers belongs to operation 4 l + tile_offset(k) of its tile. So each
/// thread has its operations in fours, which one instruction loads or stores, and a transposition
/// of eight rows leaves a byte for each of those four in one word.
constexpr int tile_offset(int k) { return k % 8 * 128 + k / 8; }

/// A number that a counting kernel makes from an operation's index: index >> shift & mask |
/// fixed_bits.
struct CountingField {
  std::uint64_t shift;
  std::uint64_t mask;
  std::uint64_t fixed_bits;
};
using CountingFields = std::array<CountingField, 16>;

/// Up to 32 inputs in a row, and where a counting kernel gets them.
struct CountedGroup {
  int first_input = 0;
  int inputs = 0;
  /// They are this field's bits from `shift` on. With no field they are the same in every tile.
  std::optional<int> field;
  int shift = 0;
};

/// Counting needs no transposition. In a tile that starts at a multiple of its size, an input's
/// register is that input's bit in the thread's first operation, repeated, XOR a pattern that is
/// the same in every thread and tile. An input with no field is its pattern alone.
using CountingPatterns = std::array<std::uint32_t, 132>;

/// Whether few enough signals are alive at a time for a kernel with a loop.
bool can_loop(const Netlist& netlist);

/// The netlist's outputs must be a multiple of 32. The kernel is:
///
///     netlist(const u32* inputs, u32* words, u64 stride,
///             u64 first, CountingFields fields, CountingPatterns patterns)
///
/// Word w of operation k is inputs[w stride + k] on the way in, and words[w stride + k] on the way
/// out. But if the outputs take several words, the last has only its low eight bits, which go to
/// byte k from words[w stride] on.
///
/// If `inputs` is null, it counts from the index `first` instead. `counted` must then cover every
/// input; if it is empty, such a launch traps.
///
/// Each warp does a tile. With `looped` bits, which rise and lie above a tile's, it does every tile
/// that differs only in those. Then it can only count, and `first` and the number of operations
/// must be multiples of twice the highest bit's weight.
std::string to_ptx(const Netlist& netlist, std::span<const CountedGroup> counted,
                   std::span<const CountedBit> looped);

}  // namespace axfp::logic
