// The hyperbolic cosine unit. It has three algorithms:
//
// - poly: range reduction and a polynomial in fp32 arithmetic, whose products can come from an
//   approximate core (detail/cosh_kernel.hpp).
// - intel-ep: the same data flow, but every inner step rounds in the mode's direction, and the
//   faults of Intel's routine are reproduced (docs/arithmetic.md).
// - cr: the correctly rounded result, from a fixed-point datapath (detail/cosh_cr_kernel.hpp).
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "axfp/core.hpp"
#include "axfp/cosh_algo.hpp"
#include "axfp/detail/cosh_cr_kernel.hpp"
#include "axfp/detail/cosh_kernel.hpp"
#include "axfp/format.hpp"
#include "axfp/mode.hpp"
#include "axfp/result.hpp"

namespace axfp {

/// A cosh unit's parameters. With the mode of each operation, they decide its results.
class Cosh {
 public:
  /// The inner multipliers work on fp32 values, whatever the unit's format.
  static constexpr int max_mant = fp32.fraction_bits;

  /// Throws std::invalid_argument if the algorithm does not take this format or core. The message
  /// says which ones it takes.
  explicit Cosh(Format format, CoshAlgo algo = CoshAlgo::poly,
                Core core = {CoreKind::exact, max_mant})
      : format_{format}, algo_{algo}, core_{std::move(core)} {
    validate(format);
    if (algo == CoshAlgo::intel_ep &&
        (format != fp32 || core_ != Core{CoreKind::exact, max_mant})) {
      throw std::invalid_argument{
          "intel-ep takes only the format fp32 and the exact core at M = 23; poly takes narrower "
          "formats and any core"};
    }
    if (algo == CoshAlgo::cr && core_ != Core{CoreKind::exact, max_mant}) {
      throw std::invalid_argument{"cr takes no core"};
    }
    if (format.exponent_bits > fp32.exponent_bits || format.fraction_bits > fp32.fraction_bits ||
        (format.finite_only && format != e4m3fn)) {
      throw std::invalid_argument{
          "cosh does not take " + to_string(format) +
          ": it takes fp32, tf32, bf16, fp16, e4m3fn, and eXmY with X up to 8 and Y up to 23"};
    }
    if (core_.mant() > max_mant) {
      throw std::invalid_argument{"M = " + std::to_string(core_.mant()) +
                                  " is out of range: cosh takes 1 to 23"};
    }
  }

  Format format() const { return format_; }
  CoshAlgo algo() const { return algo_; }
  const Core& core() const { return core_; }

 private:
  Format format_;
  CoshAlgo algo_;
  Core core_;
};

/// Computes cosh x. Bits of x above the format's width are ignored. Throws std::invalid_argument
/// for a rounding direction other than nearest, zero, down and up.
inline Result cosh(const Cosh& unit, std::uint64_t x, Mode mode) {
  if (mode.rounding > Rounding::up)
    throw std::invalid_argument{"cosh rounds only to nearest, toward zero, down or up"};
  if (unit.algo() == CoshAlgo::cr) return detail::trace_cr(unit.format(), x, mode).result;
  return detail::trace_cosh(unit.format(), unit.algo(), unit.core(), x, mode).result;
}

inline Result cosh(const Cosh& unit, std::uint64_t x, DefaultMode /*mode*/ = {}) {
  return cosh(unit, x, default_mode(unit.format(), unit.format()));
}

}  // namespace axfp
