#include <fmt/format.h>

#include "design/parameterised_rtl.hpp"
#include "design/rtl_parameters.hpp"
#include "design/unit_rtl.hpp"
#include "sim/engines/rtl_engine.hpp"
#include "support/process.hpp"
#include "tests/helpers.hpp"
#include "verification/diagnosis.hpp"
#include "verification/generated_source.hpp"
#include "verification/verify_job.hpp"

namespace axfp::test {
namespace {

const std::vector<std::string> simulated{
    "mul --format fp16",
    "mul --format fp64 --stages 0",
    "mul --format bf16 --fixed-mode",
    "mul --format fp32 --core drum --mant 14 --fixed-mode --stages 2",
    "mul --format fp32 --core acc --mant 12 --stages 1",
    "mul --format bf16 --out-format fp32 --core drum --mant 5 --stages 2",
    "mul --format fp32 --core mitchell --mant 7 --fixed-mode",
    "mul --format fp64 --out-format e2m1 --core mbm --stages 8",
    "mul --format e4m3fn --core lmul --stages 4 --fixed-mode --round down --denorm allow",
    "mul --format e2m1 --out-format fp64 --core mbm",
    "mul --format fp16 --out-format e4m3fn --core lmul",
    "mul --format e5m2 --lut mbm_6.bin",
    "mul --format bf16 --lut drum_8x8.bin",
    "mul --format e3m1 --out-format e4m2 --lanes 16 --stages 1",
    "cosh --format bf16 --core mitchell --mant 5 --lanes 2",
    "mul --format fp16 --out-format e5m2fnuz --round all --tininess before --overflow infinity",
    "mul --format e4m3fn --core mitchell --fixed-mode --round odd --overflow saturate",
    "dot --round all",
    "dot --format e4m3fn --out-format fp16 --terms 3 --core lmul --stages 2",
    "dot --format e3m2 --terms 5 --align 9 --align-floor -3 --keep 7 --lanes 2 --stages 0",
    "convert --out-format bf16 --round all --tininess before",
    "convert --format e2m1fn --out-format fp64 --stages 0",
    "convert --out-format e3m2fn --round stochastic --random-bits 13 --lanes 4 --stages 3",
    "cosh --algo cr",
    "cosh --algo cr --format e4m3fn --stages 0",
    "cosh --algo cr --format e2m13 --stages 4",
    "cosh",
    "cosh --algo intel-ep --stages 0",
    "cosh --format fp16 --core mitchell --mant 10 --stages 3 --fixed-mode --round up",
    "cosh --format e4m3fn --core lmul --mant 4 --stages 16",
    "cosh --format bf16 --core drum --mant 14 --stages 7",
    "cosh --format e2m1 --lut mbm_6.bin --stages 1",
};

void expect_lock_step(const Design& design) {
  const auto shared = std::make_shared<const Design>(design);
  const ModeSet modes = live_modes(design);
  GeneratedSource source;
  source.add(shared, make_stimulus(design, Source::corners, modes), {0, design.unit->corner_count});
  source.add(shared, make_stimulus(design, Source::random, modes), {0, 500'000});
  const CheckOptions options{{EngineKind::model, EngineKind::rtl, EngineKind::cpu}, context()};
  const Verdict verdict = run_verify(source, options);
  EXPECT_EQ(verdict.mismatches, 0U);
  EXPECT_EQ(verdict.operations, source.size());
}

class Rtl : public testing::TestWithParam<std::string> {};

TEST_P(Rtl, RunsInLockStepWithTheModel) { expect_lock_step(design_of(GetParam())); }

TEST_P(Rtl, IsCleanUnderVerilatorsLint) {
  const Design design = design_of(GetParam());
  std::vector<std::string> arguments{"--lint-only", "-Wall", "-DAXFP_ASSERTIONS", "--top-module",
                                     top_module(design)};
  for (const auto& [name, value] : rtl_parameters(design, 3)) {
    arguments.push_back("-G" + name + '=' + std::to_string(value));
  }
  for (const SourceFile& file : rtl_of(design)) arguments.push_back(file.name);
  const ProcessResult lint =
      run_process(find_program("verilator").value(), arguments, source_path("rtl"));
  EXPECT_EQ(lint.status, 0) << lint.output;
}

INSTANTIATE_TEST_SUITE_P(Designs, Rtl, testing::ValuesIn(simulated), name_of);

TEST(RtlTable, MayHoldAnyProduct) {
  for (const char* words : {"mul --format fp16", "cosh"}) {
    Design design = design_of(words);
    design.core = rough_core();
    expect_lock_step(design);
  }
}

class Probes : public testing::TestWithParam<std::string> {};

// A report that names a stage is only worth having if a sound RTL never differs in one.
TEST_P(Probes, MatchTheModelInEveryStage) {
  const ScratchFolder folder;
  Failure failure{{0, std::make_shared<const Design>(design_of(GetParam()))}};
  const Stimulus stimulus = make_stimulus(*failure.block.design, Source::random, all_modes);
  for (std::uint64_t index = 0; index < 200; ++index) {
    failure.block.operations.push_back(operation_at(stimulus, index * 7));
  }
  for (std::size_t position = 0; position < failure.block.operations.size(); ++position) {
    failure.mismatch = {.position = position, .engines = {EngineKind::rtl}};
    const Recording recording = diagnose(failure, {{}, context()}, folder.path()).recording.value();
    ASSERT_TRUE(recording.has_compared_stages);
    ASSERT_EQ(recording.missing_probes, 0U);
    ASSERT_FALSE(recording.first_difference) << recording.first_difference->fields.front().signal;
  }
}

INSTANTIATE_TEST_SUITE_P(Designs, Probes,
                         testing::Values("mul --format fp16", "mul --format bf16 --fixed-mode",
                                         "mul --format fp64 --core mbm --stages 1",
                                         "mul --format bf16 --lut drum_8x8.bin --stages 5", "cosh",
                                         "mul --format bf16 --lanes 4", "cosh --algo cr",
                                         "cosh --algo intel-ep --stages 4",
                                         "dot --format e5m2 --terms 2 --align 8 --stages 3"),
                         name_of);

class Synthesis : public testing::TestWithParam<std::string> {};

// Yosys's netlist goes back through Verilator, behind a wrapper that has the unit's parameters.
TEST_P(Synthesis, GivesGatesThatAgreeWithTheModel) {
  const auto yosys = find_program("yosys");
  AXFP_NEEDS(yosys, "yosys");
  const Design design = design_of(GetParam());
  const ScratchFolder folder;
  const std::string top = top_module(design);
  std::string script = "hierarchy -check -top " + top;
  for (const auto& [name, value] : rtl_parameters(design, simulated_tag_bits))
    script += fmt::format(" -chparam {} {}", name, value);
  script += "; synth -flatten -noabc; check -assert; splitnets; opt_clean -purge; rename -top " +
            top + "; write_verilog -noattr gates.v";
  std::string parameters;
  for (const RtlParameter& parameter : rtl_parameters(design, 3))
    parameters += "parameter " + parameter.name + " = 0;\n";
  Sources files = rtl_of(design);
  for (const SourceFile& table : table_file_of(design)) files.push_back(table);
  std::string reading = "logger -werror \"implicitly declared\"\nread_verilog -sv -defer -I.";
  for (const SourceFile& file : files) {
    if (file.name.ends_with(".sv")) reading += ' ' + file.name;
  }
  files.push_back({"script.ys", reading + '\n' + script});
  write_sources(files, folder.path());
  const ProcessResult synthesis =
      run_process(*yosys, {"-q", "-e", ".*", "-s", "script.ys"}, folder.path());
  ASSERT_EQ(synthesis.status, 0) << synthesis.output;

  std::string gates = text_of(folder / "gates.v");
  write_file(folder / "gates/gates.v", gates.insert(gates.rfind("endmodule"), parameters));
  Design of_gates = design;
  of_gates.hardware = read_rtl_copy(folder / "gates", context());
  EXPECT_TRUE(agrees_with_model(*make_rtl_engine(of_gates, context()), design, 50'000));
}

INSTANTIATE_TEST_SUITE_P(
    Designs, Synthesis,
    testing::Values("mul --format bf16",
                    "mul --format fp16 --out-format e4m3fn --lut lmul_3.bin --stages 0"),
    name_of);

}  // namespace
}  // namespace axfp::test
