#include "design/shipped_cores.hpp"

#include "analysis/error/error.hpp"
#include "analysis/search/worst_case.hpp"
#include "import/loader/core_loader.hpp"
#include "luts/gate_core_text.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class ShippedCores : public Cli {};

/// A name keeps its products for ever: add lines to that file, and never change one.
TEST_F(ShippedCores, KeepTheirProducts) {
  std::string lines;
  for (const std::string& name : shipped_core_names()) {
    const auto core = find_shipped_core(name);
    // A wide core has too many products to hash, so its gates stand for them.
    lines += name + ' ' +
             (core->wide ? core->identity
                         : content_hash({bytes_of<std::uint32_t>(core->products.products)})) +
             '\n';
  }
  EXPECT_EQ(lines, text_of(source_path("tests/analysis/search/shipped_cores.txt")));
}

TEST_F(ShippedCores, AreAsAccurateAsTheirNamesSay) {
  for (const std::string& name : shipped_core_names()) {
    const Words parts = split(name, '_');
    const Design design =
        design_of(fmt::format("mul --format {} --out-format fp32 --core {}", parts[0], name));
    const ErrorTally error = measure_error({design}, context()).profile.total;
    const double level = std::stod(parts[1]) * 1e-6;
    EXPECT_LE(design.core.mant(), design.format.fraction_bits);
    EXPECT_LE(error.mred(), level) << name;
    // This also finds any product below 1, for which the core's unit has no normaliser.
    const GateCore gates = parse_gate_core(design.user_core->originals.front().text);
    const search::PairList pairs = search::uniform_pairs(design.format.fraction_bits, gates.mant);
    const double worst = search::worst_case(gates, pairs).max_rel;
    EXPECT_LE(error.max_rel, worst * 1.001) << name;
    EXPECT_LE(worst, 12 * level) << name;
  }
}

TEST_F(ShippedCores, TheirUnitsAreProved) {
  write("cores.plan", "axfp-plan 2\nprove mul --format fp32 --no-flags --core 'fp32_*'\n");
  const Reported run = with_report("axfp regress cores.plan --against cpu");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_EQ(run.at("/complete"), true);
}

TEST_F(ShippedCores, PassVerilatorsLint) {
  for (const std::string& name : shipped_core_names()) {
    const Finished run = sh(shell_line(
        {"verilator", "--lint-only", "-Wall", source_path("luts/cores/" + name + ".v")}));
    EXPECT_EQ(run.status, 0) << run.err;
  }
}

TEST_F(ShippedCores, AreWhatYosysAndACompilerMakeOfTheirFiles) {
  const auto shipped = find_shipped_core("bf16_11000");
  write_sources(shipped->originals, folder.path());
  CoreRequest request;
  request.code.rtl.set(folder / "bf16_11000.v");
  request.code.c.set(folder / "bf16_11000.c");
  const auto loaded = load_user_core(request, CoreUse::in_a_unit, context());
  EXPECT_FALSE(loaded->forms_differ);
  EXPECT_EQ(loaded->products.products, shipped->products.products);
}

TEST_F(ShippedCores, RunInAPlanWithTheirOperandsSwapped) {
  write("cores.plan",
        "axfp-plan 1\nverify mul --format bf16 --core bf16_38000 --swap-operands --random 20000 "
        "--engines rtl\n");
  const Finished run = sh("axfp regress cores.plan --against cpu");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  const Table plain = find_shipped_core("bf16_38000")->products.quarter();
  const Table swapped = find_shipped_core("bf16_38000", true)->products.quarter();
  EXPECT_TRUE(std::ranges::equal(swapped.products(), transposed(plain).products()));
  EXPECT_FALSE(std::ranges::equal(swapped.products(), plain.products()));
}

TEST_F(ShippedCores, ComputeWithNoTools) {
  write("cases.txt", "@ mul --format bf16 --out-format fp32 --core bf16_11000\n3FC0 3FA0\n");
  const std::string program = "PATH=/none AXFP_YOSYS=/none " + shell_line({program_path()});
  const std::uint32_t product = find_shipped_core("bf16_11000")->products.quarter().product(64, 32);
  const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(product) / (1 << 14));
  EXPECT_THAT(sh(program + " eval --vectors cases.txt").out,
              HasSubstr(fmt::format("3FC0 3FA0 {:08X}", bits)));
  EXPECT_THAT(with_report(program + " lut info --core bf16_11000").text("/kind"),
              HasSubstr("shipped"));
}

TEST_F(ShippedCores, KeepTheirMantInAListOfCores) {
  const Finished run = sh(
      "axfp sweep mul --format bf16 --core 'mbm,bf16_1*' --mant 3,4 --no-area --no-verify --out o");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(read("o/sweep.csv"), AllOf(HasSubstr(",mbm,3,"), HasSubstr(",bf16_11000,7,"),
                                         HasSubstr(",bf16_1200,7,"), Not(HasSubstr("bf16_38000"))));
  EXPECT_THAT(sh("axfp eval mul --core bf16_11000 --mant 5 1 1").err,
              HasSubstr("bf16_11000 has M = 7, which --mant 5 contradicts"));
  EXPECT_THAT(sh("axfp eval mul --core bf16_1 1 1").err,
              AllOf(HasSubstr("unknown core 'bf16_1'"), HasSubstr("bf16_38000")));
  EXPECT_THAT(sh("axfp sweep mul --core 'fp8_*' --out o").err, HasSubstr("no shipped core"));
}

}  // namespace
}  // namespace axfp::test
