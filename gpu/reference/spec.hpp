// What the golden reference is told about a design. It derives all else itself, so that it
// shares no arithmetic with the model.
#pragma once

#include <cstdint>
#include <type_traits>

#include "axfp/core.hpp"
#include "axfp/format.hpp"
#include "axfp/mode.hpp"
#include "axfp/result.hpp"
#include "engine/design.hpp"
#include "engine/operation.hpp"

namespace axfp::reference {

struct Spec {
  explicit Spec(const Design& design)
      : unit{design.unit},
        in{design.format},
        out{design.out_format},
        algo{design.algo},
        core{design.core.kind()},
        mant{design.core.mant()} {}

  /// Whether single precision and 32-bit words hold everything; else the work is done in double.
  bool fits_single() const {
    const auto fits = [](Format format) {
      return format.fraction_bits <= 23 && format.exponent_bits + format.fraction_bits < 32;
    };
    return fits(in) && fits(out);
  }

  Unit unit;
  Format in;
  Format out;
  CoshAlgo algo;
  CoreKind core;
  int mant;
};

template <CoreKind kind>
using CoreTag = std::integral_constant<CoreKind, kind>;

/// Calls `function` with a CoreTag, so that each core gets kernels of its own.
template <class Function>
decltype(auto) with_core(CoreKind kind, Function&& function) {
  switch (kind) {
    case CoreKind::exact: return function(CoreTag<CoreKind::exact>{});
    case CoreKind::acc: return function(CoreTag<CoreKind::acc>{});
    case CoreKind::drum: return function(CoreTag<CoreKind::drum>{});
    case CoreKind::mitchell: return function(CoreTag<CoreKind::mitchell>{});
    case CoreKind::mbm: return function(CoreTag<CoreKind::mbm>{});
    case CoreKind::lmul: return function(CoreTag<CoreKind::lmul>{});
    default: return function(CoreTag<CoreKind::table>{});
  }
}

}  // namespace axfp::reference
