// Takes out of a netlist the gates that constant inputs decide, such as those of the rounding
// directions that a run does not use.
//
// 1. A three-valued simulation finds the values that each signal can have. It takes 64 choices of
//    the constants at once, called cases, one in each bit of a word.
// 2. For one case, a pass from the outputs back finds the gates that still matter.
// 3. A pass forward rebuilds those, and drops each that has become a wire, an inverter, or a
//    duplicate of another.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "logic/netlist.hpp"

namespace axfp::logic {

/// The cases in which a signal can be 0, and those in which it can be 1.
struct PossibleValues {
  std::uint64_t zero = ~std::uint64_t{0};
  std::uint64_t one = ~std::uint64_t{0};

  static constexpr PossibleValues exactly(std::uint64_t ones) { return {~ones, ones}; }

  /// Only the lowest bit of `value` counts.
  constexpr std::uint64_t can_be(int value) const { return (value & 1) != 0 ? one : zero; }
};

class ConstantFolder {
 public:
  static constexpr int cases = 64;

  /// `inputs` has an entry for each input of the netlist, which must outlive this.
  ConstantFolder(const Netlist& netlist, std::span<const PossibleValues> inputs);

  /// One whose case 0 is to be made of other folders' cases, by include().
  explicit ConstantFolder(const Netlist& netlist);

  /// Widens case 0 to cover some cases of another folder of the same netlist. A signal is then
  /// constant only if it is the same constant in all of them.
  void include(const ConstantFolder& other, std::uint64_t which_ones);

  /// How many gates still matter in each case. It is far quicker than folding each, but also counts
  /// those that become wires.
  std::array<std::size_t, cases> sizes() const;

  /// A netlist with the same ports, which is right wherever the inputs have this case's constants.
  Netlist folded(int which) const;

 private:
  std::optional<bool> constant(Netlist::Signal signal, int which) const;
  /// The signal's gate, with signal 0 in place of each input that is constant or no longer matters.
  Netlist::Gate reduced(Netlist::Signal signal, int which) const;

  const Netlist& netlist_;
  std::vector<PossibleValues> signals_;
};

}  // namespace axfp::logic
