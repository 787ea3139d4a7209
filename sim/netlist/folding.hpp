#pragma once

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
};

/// Takes out of a netlist the gates that some constant inputs decide, for 64 choices of those at
/// once.
class Folder {
 public:
  static constexpr int cases = 64;

  /// `inputs` has an entry for each of the netlist's, which must outlive this.
  Folder(const Netlist& netlist, std::span<const Possible> inputs);

  /// The same inputs and outputs, right wherever the inputs have this case's constants. Nothing,
  /// and quickly so, if more than `most_gates` still matter.
  std::optional<Netlist> folded(int which, std::size_t most_gates) const;

 private:
  std::optional<bool> constant(Netlist::Signal signal, int which) const;
  /// It reads signal 0 in place of each input that is constant or no longer matters.
  Netlist::Gate reduced(Netlist::Signal signal, int which) const;

  const Netlist& netlist_;
  std::vector<Possible> signals_;
};

}  // namespace axfp
