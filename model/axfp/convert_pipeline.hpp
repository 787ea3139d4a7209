// The converter, clock by clock: its two stages, and the RTL signals that each one drives.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "axfp/convert.hpp"
#include "axfp/detail/class_probes.hpp"
#include "axfp/pipeline.hpp"

namespace axfp {

namespace detail {

/// The stages of axfp_convert, and where its registers go.
struct ConvertDatapath {
  using Unit = Converter;

  enum Stage : std::size_t { decode_stage, round_stage };
  static constexpr std::array<std::string_view, 2> stage_names{"decode", "round"};
  static constexpr int default_stages = 2;
  static constexpr int max_stages = 8;

  static constexpr std::string_view stage_name(const Unit& /*unit*/, std::size_t stage) {
    return stage_names[stage];
  }

  /// How many of the `stages` registers lie between the input and this stage's output. The second
  /// register follows the decode stage, and all others follow the round stage.
  static constexpr int registers_through(std::size_t stage, int stages) {
    if (stage == decode_stage) return stages >= 2 ? 1 : 0;
    return stages;
  }

  struct Trace {
    Mode mode;
    Value value;
    Result result;
  };

  static void run(const Unit& unit, const Inputs& in, Mode mode, Trace& trace) {
    if (unit.random_bits() > 0) mode.rounding = Rounding::stochastic;
    trace = {mode, read(unit.format(), mode, in.a), convert(unit, in.a, mode, in.b)};
  }

  static std::vector<Probe> probes(const Unit& unit, const Trace& trace, std::size_t stage) {
    const Format out = unit.out_format();
    if (stage == round_stage)
      return {{"result", trace.result.bits, out.width()}, {"flags", trace.result.flags, 5}};

    const Value& value = trace.value;
    std::vector<Probe> fields = class_probes(unit.rules(), trace.mode, value);
    if (value.kind != Kind::finite) return fields;
    const int bits = unit.format().fraction_bits;
    fields.push_back(
        {"exp", static_cast<std::uint64_t>(value.exponent + out.bias()), exponent_width(unit)});
    fields.push_back({"fraction", (value.significand - one) >> (point - bits), bits});
    return fields;
  }

  /// The width of the signed, unrounded exponent: the RTL's WideExpBits.
  static int exponent_width(const Unit& unit) {
    const Format in = unit.format();
    const Format out = unit.out_format();
    const int rebias = out.bias() - in.bias();
    const int below = std::max(in.fraction_bits - rebias - 1,
                               out.fraction_bits + std::max(unit.random_bits(), 1) + 2);
    const int above = std::max(rebias + (1 << in.exponent_bits), 1 << out.exponent_bits);
    return 1 + static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(below, above))));
  }
};

}  // namespace detail

/// The cycle-level model of axfp_convert. Inputs::b drives its random_i port.
using ConvertPipeline = Pipeline<detail::ConvertDatapath>;

}  // namespace axfp
