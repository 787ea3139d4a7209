// The cosh unit, clock by clock: its ten stages, and the RTL signals that each one drives.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "axfp/cosh.hpp"
#include "axfp/detail/cosh_cr_probes.hpp"
#include "axfp/pipeline.hpp"

namespace axfp {
namespace detail {

/// The stages of axfp_cosh, and where its registers go.
struct CoshDatapath {
  using Unit = Cosh;

  struct Trace {
    std::variant<CoshTrace, CrTrace> kernel;
    Result result;
  };

  enum Stage : std::size_t {
    decode,
    quotient,
    reduce,
    poly1,
    poly2,
    poly3,
    poly4,
    poly5,
    poly6,
    last
  };
  static constexpr std::array<std::string_view, 10> stage_names{
      "decode", "quotient", "reduce", "poly1", "poly2",
      "poly3",  "poly4",    "poly5",  "poly6", "round"};
  static constexpr int default_stages = stage_names.size();
  static constexpr int max_stages = 16;

  static std::string_view stage_name(const Unit& unit, std::size_t stage) {
    return (unit.algo() == CoshAlgo::cr ? cr_stage_names : stage_names)[stage];
  }

  /// How many of the `stages` registers lie between the input and this stage's output. The first
  /// ten are spread evenly, at most one to a stage. Any more follow the last stage.
  static constexpr int registers_through(std::size_t stage, int stages) {
    if (stage == last) return stages;
    return (static_cast<int>(stage) + 1) * std::min(stages, default_stages) / default_stages;
  }

  static void run(const Unit& unit, const Inputs& in, Mode mode, Trace& trace) {
    if (unit.algo() == CoshAlgo::cr) {
      trace.result = trace.kernel.emplace<CrTrace>(trace_cr(unit.format(), in.a, mode)).result;
    } else {
      trace.result =
          trace.kernel
              .emplace<CoshTrace>(trace_cosh(unit.format(), unit.algo(), unit.core(), in.a, mode))
              .result;
    }
  }

  static std::vector<Probe> probes(const Unit& unit, const Trace& trace, std::size_t stage) {
    if (stage == last)
      return {{"result", trace.result.bits, unit.format().width()},
              {"flags", trace.result.flags, 5}};
    if (const auto* cr = std::get_if<CrTrace>(&trace.kernel))
      return cr_probes(unit.format(), *cr, stage);
    return poly_probes(std::get<CoshTrace>(trace.kernel), stage);
  }

 private:
  static std::vector<Probe> poly_probes(const CoshTrace& trace, std::size_t stage) {
    std::vector<Probe> fields{{"op.direction", static_cast<std::uint64_t>(trace.mode.rounding), 2},
                              {"op.ftz", std::uint64_t{trace.mode.flushes()}},
                              {"op.path", static_cast<std::uint64_t>(trace.path), 3}};
    const bool low = trace.path == CoshPath::low;
    if (!low && trace.path != CoshPath::high && trace.path != CoshPath::doubled) return fields;

    if (stage >= quotient) fields.push_back({"halves", trace.halves, 9});
    if (stage < poly6) {
      add_float(fields, {"r.zero", "r.sign", "r.exp", "r.frac"},
                stage < reduce ? trace.x : trace.r);
    }
    // Where q underflows fp32, the RTL keeps a smaller value than the model does. No result depends
    // on the difference, so q is not probed there.
    const bool q_underflowed = low && fp32.exponent_field(trace.steps[0]) <= 1;
    if (stage >= poly1 && !(stage == poly1 && q_underflowed)) {
      add_float(fields, {"p.zero", "p.sign", "p.exp", "p.frac"}, trace.steps[stage - poly1]);
    }
    if (low && ((stage == poly2 && !q_underflowed) || stage == poly3 || stage == poly4)) {
      add_float(fields, {"side.zero", "side.sign", "side.exp", "side.frac"},
                stage == poly2 ? trace.steps[0] : trace.odd);
    }
    return fields;
  }

  static void add_float(std::vector<Probe>& fields, std::array<std::string_view, 4> names,
                        std::uint32_t bits) {
    const Value value = read(fp32, {Rounding::nearest, Denormals::allow}, bits);
    fields.push_back({names[0], std::uint64_t{value.kind == Kind::zero}});
    if (value.kind == Kind::zero) return;
    fields.push_back({names[1], std::uint64_t{value.sign}});
    fields.push_back({names[2], static_cast<std::uint64_t>(value.exponent + fp32.bias()), 10});
    fields.push_back({names[3], kept_fraction(value.significand, fp32.fraction_bits), 23});
  }
};

}  // namespace detail

/// The cycle-level model of axfp_cosh. It ignores Inputs::b.
using CoshPipeline = Pipeline<detail::CoshDatapath>;

}  // namespace axfp
