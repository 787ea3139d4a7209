#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace axfp {

/// Combinational logic as three-input lookup tables.
///
/// Signal 0 is the constant 0, the inputs follow, and then one signal for each gate. A gate reads
/// only signals below its own.
struct Netlist {
  using Signal = std::uint32_t;

  struct Gate {
    /// Bit x + 2 y + 4 z is the output for the inputs (x, y, z).
    std::uint8_t table = 0;
    std::array<Signal, 3> inputs{};

    friend auto operator<=>(const Gate&, const Gate&) = default;
  };

  int inputs = 0;
  std::vector<Gate> gates;
  std::vector<Signal> outputs;

  Signal first_gate() const { return 1 + inputs; }

  friend auto operator<=>(const Netlist&, const Netlist&) = default;
};

/// Only the gates that the outputs need, in an order that keeps few signals alive at a time.
Netlist scheduled(const Netlist& netlist);

/// Without its last `count` inputs, which are tied to the bits of `value`.
Netlist with_last_inputs_fixed(Netlist netlist, int count, std::uint32_t value);

/// The form that the cache keeps.
std::string to_text(const Netlist& netlist);
/// Nothing, if the text is cut short or damaged.
std::optional<Netlist> netlist_from_text(const std::string& text);

}  // namespace axfp
