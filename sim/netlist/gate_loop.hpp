// A thread that does several tiles, which differ in only a few inputs, need evaluate the gates that
// those inputs don't reach only once. A multiplier's last rows reach a third of it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/netlist/netlist.hpp"

namespace axfp {

/// A bit of an index into a space, and the netlist's input that it drives.
struct CountedBit {
  int index_bit;
  int input;

  friend auto operator<=>(const CountedBit&, const CountedBit&) = default;
};

/// For each signal, which of up to 32 bits reach it.
std::vector<std::uint32_t> reached_by(const Netlist& netlist, std::span<const CountedBit> bits);

/// The bits to loop over, in the candidates' order. None, if no loop would save much.
std::vector<CountedBit> choose_looped_bits(const Netlist& netlist,
                                           std::span<const CountedBit> candidates);

}  // namespace axfp
