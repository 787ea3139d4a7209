#include "import/rtl/undefined_bits.hpp"

#include "tests/import/rtl/rtl_folder.hpp"

namespace axfp::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Undefined : public RtlFolder {
 protected:
  std::string fault_in(const std::string& unit, const Wrapper& wrapper) const {
    const UndefinedBits found = find_undefined_bits(snapshot_of(unit), wrapper, context);
    EXPECT_FALSE(found.is_undecided) << unit;
    return without_folder(found.fault);
  }

  std::string fault(const std::string& body) const {
    return fault_in(combinational_unit(body), combinational_wrapper());
  }
};

TEST_F(Undefined, NamesTheSourceAndTheOneInputThatShowsIt) {
  EXPECT_THAT(fault("assign y = {a * b != 8'd169 ? 1'b0 : 1'bx, 2'b0};"),
              AllOf(HasSubstr("y[2] depends on an X (unit.v:2)"), HasSubstr("a=0xD b=0xD")));
}

TEST_F(Undefined, FindsEachKind) {
  write("short.hex", "1 2 3");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"assign y = {a, 4'bz};", "a Z"},
      {"assign y = a[0] ? b : 8'bz;", "a Z"},
      {"wire lost; assign y = a & lost;", "lost (unit.v:2)"},
      {"logic lost; assign y = a & lost;", "lost (unit.v:2)"},
      {"assign y[6:0] = a;", "y[7]"},
      {"wire w; assign w = a[0]; assign w = b[0]; assign y = w;", "the drivers of w"},
      {"assign y = a[b];", "unit.v:2"},
      {"assign y = a[b[1:0]+:2];", "out of range"},
      {"assign y = a / b;", "division by zero"},
      {"reg [7:0] r[0:3]; initial $readmemh(\"short.hex\", r); assign y = r[a[1:0]];",
       "without a value in r"},
      {"reg [7:0] r[0:2]; initial $readmemh(\"short.hex\", r); assign y = r[a[1:0]];",
       "out of range in r"},
      {"always @* case (a) 0: y = 1; default: y = 'x; endcase", "an X"},
      {"always @* begin y = 'x; if (a != 9) y = b; end", "a=0x9"},
      {"always @* begin y = b; if (a == 9) y = 'x; end", "a=0x9"},
      {"always @* case (a[2:0]) 0: y = 3; 1: y = 1; 2: y = 4; 3: y = 1; 4: y = 5; 5: y = 9; 6: y = "
       "8'hx; 7: y = 2; endcase",
       "a=0x6"},
      {"always @* unique case (a[0]) 0: y = b; endcase", "unit.v"},
      {"assign y = a + 1'bx;", "an X"},
      {"assign y = a == 4'b1x00;", "an X"},
      {"assign y = a[5];", "an X"},
      {"assign y = {4'bx, a} >> b;", "an X"},
      {"always @* if (1'bx) y = a; else y = b;", "an X"},
      {"always @* if (a != 9) y = b;", "the latch y"},
      {"wire w = a[0] ^ (w & b[0]); assign y = w;", "loop through w"},
      {"part p(.y(y[0])); assign y[7:1] = 0; endmodule module part(input i, output y); assign y = "
       "i;",
       "y[0]"}};
  for (const auto& [body, cause] : cases) EXPECT_THAT(fault(body), HasSubstr(cause)) << body;
}

TEST_F(Undefined, AllowsWhatNeverReachesAnOutput) {
  for (const char* body :
       {"wire [7:0] p = (a == 0 ? 4'bx : a) * b; assign y = a == 0 ? 0 : p;",
        "always @* case (a[0] + a[1] + 0) 0, 1: y = 1; 2: y = b; default: y = 'x; endcase",
        "wire lost; assign y = a ^ lost ^ lost;",
        "wire [3:0] w; assign w = a[0] ? a : 4'bz; assign w = a[0] ? 4'bz : b; assign y = w;",
        "wire w; assign w = a[0]; assign w = a[0]; assign y = w;",
        "assign y = b < 4 ? a[b] : a / b;",
        "wire [4:0] c = {a & b | (a ^ b) & c[3:0], 1'b0}; assign y = c;", "assign y = a === 'x;"}) {
    EXPECT_EQ(fault(body), "") << body;
  }
}

TEST_F(Undefined, ARegisterNeedsNoResetIfItIsLoadedInTime) {
  const std::string pipe =
      clocked_unit("reg [7:0] p; always @(posedge clk) begin p <= a * b; y <= p; end");
  const UndefinedBits found = find_undefined_bits(snapshot_of(pipe), clocked_wrapper(2), context);
  EXPECT_EQ(found.fault + found.limit, "");
  EXPECT_THAT(
      fault_in(clocked_unit("always @(posedge clk) y <= a == 5 ? y : b;"), clocked_wrapper(1)),
      AllOf(HasSubstr("the register y (unit.v:1) starts with"), HasSubstr("a=0x5")));
}

TEST_F(Undefined, OnlyValidResultsCountButTheHandshakeAlwaysDoes) {
  const auto stage = [&](const std::string& valid, const std::string& load) {
    return fault_in(
        handshaking_unit("assign ready_o = ready_i || !valid_o;\nalways @(posedge clk) begin " +
                         valid + " if (ready_o) valid_o <= valid_i; if (" + load +
                         ") y <= a * b; end"),
        handshaking_wrapper());
  };
  EXPECT_EQ(stage("if (!rst_n) valid_o <= 0; else", "ready_o && valid_i"), "");
  EXPECT_THAT(stage("", "ready_o"), HasSubstr("its reset reaches none"));
  EXPECT_THAT(stage("if (rst_n)", "ready_o"), HasSubstr("the register valid_o"));
  EXPECT_THAT(stage("if (!rst_n) valid_o <= 0; else", "ready_i && valid_i"),
              AllOf(HasSubstr("the register y"), HasSubstr("valid_i=0x1 ready_i=0x0")));
}

TEST_F(Undefined, FindsAnXThatComesLate) {
  EXPECT_THAT(
      fault_in(
          clocked_unit("reg [8:0] n; reg never; always @(posedge clk) begin\n"
                       "n <= rst_n ? n + 1 : 0; never <= !never; y <= n == 500 ? never : a; end"),
          clocked_wrapper(1)),
      HasSubstr("in clock cycle 501"));
}

TEST_F(Undefined, ARegistersTypeGivesItNoValue) {
  const auto with = [&](const std::string& declaration) {
    return fault_in(
        clocked_unit(declaration + " always @(posedge clk) begin k[0] <= k[0]; y <= k[0]; end"),
        clocked_wrapper(1));
  };
  for (const char* unset : {"bit [1:0] k;", "typedef int word; word k;", "byte k[2];"})
    EXPECT_THAT(with(unset), HasSubstr("k (unit.v:2) starts with")) << unset;
  for (const char* set : {"bit [1:0] j, k = 0;", "int k; initial k = 0;"})
    EXPECT_EQ(with(set), "") << set;
}

TEST_F(Undefined, ARaceIsAFault) {
  const auto with = [&](const std::string& body) {
    return fault_in(clocked_unit("logic [7:0] p;" + body) +
                        "module stage(input clk, input [7:0] d, output reg [7:0] q);\n"
                        "always @(posedge clk) q = d; endmodule\n",
                    clocked_wrapper(2));
  };
  EXPECT_THAT(with("always @(posedge clk) p = a; always @(posedge clk) y <= p + 1;"),
              HasSubstr("race: p (unit.v:2)"));
  EXPECT_THAT(with("stage first(clk, {a, b}, p), second(clk, p, y);"),
              HasSubstr("race: q (unit.v:4)"));
  for (const char* hidden :
       {"task load; p = a; endtask always @(posedge clk) load; always @(posedge clk) y <= p;",
        "assign p[0] = a[0], y = p[2]; for (genvar k = 0; k < 2; k++) always @(posedge clk) p[k+1] "
        "= p[k];"})
    EXPECT_THAT(with(hidden), HasSubstr("race: p")) << hidden;
  EXPECT_EQ(with("assign y = p[7]; always @(posedge clk) begin p[7] = p[0]; p[0] = a[0]; end"), "");
  EXPECT_EQ(with("always @(posedge clk) begin y = p; p = a; end"), "");
  EXPECT_EQ(with("always @(posedge clk) p <= a; stage last(clk, p, y);"), "");
}

TEST_F(Undefined, AModuleMustNotDriveItsInput) {
  EXPECT_THAT(refusal([&] {
                fault_in(combinational_unit("assign y = a; sink u(y);") +
                             "module sink(i); input [7:0] i; assign i = 0; endmodule\n",
                         combinational_wrapper());
              }),
              HasSubstr("is an input, but its own module drives it"));
}

}  // namespace
}  // namespace axfp::test
