#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "import/rtl/logic/aig.hpp"

namespace axfp::frontend {

/// A flattened design as gates, with every bit that Verilog leaves undefined as a leaf of its own.
///
/// Time goes in steps, two for each clock cycle. A register is made of gates and of leaves that
/// look one step back, so latches, resets and either edge need no cases of their own.
struct Circuit {
  struct Leaf {
    enum Kind : std::uint8_t {
      /// Bit `bit` of the port `index`.
      input,
      /// The same as `source`, which may be a later node.
      net,
      /// What `source` was a step earlier. At the first step it is `source` itself.
      past,
      /// Likewise, but at the first step it is what register `index` starts with.
      state,
      /// Anything, at each step anew, for the reason `index`.
      undefined
    };
    Kind kind = net;
    Literal source = low;
    /// For a net, its entry in `descriptions`.
    std::uint32_t index = 0;
    std::uint32_t bit = 0;
  };

  /// One bit of a flip-flop, a latch or a memory.
  struct Register {
    std::uint32_t description = 0;
    bool is_latch = false;
    /// It loads when this rises.
    Literal clock = low;
    /// It is reset at once while this is high.
    Literal reset = low;
    /// Its content, before a reset or an open latch overrides that.
    Literal held = low;
    /// '0', '1' or 'x'.
    char initial = 'x';
    /// What the next edge loads.
    Literal next = low;
    /// Its entry in `processes`, and whether that assigns it with =.
    std::uint32_t process = 0;
    bool is_blocking = false;
    /// Its leaf of the kind `state`.
    Literal state = low;
  };

  /// An always block, as far as one cell of registers tells.
  struct Process {
    /// "rtl/add.v:7.3". Instances of a module have the same.
    std::string place;
    /// The start of the variable's name: "u_dut.u_add.".
    std::string scope;
    std::string variable;

    /// Two cells of one variable are from two turns of a generate loop.
    bool may_be(const Process& other) const {
      return this == &other || (place == other.place && variable != other.variable &&
                                (scope.starts_with(other.scope) || other.scope.starts_with(scope)));
    }
  };

  /// An assertion, or what a `unique` or a `full_case` promises of its case statement.
  struct Check {
    /// High at a step in which it is broken.
    Literal fails = low;
    /// Its entry in `descriptions`: "the assertion (rtl/add.v:7) fails".
    std::uint32_t description = 0;
    /// "rtl/add.v:7".
    std::string place;
  };

  struct Port {
    std::string name;
    bool is_input = false;
    Bits bits;
  };

  Aig gates;
  /// By node; a gate's entry means nothing.
  std::vector<Leaf> leaves;
  std::vector<Register> registers;
  std::vector<Process> processes;
  std::vector<Port> ports;
  std::vector<Check> checks;
  /// "an X in sum (rtl/add.v:7)".
  std::vector<std::string> descriptions;

  Literal add_leaf(const Leaf& leaf);
  const Port& port(std::string_view name) const;
  /// The leaves that are wired to these signals, however many registers lie between.
  std::vector<std::uint32_t> leaves_behind(Bits signals) const;
  std::vector<const Register*> registers_behind(const Bits& signals) const;
};

}  // namespace axfp::frontend
