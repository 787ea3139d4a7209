// The values that the RTL's signals should have after each stage of axfp_cosh_cr.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "axfp/detail/cosh_cr_kernel.hpp"
#include "axfp/pipeline.hpp"

namespace axfp::detail {

inline constexpr std::array<std::string_view, 10> cr_stage_names{
    "decode", "quotient", "reduce", "square", "poly1", "poly2", "poly3", "powers", "sum", "round"};

/// The probes of any stage but the last, whose only probes are the result and the flags.
inline std::vector<Probe> cr_probes(Format format, const CrTrace& trace, std::size_t stage) {
  std::vector<Probe> fields{{"op.direction", static_cast<std::uint64_t>(trace.mode.rounding), 2},
                            {"op.path", static_cast<std::uint64_t>(trace.path), 3}};
  if (trace.path != CoshPath::low) return fields;

  const CrWidths widths{format.fraction_bits};
  const CrSteps& s = trace.steps;
  const auto r = [&](std::uint64_t value) { return Probe{"r", value, widths.point + 7}; };
  const auto field = [&](std::string_view name, std::uint64_t value) {
    return Probe{name, value, widths.point + 2};
  };
  const std::array<std::vector<Probe>, 9> by_stage{
      {{r(s.x)},
       {{"n", s.n, widths.index_bits + 8}},
       {r(s.r)},
       {field("s", s.square)},
       {field("even", s.even[0]), field("odd", s.odd[0])},
       {field("even", s.even[1]), field("odd", s.odd[1])},
       {field("odd", s.odd[2])},
       {r(s.sum), field("s", s.difference)},
       {r(s.y)}}};
  fields.push_back({"op.exception", std::uint64_t{trace.is_exception}});
  fields.insert(fields.end(), by_stage[stage].begin(), by_stage[stage].end());
  return fields;
}

}  // namespace axfp::detail
