// Whether the error of a user's RTL depends on its operands' exponents and signs.
//
// A unit's usual population has few exponents or only one sign, such as mul's pairs in [1, 2). That
// is enough for our units, whose results scale with their operands. For other RTL it must be shown:
//   1. Operations are taken at every exponent and of either sign.
//   2. Each gets a twin among the usual operands, whose true result differs only by a sign and a
//      power of two.
//   3. The RTL runs both. If every two results differ by just that, the usual population stands.
//      Else the error is measured on a population with every exponent and sign.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "design/design.hpp"
#include "design/population.hpp"
#include "sim/engines/engine.hpp"

namespace axfp {

struct ExponentCheck {
  std::uint64_t compared = 0;
  bool is_sample = false;
  /// Some result is unlike its twin's, or even one that should be subnormal.
  bool differs = false;
  bool differs_if_subnormal = false;
  /// The first two operands of the first operation that differs.
  std::array<std::uint64_t, 2> example{};

  bool shows_no_dependence() const { return compared > 0 && !differs; }
};

/// `engine` runs the user's RTL.
ExponentCheck check_exponents(Engine& engine, const Design& design, Mode mode);

/// What the check found, such as "do not change its error, on all 40,000 operations compared".
/// The subject is "exponents and signs".
std::string describe(const ExponentCheck& check, const Design& design);

/// The unit's usual population if that stands for all operands, and else one that does.
Population population_after(const ExponentCheck& check, const Design& design, Mode mode,
                            const Sampling& sampling);

}  // namespace axfp
