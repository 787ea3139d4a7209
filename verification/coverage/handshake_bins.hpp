// Functional coverage: which bin a clock falls in. docs/testbenches.md explains them.
#pragma once

#include <compare>
#include <cstdint>
#include <set>
#include <string>

#include "axfp/ports.hpp"
#include "design/controls.hpp"
#include "design/design.hpp"

namespace axfp {

enum class Fill : std::uint8_t { empty, partly_full, full };

struct HandshakeBin {
  Fill fill{};
  bool reset = false;
  bool valid_i = false;
  bool ready_i = false;
  bool valid_o = false;

  friend auto operator<=>(const HandshakeBin&, const HandshakeBin&) = default;
};

/// `inside` counts the operations in the pipeline as the clock begins.
HandshakeBin bin_of(int inside, int stages, const Controls& in, const Outputs& out);

std::string to_string(const HandshakeBin& bin);

/// By going through every state of the model's handshake.
std::set<HandshakeBin> reachable_handshake_bins(const Design& design);

}  // namespace axfp
