#include "design/operation_bins.hpp"

#include <fmt/format.h>

#include <array>

#include "design/known_products.hpp"
#include "design/unit_coverage.hpp"

namespace axfp {

const char* to_string(OperandClass operand) {
  constexpr std::array names{"zero", "subnormal", "tiny", "normal", "high",
                             "huge", "infinity",  "sNaN", "qNaN"};
  return names[static_cast<std::size_t>(operand)];
}

OperandClass class_of(Format format, std::uint64_t bits) {
  const std::uint64_t magnitude = bits & format.magnitude_mask();
  if (format.is_nan(bits))
    return format.is_signalling(bits) ? OperandClass::signalling_nan : OperandClass::quiet_nan;
  if (magnitude > format.max_finite()) return OperandClass::infinity;
  if (magnitude >= format.min_normal()) return OperandClass::normal;
  return magnitude == 0 ? OperandClass::zero : OperandClass::subnormal;
}

const char* to_string(RoundingCase rounding) {
  constexpr std::array cases{
      "no rounding", "exact", "below half",     "even tie",          "odd tie",
      "above half",  "carry", "as toward zero", "above toward zero", "below toward zero"};
  return cases[static_cast<std::size_t>(rounding)];
}

std::string to_string(const OperationBin& bin, int operands) {
  const Mode mode = mode_of_index(bin.mode);
  return fmt::format("{}{}; {} {}; {}; flags {:02X}", to_string(bin.a),
                     operands > 1 ? std::string{" x "} + to_string(bin.b) : "",
                     to_string(mode.rounding), to_string(mode.denormals), to_string(bin.rounding),
                     bin.flags);
}

std::vector<Mode> binned_modes(const Design& design) {
  const ModeSet set{{design.random_bits > 0 ? Rounding::stochastic : Rounding::nearest},
                    design.random_bits == 0,
                    true,
                    design.rules.more_rounding};
  std::vector<Mode> modes;
  modes.reserve(set.size());
  for (int number = 0; number < set.size(); ++number) modes.push_back(set.pick(number));
  return modes;
}

std::set<OperationBin> bins_of_first(const Design& design, Source source, std::uint64_t count) {
  const UnitCoverage& coverage = design.unit->coverage();
  std::set<OperationBin> bins;
  Operations operations;
  for (const Mode mode : binned_modes(design)) {
    generate(make_stimulus(design, source, {mode}), {0, count}, operations);
    const Design prepared = with_known_products(design, operations);
    for (std::size_t row = 0; row < count; ++row)
      bins.insert(coverage.bin_of(prepared, operations, row));
  }
  return bins;
}

}  // namespace axfp
