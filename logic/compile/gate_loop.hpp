// Chooses the inputs over which a GPU thread loops, while it counts through all inputs.
//
// If a thread does several tiles that differ in only a few inputs, it need evaluate the gates that
// those inputs don't reach only once. The inputs of a multiplier's last rows reach a third of it.
// Bits are taken one at a time, each the one that saves the most instructions, for as long as the
// signals from before the loop fit in registers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "logic/netlist.hpp"

namespace axfp::logic {

/// A bit of the index that a kernel counts through, and the netlist's input that it drives.
struct CountedBit {
  int index_bit;
  int input;

  friend auto operator<=>(const CountedBit&, const CountedBit&) = default;
};

/// For each signal, a mask of the `bits` that reach it. There may be up to 32.
std::vector<std::uint32_t> reached_by(const Netlist& netlist, std::span<const CountedBit> bits);

/// The bits to loop over, in the candidates' order. None, if no loop would save much.
std::vector<CountedBit> choose_looped_bits(const Netlist& netlist,
                                           std::span<const CountedBit> candidates);

}  // namespace axfp::logic
