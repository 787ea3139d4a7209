#include "design/units/convert.hpp"

#include "axfp/convert_pipeline.hpp"
#include "design/clocked_model.hpp"
#include "design/real.hpp"
#include "design/units/convert_coverage.hpp"
#include "design/units/convert_error.hpp"
#include "design/units/convert_stimulus.hpp"
#include "design/units/fixed_unit.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

Converter converter_of(const Design& design) {
  return {design.format, design.out_format, design.rules, design.random_bits};
}

std::uint64_t random_operand(OperationSpan operations, std::size_t row) {
  return operations.columns > 1 ? operations.column(1)[row] : 0;
}

/// A stochastic design has a second column, for its random operand.
class ConvertUnit final : public Unit {
 public:
  ConvertUnit()
      : Unit{{.kind = UnitKind::convert,
              .name = "convert",
              .usual_stages = ConvertPipeline::default_stages,
              .max_stages = ConvertPipeline::max_stages,
              .corner_count = patterns::ConvertOperands<1>::corners,
              .has_later_arithmetic = true,
              .has_core_parameters = false}} {}

  std::string record_key(const Design& design) const override {
    return to_string(design.out_format);
  }

  bool takes_core(const Design& /*design*/) const override { return false; }

  int core_fraction_bits(const Design& design) const override {
    return design.format.fraction_bits;
  }

  void validate(const Design& design) const override {
    converter_of(design);
    if (design.algo != Design{}.algo) throw InputError{"--algo does not apply to convert"};
    if (design.core != default_design(*this, design.format).core)
      throw InputError{"convert takes no core"};
  }

  std::vector<OperandPort> operand_ports(const Design& design) const override {
    std::vector<OperandPort> ports{{"a", "X", design.format}};
    if (design.random_bits > 0) ports.push_back({"random", "R", plain_bits(design.random_bits)});
    return ports;
  }

  Words idle_ports(const Design& design) const override {
    return design.random_bits > 0 ? Words{} : Words{"random_i"};
  }

  std::vector<RtlParameter> own_parameters(const Design& design) const override {
    return {{"RandomBits", design.random_bits}};
  }

  void compute(const Design& design, OperationSpan operations,
               std::span<Result> results) const override {
    const Converter unit = converter_of(design);
    const std::uint64_t* const x = operations.column(0);
    for (std::size_t row = 0; row < results.size(); ++row)
      results[row] = convert(unit, x[row], operations.modes[row], random_operand(operations, row));
  }

  std::unique_ptr<ClockedModel> clocked_model(const Design& design) const override {
    const ConvertPipeline scalar{converter_of(design), design.stages, design.fixed_mode};
    if (design.random_bits > 0)
      return std::make_unique<ClockedPipeline<ConvertPipeline, 2>>(scalar, design.lanes);
    return std::make_unique<ClockedPipeline<ConvertPipeline, 1>>(scalar, design.lanes);
  }

  ModelSource model_source(const Design& design, const std::string& /*core*/) const override {
    return {"axfp/convert.hpp",
            fmt::format("axfp::Converter unit{{{}, {}, {}, {}}}", format_literal(design.format),
                        format_literal(design.out_format), rules_literal(design.rules),
                        design.random_bits),
            design.random_bits > 0 ? "axfp::convert(unit, a, mode, random)"
                                   : "axfp::convert(unit, a, mode)"};
  }

  void generate(const Stimulus& stimulus, std::uint64_t first,
                Operations& operations) const override {
    if (stimulus.random_bits > 0)
      return generate_rows<patterns::ConvertOperands<2>>(stimulus, first, operations);
    generate_rows<patterns::ConvertOperands<1>>(stimulus, first, operations);
  }

  Real true_value(const Design& design, const Operation& operation) const override {
    return to_real(design.format, operation.operands[0]);
  }

  void add_errors(const Stimulus& stimulus, OperationSpan operations,
                  std::span<const Result> results, ErrorTally& tally) const override {
    if (operations.columns > 1)
      return add_errors_of_rows<2, ConvertErrorMeter>(stimulus, operations, results, tally);
    add_errors_of_rows<1, ConvertErrorMeter>(stimulus, operations, results, tally);
  }

  /// Every value in [1, 2) with every random operand, or a sample if there are more than 2^32.
  Population population(const Design& design, Mode mode, Sampling sampling) const override {
    const Format in = design.format;
    const int bits = in.fraction_bits + design.random_bits;
    const char* what = design.random_bits > 0 ? "pairs of a value in [1, 2) and a random operand"
                                              : "values in [1, 2)";
    if (bits <= 32) {
      const std::uint64_t one = patterns::compose(in, false, in.bias(), 0);
      return {make_stimulus(design, Source::all, {mode}),
              {{one << design.random_bits, std::uint64_t{1} << bits}},
              fmt::format("all 2^{} {}", bits, what)};
    }
    return {make_stimulus(design, Source::sampled, {mode}, sampling.seed),
            {{0, sampling.count}},
            fmt::format("a sample of {} of the 2^{} {}, from seed {}", with_commas(sampling.count),
                        bits, what, sampling.seed)};
  }

  OperationBin bin_of(const Design& design, OperationSpan operations,
                      std::size_t row) const override {
    return convert_bin(design, operations.modes[row], operations.column(0)[row],
                       random_operand(operations, row));
  }

  ReachableBins reachable_bins(const Design& design, const ChunkEvaluator& /*evaluate*/,
                               const Context& /*context*/) const override {
    return reachable_convert_bins(design);
  }
};

}  // namespace

const Unit& convert_unit() {
  static const ConvertUnit unit;
  return unit;
}

}  // namespace axfp
