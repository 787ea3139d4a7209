// Assertions, case pragmas and code that only some tools read. Each fault here shows on one
// operation in 65,536, which the stimulus of the runs does not have.
#include "tests/dut/dut_fixture.hpp"

namespace axfp::test {
namespace {

struct Promise {
  std::string name;
  /// A unit's body. It is right unless `rare` can be high.
  std::string body;

  friend std::ostream& operator<<(std::ostream& out, const Promise& each) {
    return out << each.name;
  }
};

class BrokenPromise : public DutCli, public testing::WithParamInterface<Promise> {
 protected:
  void write_with(const std::string& rare) const {
    const bool is_clocked = GetParam().body.find("clk") != std::string::npos;
    write_unit(is_clocked ? ", input clk" : "", "wire rare = " + rare + ";\n" + GetParam().body);
    options = is_clocked ? "unit.sv --latency 1 " : "unit.sv ";
  }

  mutable std::string options;
};

TEST_P(BrokenPromise, FailsWhereTheStimulusMissesIt) {
  write_with("{a, b} == 16'h3A54");
  EXPECT_EQ(verify(options + "1 1 --engine netlist-cpu --junit r.xml").status, 1);
  EXPECT_EQ(report().at("passed"), false);
  EXPECT_THAT(report().at("fault").as_string().c_str(), HasSubstr("a=0x3A b=0x54"));
  EXPECT_THAT(read("r.xml"), HasSubstr("<failure"));
}

TEST_P(BrokenPromise, PassesWhereItIsKept) {
  write_with("a > b && b > a");
  const Finished run = verify(options + "--exhaustive --engine netlist-cpu");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(unchecked_kinds(), testing::ElementsAre("flags"));
}

const std::vector<Promise> promises{
    {"ParallelCaseAttribute",
     "always @* (* parallel_case *) case (1'b1) 1: result = z; rare: result = z; endcase"},
    {"ParallelCaseComment",
     "always @* case (1'b1) // synopsys parallel_case\n a[1]: result = z; rare: result = z;\n"
     "default: result = z; endcase"},
    {"CommentUnderIfdef",
     "always @* case (1'b1)\n`ifdef SYNTHESIS\n// synopsys parallel_case\n`endif\n"
     "1: result = z; rare: result = z; endcase"},
    {"UniqueIfOnlyInSynthesis",
     "assign result = z;\n`ifdef SYNTHESIS\nalways_comb unique0 if (rare) ; else if (a[1]) ;\n"
     "`endif"},
    {"XOnlyInYosys",
     "`ifdef YOSYS\nassign result = z ^ (rare && 1'bx);\n`else\nassign result = z;\n`endif"},
    {"PragmaWithARemark",
     "always @* begin result = z ^ rare;\n/// synthesis translate off -- a model\nresult = z;\n"
     "/// synthesis translate on\nend\n// translate_off is only a word here\n"},
    {"FullCaseComment",
     "always @* begin result = z; case (rare) /* synthesis full_case */ 0: ; endcase end"},
    {"NestedUniqueCase",
     "always_comb begin result = z; if (a[5]) unique casez ({rare, b[2]}) 2'b?1: ; 2'b1?: ;\n"
     "2'b00: ; endcase end"},
    {"PriorityCase",
     "always_comb begin result = z; priority case (rare) 0: result = z; endcase end"},
    {"UniqueIf",
     "always_comb unique if (rare) result = z; else if (a[1]) begin result = z; end\n"
     "else result = z;"},
    {"UniqueIfInMacros",
     "`define UNIQUE unique0\n`define EITHER(x, y) `UNIQUE if (x) ; else if (y) ;\n"
     "assign result = z; always_comb begin `EITHER(a[0], !a[0]) `EITHER(rare, a[1]) end"},
    {"HiddenAssertion",
     "assign result = z;\n`ifndef SYNTHESIS\nalways @* assert (!rare) else $warning;\n`endif"},
    {"ErrorTask",
     "assign result = z;\n// pragma translate_off\nalways @* if (rare) $error(\"no\"); else "
     "$display;\n"
     "// pragma translate_on\n"},
    {"Implication",
     "always @(posedge clk) result <= z;\n"
     "assert property (@(posedge clk) rare && !$isunknown(a) |=> result != $past(z));"},
    {"OnlyInSimulation",
     "always @* begin result = z;\n`ifdef VERILATOR\nresult[0] ^= rare;\n`endif\nend"},
    {"OnlyInYosys", "always @* begin result = z;\n`ifdef YOSYS\nresult[0] ^= rare;\n`endif\nend"},
    {"OddPragma",
     "always @* begin result = z ^ rare;\n// cadence synthesis off\nresult = z;\n"
     "// cadence synthesis on\nend"},
    {"UndefinedQuotient",
     "wire [2:0] q = a[2:0] / {2'b0, !rare}; assign result = z ^ (rare && q == 3'd5);"},
    {"UndefinedSlice",
     "wire [1:0] q = a[{rare, 3'd0} +: 2]; assign result = z ^ (rare && q == 2'd1);"}};

INSTANTIATE_TEST_SUITE_P(All, BrokenPromise, testing::ValuesIn(promises),
                         [](const auto& each) { return each.param.name; });

class Promises : public DutCli {};

TEST_F(Promises, ABrokenPromiseFailsInVerilatorInAPlanAndInEveryMeasurement) {
  write_unit("", "assign result = z; always @* assert ({a, b} != 16'h3A54);");
  EXPECT_EQ(verify("unit.sv 1 1 --engine rtl").status, 1);
  EXPECT_EQ(sh("axfp error mul --format e4m3 --dut unit.sv").status, 1);
  write("p.plan",
        "verify mul --format e4m3 --dut unit.sv --range 0:9 --engines rtl,netlist-cpu\n"
        "verify mul --format e4m3 --dut small_mul.v --range 0:9 --engines netlist-cpu\n");
  EXPECT_EQ(sh("axfp regress p.plan --against cpu --json r.json").status, 1);
  std::vector<std::string> statuses;
  for (const boost::json::value jobs = report().at("jobs"); const auto& job : jobs.as_array())
    statuses.emplace_back(job.at("status").as_string());
  EXPECT_THAT(statuses, testing::ElementsAre("failed", "failed", "passed"));
}

TEST_F(Promises, AnExhaustiveRunStaysInVerilatorIfGatesCannotHoldAnAssertion) {
  write("wide.sv", R"(module wide(input [23:0] x, output [23:0] z);
assign z = &x[22:15] && |x[14:0] ? 24'h7FC000 : x[22:15] == 0 ? {x[23], 23'b0} : x;
`ifndef SYNTHESIS
always @* assert ($sqrt($itor(x)) != 7.0);
`endif
endmodule
)");
  const std::string command =
      "axfp verify convert --format e8m15 --out-format e8m15 --dut wide.sv --json r.json ";
  EXPECT_EQ(sh(command + "--exhaustive").status, 1);
  EXPECT_EQ(sh(command + "--range 0:9 --engine netlist-cpu").status, 0);
  EXPECT_THAT(unchecked_kinds(), testing::Contains("assertions"));
}

TEST_F(Promises, RandomInitialStateTripsNoAssertion) {
  write_unit(", input clk, rst", R"(logic [7:0] phase;
always @(posedge clk) phase <= rst ? 8'd1 : {6'b0, phase[0], phase[1]};
always_comb unique case (phase) 1: ; 2: ; endcase
always @* assert (phase < 3);
always @(posedge clk) result <= z;)");
  const Finished run = verify("unit.sv --latency 1 --random 999");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(Promises, RandomInitialStateTripsNoCaseCheckBesideAnUnsynthesisableProperty) {
  write_unit(", input clk", R"(logic [7:0] one_hot;
always @(posedge clk) {one_hot, result} <= {8'd1 << a[0], z};
always_comb unique case (one_hot) 1: ; 2: ; endcase
property is_usual; @(posedge clk) {a, b} != 16'h3A54; endproperty
assert property (is_usual);)");
  EXPECT_EQ(verify("unit.sv --latency 1 1 1").status, 0);
  EXPECT_EQ(verify("unit.sv --latency 1 0x3A 0x54").status, 1);
}

TEST_F(Promises, RandomInitialStateTripsNoAssertionInACore) {
  write("core.sv", R"(module core(input clk, input [3:0] a, b, output logic [7:0] p);
logic [7:0] one_hot;
always @(posedge clk) {one_hot, p} <= {8'd1 << a[0], 8'(a * b)};
always_comb unique case (one_hot) 1: ; 2: ; endcase
endmodule
)");
  const Finished run = sh("axfp lut info --core-rtl core.sv --latency 1");
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST_F(Promises, VerilatorHoldsACaseToJustWhatItPromises) {
  write_unit("", R"(always @* begin
  result = z;
  case (a[1:0]) // synopsys parallel_case
    0: result = z;
    1: result = z;
  endcase
  unique case (1'b1) a[0], a[1]: result = z; default: ; endcase
  unique casez (b[1:0]) 2'b1?, 2'b?1: result = z; 2'b00: ; endcase
end)");
  const Finished run = verify("unit.sv --exhaustive");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(Promises, AnAssertionThatFailsLateFailsInVerilatorAndIsListedAsUncheckedOnANetlist) {
  write_unit(", input clk", R"(int clocks = 0;
always @(posedge clk) {clocks, result} <= {clocks + 1, z};
always @* assert (clocks < 99 || a != b);
always @* (* parallel_case *) case (1'b1) clocks > 50: ; a[0]: ; endcase)");
  EXPECT_EQ(verify("unit.sv --latency 1 --range 256:340").status, 1);
  EXPECT_EQ(verify("unit.sv --latency 1 --exhaustive --engine netlist-cpu").status, 0);
  EXPECT_THAT(unchecked_kinds(), testing::ElementsAre("flags", "assertions", "synthesis"));
}

TEST_F(Promises, AnUnprovableAssertionIsListedAsUncheckedOnANetlist) {
  for (const std::string body :
       {"`define UNIQUE unique `undef X\nalways_comb `UNIQUE if (a[0]) ; else if (a[1]) ; else ;",
        "`define PARALLEL /* synopsys parallel_case */\n"
        "always @* case (1'b1) `PARALLEL a[0]: ; a[1]: ; endcase",
        "always @* assert (a != 3 || 1'bx);"}) {
    write_unit("", "assign result = z;\n" + body);
    EXPECT_EQ(verify("unit.sv 1 1 --engine netlist-cpu").status, 0) << body;
    EXPECT_THAT(unchecked_kinds(), testing::Contains("assertions")) << body;
  }
}

TEST_F(Promises, AssertionsMustHoldDuringAReset) {
  write_unit(", input clk, rst", "always @(posedge clk) begin result <= z; assert (!rst); end");
  EXPECT_EQ(verify("unit.sv --latency 1 1 1 --engine netlist-cpu").status, 1);
}

TEST_F(Promises, AssertionsNeedHoldOnlyInTheModesThatRun) {
  write_unit(", input [2:0] rm", "assign result = z; always @* assert (rm == 0);");
  const std::string job = "verify mul --format e4m3 --dut unit.sv --range 0:9 --round ";
  write("p.plan", job + "nearest\n" + job + "zero --engines netlist-cpu\n");
  EXPECT_EQ(sh("axfp regress p.plan --against cpu --json r.json").status, 1);
  EXPECT_EQ(report().at_pointer("/jobs/0/status"), "passed");
  EXPECT_EQ(report().at_pointer("/jobs/1/status"), "failed");

  EXPECT_EQ(sh("axfp eval mul 1 1 --format e4m3 --dut unit.sv").status, 0);
  write("v.txt", "38 38 38\n");
  EXPECT_EQ(verify("unit.sv --round nearest --vectors v.txt --engine netlist-cpu").status, 0);
  write("v.txt", "@ mul --format e4m3 --round zero\n38 38 38\n");
  EXPECT_EQ(verify("unit.sv --round nearest --vectors v.txt --engine netlist-cpu").status, 2);
  EXPECT_EQ(verify("unit.sv --vectors v.txt --engine netlist-cpu").status, 1);
}

/// It takes 20 clocks for all but a zero, and runs `last_step` in the last of them.
class IterativeUnit : public DutCli {
 protected:
  void write_with(const std::string& last_step, const std::string& more = "") const {
    write_unit(", input clk, rst, in_valid, out_ready, output logic in_ready, out_valid", R"(
logic was_rare; logic [4:0] step;
always @(posedge clk)
  if (rst) {in_ready, out_valid} <= 2'b10;
  else if (in_ready) {in_ready, step, result, was_rare} <= {!in_valid, 5'd0, z, {a, b} == 16'h3A54};
  else if (out_valid) {in_ready, out_valid} <= {out_ready, !out_ready};
  else begin
    step <= step + 1;
    out_valid <= step == 20 || result == 0;
    if (step == 20) )" + last_step + "\n  end\n" + more);
  }
};

TEST_F(IterativeUnit, AProofFollowsEveryOperationToItsResult) {
  for (const std::string fault : {"(* parallel_case *) case (1'b1) was_rare: ; 1: ; endcase",
                                  "if (was_rare) result[0] <= 1'bx;"}) {
    write_with(fault);
    const Finished run = sh("axfp eval mul 1 1 --format e4m3 --dut unit.sv");
    EXPECT_EQ(run.status, 1) << fault;
    EXPECT_THAT(run.err, HasSubstr("a=0x3A b=0x54"));
  }
}

TEST_F(IterativeUnit, MayAssertThatItsInputIsHeldUntilAccepted) {
  write_with(";", R"(assert property (@(posedge clk) disable iff (rst)
  (in_valid && !in_ready |=> in_valid && $stable(a)));)");
  const Finished run = verify("unit.sv --random 999");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(Promises, ALabelWithASignalAndAWildcardIsRefused) {
  write_unit("", "always @* casez (a[1:0]) {b[0], 1'b?}: result = 0; default: result = z; endcase");
  EXPECT_EQ(verify("unit.sv --exhaustive --engine netlist-cpu").status, 2);
}

TEST_F(Promises, LogicInCommentsIsRefused) {
  write_unit("", "assign result = z;\n// synthesis read_comments_as_HDL on\n// wire w;");
  EXPECT_EQ(verify("unit.sv 1 1").status, 2);
}

TEST_F(Promises, AWideCoresAssertionsMustHoldOnEveryPair) {
  write("core.sv", R"(module core(input [15:0] a, b, output [31:0] p);
assign p = a * b;
always @* assert ({a, b} != 32'hC0DE_F00D);
endmodule
)");
  const Finished run = sh("axfp eval mul --core-rtl core.sv 1 1");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("a=0xC0DE b=0xF00D"));
}

}  // namespace
}  // namespace axfp::test
