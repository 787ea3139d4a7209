#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "axfp/mul.hpp"
#include "axfp/pipeline.hpp"

namespace axfp {
namespace detail {

/// The stages of axfp_mul, and where its registers go.
struct MulDatapath {
  using Unit = Multiplier;

  enum Stage : std::size_t { decode_stage, core_stage, round_stage };
  static constexpr std::array<std::string_view, 3> stage_names{"decode", "core", "round"};
  static constexpr int default_stages = 3;
  static constexpr int max_stages = 8;

  /// The first register follows core, the second decode, and all others round.
  static constexpr int registers_through(std::size_t stage, int stages) {
    if (stage == decode_stage) return stages >= 2 ? 1 : 0;
    return stage == core_stage ? std::min(stages, 2) : stages;
  }

  struct Trace {
    Mode mode;
    Factors factors;
    Value product;
    Result result;
  };

  [[gnu::flatten]] static void run(const Unit& unit, const Inputs& in, Mode mode, Trace& trace) {
    const Factors factors = decode(unit, in.a, in.b, mode);
    const Value product = apply_core(unit.core(), factors);
    trace = {mode, factors, product, round(unit.out_format(), mode, product)};
  }

  static std::vector<Probe> probes(const Unit& unit, const Trace& trace, std::size_t stage) {
    if (stage == round_stage) return {{"result", trace.result.bits}, {"flags", trace.result.flags}};

    const Value& value = stage == decode_stage ? trace.factors.value : trace.product;
    std::vector<Probe> fields{{"direction", static_cast<std::uint64_t>(trace.mode.rounding)},
                              {"ftz", std::uint64_t{trace.mode.flushes()}},
                              {"kind", static_cast<std::uint64_t>(value.kind)},
                              {"invalid", std::uint64_t{value.invalid}},
                              {"sign", std::uint64_t{value.sign}}};
    if (value.kind != Kind::finite) return fields;

    const Format out = unit.out_format();
    fields.push_back({"exp", static_cast<std::uint64_t>(value.exponent + out.bias())});
    if (stage == decode_stage) {
      fields.push_back({"i", kept_fraction(trace.factors.a, unit.core().mant())});
      fields.push_back({"j", kept_fraction(trace.factors.b, unit.core().mant())});
    } else {
      fields.push_back({"sig", shift_sticky(value.significand, point - out.fraction_bits - 2)});
    }
    return fields;
  }
};

}  // namespace detail

/// The cycle-level model of axfp_mul.
using MulPipeline = Pipeline<detail::MulDatapath>;

}  // namespace axfp
