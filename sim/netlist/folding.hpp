#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/netlist/netlist.hpp"

namespace axfp {

/// What is known of a signal in each of 64 cases, a bit for each.
struct Possible {
  std::uint64_t zero = ~std::uint64_t{0};
  std::uint64_t one = ~std::uint64_t{0};

  static constexpr Possible exactly(std::uint64_t ones) { return {~ones, ones}; }

  /// The cases in which it can have the value of a number's lowest bit.
  constexpr std::uint64_t can_be(int value) const { return (value & 1) != 0 ? one : zero; }
};

/// Takes out of a netlist the gates that some constant inputs decide, for 64 choices of those at
/// once.
class Folder {
 public:
  static constexpr int cases = 64;

  /// `inputs` has an entry for each of the netlist's, which must outlive this.
  Folder(const Netlist& netlist, std::span<const Possible> inputs);

  /// Without any case, until it `include`s some.
  explicit Folder(const Netlist& netlist);

  /// Case 0 now stands for these cases of another Folder of the same netlist too. A signal is then
  /// constant only if it is the same constant in all of them.
  void include(const Folder& other, std::uint64_t which_ones);

  /// How many gates still matter in each case. It is far quicker than folding each, but also counts
  /// those that become wires.
  std::array<std::size_t, cases> sizes() const;

  /// The same inputs and outputs, right wherever the inputs have this case's constants.
  Netlist folded(int which) const;

 private:
  std::optional<bool> constant(Netlist::Signal signal, int which) const;
  /// It reads signal 0 in place of each input that is constant or no longer matters.
  Netlist::Gate reduced(Netlist::Signal signal, int which) const;

  const Netlist& netlist_;
  std::vector<Possible> signals_;
};

}  // namespace axfp
