// A unit with none of the optional parts: only ports, a model, stimulus and a golden reference.
#include "axfp/convert.hpp"
#include "design/units/convert.hpp"
#include "design/units/fixed_unit.hpp"
#include "import/loader/design_loader.hpp"
#include "request/parser.hpp"
#include "support/error.hpp"
#include "tests/helpers.hpp"
#include "verification/verify.hpp"

namespace axfp::test {
namespace {

/// It borrows convert's row, and so its stimulus and its reference.
class Widener final : public FixedUnit<UnitKind::convert> {
 public:
  Widener() : FixedUnit{{.kind = UnitKind::convert, .name = "widen"}} {}

  std::vector<OperandPort> operand_ports(const Design& design) const override {
    return {{"a", "X", design.format}};
  }

  void compute(const Design& design, OperationSpan operations,
               std::span<Result> results) const override {
    const Converter unit{design.format, design.out_format};
    for (std::size_t row = 0; row < results.size(); ++row)
      results[row] = convert(unit, operations.column(0)[row], operations.modes[row]);
  }
};

class BareUnit : public Cli {
 protected:
  VerifyResult verify_with(const Words& options,
                           const std::vector<EngineKind>& engines = {}) const {
    DesignRequest request = parse_design(
        Words{"convert", "--format", "e5m2", "--out-format", "fp16", "--denorm", "allow"} +
        options);
    request.unit = &unit;
    return verify(
        {.workload = GeneratedWork{{DesignLoader{context()}.load(request)}, SpaceStimulus{}},
         .engines = engines,
         .mismatch_folder = folder.path()},
        context());
  }

  Words dut_with(const std::string& low_bits) const {
    write("w.v", "module w(input [7:0] a, output [15:0] y); assign y = {a, " + low_bits +
                     "}; endmodule\n");
    return {"--dut", folder / "w.v", "--nan", "any"};
  }

  const Widener unit;
};

TEST_F(BareUnit, ComparesItsModelAndReferenceButHasNoRtlOrError) {
  EXPECT_TRUE(verify_with({}).passed());
  EXPECT_THROW(verify_with({}, {EngineKind::model, EngineKind::rtl}), InputError);
  EXPECT_THROW(unit.accuracy(), InputError);
}

TEST_F(BareUnit, ChecksAUsersRtl) {
  EXPECT_TRUE(verify_with(dut_with("8'd0")).passed());
  EXPECT_TRUE(verify_with(dut_with("8'd0"), {EngineKind::netlist_cpu}).passed());
  const VerifyResult wrong = verify_with(dut_with("8'(a == 77)"));
  EXPECT_FALSE(wrong.passed());
  EXPECT_TRUE(wrong.diagnosis.value().recording.has_value());
}

}  // namespace
}  // namespace axfp::test
