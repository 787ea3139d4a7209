#include <fmt/core.h>

#include <numeric>

#include "axfp/cosh.hpp"
#include "design/real.hpp"
#include "design/unit_accuracy.hpp"
#include "design/units/cosh_stimulus.hpp"
#include "sim/engines/engine_list.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

/// The model and an engine against MPFR, in every mode.
void expect_correctly_rounded(Format format, const std::vector<std::uint64_t>& inputs,
                              EngineKind kind) {
  const Design design = design_of("cosh --algo cr --format " + to_string(format));
  Operations operations;
  std::vector<Result> wanted;
  for (const std::uint64_t x : inputs) {
    // MPFR is slow to find that a huge operand overflows.
    const bool is_huge = format.exponent_field(x) > format.bias() + 7 &&
                         (x & format.magnitude_mask()) <= format.max_finite();
    const Real truth =
        is_huge ? design.unit->accuracy().true_value(default_design(*design.unit), {{0x43800000}})
                : design.unit->accuracy().true_value(design, {{x}});
    const Real one = to_real(fp32, 0x3F800000);
    for (int mode = 0; mode < mode_count; ++mode) {
      operations.push_back({{x}, mode_at(mode)});
      const bool flushed = mode_at(mode).flushes() && format.exponent_field(x) == 0;
      wanted.push_back(round_real(flushed ? one : truth, format, mode_at(mode)));
      if (format.is_nan(x) && (x & format.quiet_bit()) == 0) wanted.back().flags = flag::invalid;
    }
  }
  for (const EngineKind each : {EngineKind::model, kind}) {
    const std::vector<Result> found = results_of(*make_engine(each, design, context()), operations);
    const std::size_t k =
        std::mismatch(found.begin(), found.end(), wanted.begin()).first - found.begin();
    ASSERT_EQ(k, found.size()) << describe(design, {operations[k].mode})
                               << fmt::format(" {:#x} on {}: ", operations[k].operands[0],
                                              to_string(each))
                               << found[k] << ", not " << wanted[k];
  }
}

std::vector<std::uint64_t> every_input(Format format) {
  std::vector<std::uint64_t> inputs(format.mask() + 1);
  std::iota(inputs.begin(), inputs.end(), 0);
  return inputs;
}

TEST(CoshCr, EveryInputOfEveryFormatOfUpTo16BitsAgreesWithMpfr) {
  expect_correctly_rounded(e4m3fn, every_input(e4m3fn), golden_engine());
  for (int exponent_bits = 2; exponent_bits <= 8; ++exponent_bits) {
    for (Format format{exponent_bits, 1}; format.width() <= 16; ++format.fraction_bits) {
      expect_correctly_rounded(format, every_input(format), golden_engine());
    }
  }
}

std::vector<std::uint64_t> exceptions_of(Format format) {
  std::vector<std::uint64_t> inputs;
  for (const auto& [fraction_bits, single] : detail::cr_exceptions) {
    if (fraction_bits != format.fraction_bits) continue;
    const std::uint64_t x = patterns::narrowed(format, single);
    inputs.insert(inputs.end(), {x - 1, x, x + 1});
  }
  return inputs;
}

TEST(CoshCr, TheExceptionsAndTheirNeighboursAgreeWithMpfr) {
  for (int fraction_bits = 8; fraction_bits <= 23; ++fraction_bits) {
    expect_correctly_rounded({8, fraction_bits}, exceptions_of({8, fraction_bits}),
                             golden_engine());
  }
  std::vector<std::uint64_t> hardest = exceptions_of(fp32);
  hardest.push_back(0x3A6F7750);
  expect_correctly_rounded(fp32, hardest, EngineKind::rtl);
  // Here some are subnormal, and some overflow.
  expect_correctly_rounded({2, 13}, every_input({2, 13}), EngineKind::netlist_cpu);
}

using CoshCrCli = Cli;

TEST_F(CoshCrCli, TheCommittedTablesAreCurrent) {
  ASSERT_EQ(sh("axfp-make-cosh-tables .").status, 0);
  for (const char* file : {"model/axfp/detail/cosh_cr_tables.hpp", "rtl/axfp_cosh_cr_pkg.sv"}) {
    EXPECT_TRUE(read(file) == text_of(source_path(file)))
        << "run axfp-make-cosh-tables for " << file;
  }
}

TEST_F(CoshCrCli, TakesNoCoreAndGivesOneRowInASweep) {
  EXPECT_THAT(sh("axfp eval cosh 1 --algo cr --mant 23").err, HasSubstr("cr takes no core"));
  EXPECT_EQ(
      sh("axfp sweep cosh --format bf16 --algo poly,cr --mant 6,9 --no-area --no-verify --out o")
          .status,
      0);
  EXPECT_EQ(sh("cut -d, -f4,5 o/sweep.csv").out, "algo,core\npoly,exact\npoly,exact\ncr,none\n");
}

}  // namespace
}  // namespace axfp::test
