
#include "cli/reports/verify_report.hpp"
#include "design/parameterised_rtl.hpp"
#include "design/random.hpp"
#include "design/unit_rtl.hpp"
#include "gpu/status.hpp"
#include "tests/helpers.hpp"
#include "verification/verify.hpp"

namespace axfp::test {
namespace {

constexpr int terms = 64;
constexpr int operand_count = 2 * terms + 1;

/// Every operand changes the result in its own way, so that columns that change places show.
std::uint64_t checksum(const std::uint64_t* operands, std::size_t stride) {
  auto sum = static_cast<std::uint32_t>(operands[2 * terms * stride]);
  for (int column = 0; column < 2 * terms; ++column)
    sum = 3 * sum + static_cast<std::uint32_t>(operands[column * stride]);
  return sum;
}

const char* const checksum_rtl = R"(module axfp_checksum #(
    parameter int ExpBits = 4, FracBits = 3, FiniteOnly = 0, OutExpBits = 8, OutFracBits = 23,
    parameter int OutFiniteOnly = 0, Stages = 0, TagBits = 1
) (
    input logic clk_i, rst_ni, valid_i, ready_i, ftz_i, input logic [2:0] rm_i,
    input logic [511:0] a_i, b_i, input logic [31:0] c_i, input logic [TagBits-1:0] tag_i,
    output logic valid_o, ready_o, output logic [31:0] result_o, output logic [4:0] flags_o,
    output logic [TagBits-1:0] tag_o
);
  logic [1023:0] joined;
  assign joined = {b_i, a_i};
  assign {valid_o, ready_o, tag_o, flags_o} = {valid_i, ready_i, tag_i, 5'd0};
  always_comb begin
    result_o = c_i;
    for (int k = 0; k < 128; k++) result_o = (result_o << 1) + result_o + 32'(joined[8*k+:8]);
  end
endmodule
)";

class ChecksumModel final : public ClockedModel {
 public:
  std::unique_ptr<ClockedModel> clone() const override { return std::make_unique<ChecksumModel>(); }
  void step(const Controls& in, const std::uint64_t* operands, Outputs* out) override {
    *out = {checksum(operands, 1), in.tag, 0, in.valid, in.ready};
  }
  std::vector<StageProbes> probes(const Controls&, const std::uint64_t*, int) const override {
    return {};
  }
  std::uint32_t occupied() const override { return 0; }
};

/// A unit that the library has never heard of, with integers and scales among its operands. No
/// engine in these tests reads its kind, and none measures its error or its coverage.
class ChecksumUnit final : public Unit, public UnitRtl {
 public:
  ChecksumUnit() : Unit{{.name = "checksum"}} {}

  std::vector<OperandPort> operand_ports(const Design& design) const override {
    return {{"a", "A", OperandType::integer(8, true), terms},
            {"b", "B", OperandType::e8m0(), terms},
            {"c", "C", design.out_format}};
  }

  void compute(const Design&, OperationSpan operations, std::span<Result> results) const override {
    for (std::size_t row = 0; row < results.size(); ++row)
      results[row] = {checksum(operations.operands + row, operations.stride)};
  }

  void generate(const Stimulus& stimulus, std::uint64_t first,
                Operations& operations) const override {
    for (std::size_t row = 0; row < operations.size(); ++row) {
      RandomStream random{stimulus.seed, first + row};
      for (int column = 0; column < operand_count; ++column)
        operations.column(column)[row] =
            random.next() & (column < 2 * terms ? stimulus.format : stimulus.out_format).mask();
      operations.modes()[row] = stimulus.modes.pick(row);
    }
  }

  std::unique_ptr<ClockedModel> clocked_model(const Design&) const override {
    return std::make_unique<ChecksumModel>();
  }

  ModelSource model_source(const Design&, const std::string&) const override { return {}; }
};

class WideUnit : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (runs_on_gpu(kind) && !gpu_status().works) GTEST_SKIP() << gpu_status().detail;
  }

  VerifyResult verify_rtl(const std::string& rtl) const {
    Design design = default_design(unit, parse_format("e4m3"));
    design.out_format = fp32;
    // Edited RTL would also be held against the golden reference, which has no such unit.
    design.hardware = rtl_copy("checksum", snapshot_of_axfp_rtl({{"checksum.sv", rtl}}, "checksum"),
                               /*is_edited=*/false);
    return verify({.workload = GeneratedWork{{{design}}, RandomStimulus{10'000}},
                   .engines = {EngineKind::model, kind},
                   .mismatch_folder = folder.path()},
                  context());
  }

  const ChecksumUnit unit;
  const ScratchFolder folder;
  const EngineKind kind = parse_engine(GetParam());
};

TEST_P(WideUnit, PassesWith129Operands) {
  const VerifyResult result = verify_rtl(checksum_rtl);
  EXPECT_TRUE(result.passed()) << reports::verify_text(result, "axfp");
  EXPECT_EQ(result.verdict.operations, 10'000U);
}

TEST_P(WideUnit, FailsIfTwoPortsChangePlaces) {
  std::string rtl = checksum_rtl;
  const std::string right = "{b_i, a_i}";
  const VerifyResult result = verify_rtl(rtl.replace(rtl.find(right), right.size(), "{a_i, b_i}"));
  ASSERT_FALSE(result.passed());
  EXPECT_EQ(result.verdict.lowest.front().operation.operands.size(), std::size_t{operand_count});
}

INSTANTIATE_TEST_SUITE_P(Engines, WideUnit, testing::Values("rtl", "netlist-cpu", "netlist-gpu"),
                         name_of);

}  // namespace

}  // namespace axfp::test
