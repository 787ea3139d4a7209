#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class UserCores : public Cli {
 protected:
  UserCores() {
    for (const char* name : {"notch8.v", "notch8.c"})
      fs::copy(source_path("examples/core") / name, folder / name);
    // Old-style ports, a name that SystemVerilog keeps, an unused cell, and a module named like
    // ours.
    write("lop.v",
          "module unused_cell(A, B, Y); input A, B; output Y; assign Y = A & B; endmodule\n"
          "module axfp_round(x, y); input [3:0] x; output [3:0] y; assign y = x | 1; endmodule\n"
          "module lopsided(A, B, O); input [3:0] A, B; output [7:0] O; wire [3:0] logic;\n"
          "  axfp_round r(A, logic); assign O = logic * B; endmodule\n");
  }

  void expect_refusal(const std::string& command, const std::string& cause) const {
    const Finished run = sh(command);
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr(cause)) << command;
  }

  const std::string verify = "axfp verify mul --format e4m3 --core-rtl lop.v ";
};

TEST_F(UserCores, AVerilogCoreWithNoCModelPassesAndIsListedAsUnchecked) {
  const Reported run = with_report(verify + "--engines model,rtl,cpu,netlist --exhaustive");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_EQ(run.at("/unchecked/0/kind"), "core");
  EXPECT_THAT(run.err, HasSubstr("lopsided, 4 x 4, with operands (A, B) and product O"));
  const std::string eval = "axfp eval mul 1 1.125 --core-rtl lop.v";
  EXPECT_EQ(with_report(eval).at("/result"), "3FA20000");                       // 1.125 x 1.125
  EXPECT_EQ(with_report(eval + " --swap-operands").at("/result"), "3F900000");  // 1.125
  EXPECT_EQ(
      sh("axfp verify cosh --format bf16 --core-rtl lop.v --swap-operands --random 50000").status,
      0);
}

TEST_F(UserCores, CParametersBindByName) {
  write("c.c",
        "static int t; int odd(int v, int w) { return v | w; }\nlong f(long B, long A) { t = "
        "odd(A, 1); return t * B; }");
  const Finished run = sh(verify + "--core-c c.c --exhaustive");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.err, AllOf(HasSubstr("operands (A, B) by name"), HasSubstr("agree on all 256")));
}

TEST_F(UserCores, SwappedOperandsAreDiagnosedAndAnOptionMendsThem) {
  write("c.c", "long f(long p, long q) { return (q | 1) * p; }");
  const Finished run = sh(verify + "--core-c c.c");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("agree only transposed"));
  EXPECT_EQ(sh(verify + "--core-c c.c --swap-operands --exhaustive").status, 0);
  EXPECT_THAT(sh("axfp lut make --core-c notch8.c --core-bits 8 --kind tfapprox --out t.bin && "
                 "axfp lut info --core-rtl notch8.v --lut t.bin")
                  .err,
              HasSubstr("agree only transposed"));
}

TEST_F(UserCores, OneDifferentEntryIsFound) {
  write("c.c", "long f(long A, long B) { return (A | 1) * B + (A == 13 && B == 9 ? 32 : 0); }");
  const Reported run = with_report(verify + "--core-c c.c");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("1 of 256 pairs differ"));
  EXPECT_EQ(run.at("/first_mismatch/stage"), "core");
  for (const char* command : {"verify mul 1 1 --format e4m3", "lut info", "lut make --out t.hex",
                              "export mul --out o", "sweep mul --no-verify --out o"}) {
    EXPECT_EQ(sh(std::string{"axfp "} + command + " --core-rtl lop.v --core-c c.c").status, 1)
        << command;
  }
  EXPECT_FALSE(fs::exists(folder / "t.hex"));
}

TEST_F(UserCores, FaultsAreNamed) {
  const std::string ports = "module m(input [3:0] a, b, output [7:0] o";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {ports + "); assign o = a * ; endmodule", "x.v:1"},
           {ports + "); reg [7:0] r; always @* if (a != 0) r = a * b; assign o = r; endmodule",
            "holds a latch"},
           {ports + "); assign o = o + a * b; endmodule", "loop"},
           {ports + ", z); assign {z, o} = a * b; endmodule", "--ports result=PORT"},
           {ports + "); assign o = a; endmodule module n(input [3:0] a, b, output [7:0] o); assign "
                    "o = b; endmodule",
            "--top"},
           {"module m(input [32:0] a, b, output [63:0] o); assign o = a * b; endmodule",
            "2 to 32 bits"}}) {
    write("x.v", text);
    expect_refusal("axfp lut info --core-rtl x.v", cause);
  }
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"int f(int a, int b) { return a * c; }", "does not compile"},
           {"int f(int a, int b) { return a == 2 ? *(volatile int*)0 : b; }", "stopped at (2, 0)"},
           {"int f(int a, int b) { for (volatile int k = a; k == 3;) {} return b; }", "hangs"},
           {"int f(int a, int b) { static int n; return ++n % 7; }", "earlier calls"},
           {"int add(int a, int b) { return a + b; } int f(int a, int b, int k) { return add(a, "
            "k); }",
            "--core-function"},
           {"int f(int a, int b) { return 1000; }", "more than 8 bits"},
           {"int f(int a, int b) { return a; } int g(int a, int b) { return b; }",
            "--core-function"}}) {
    write("x.c", text);
    expect_refusal("axfp lut info --core-c x.c --core-bits 4", cause);
  }
  expect_refusal("axfp lut info --core-c notch8.c", "--core-bits");
  expect_refusal("echo '@ mul --core-c notch8.c' | axfp eval --vectors -", "no code");
  expect_refusal(
      "printf '@ mul\\n0 0 0\\n' | axfp verify mul --core-c notch8.c --core-bits 8 "
      "--engine model --vectors -",
      "your core was not checked");
  write("x.c", "short f(signed char a, signed char b) { return a * b; }");
  EXPECT_THAT(sh("axfp lut info --core-c x.c").err, HasSubstr("looks signed"));
}

TEST_F(UserCores, SweepAFolderAndRunInPlans) {
  EXPECT_THAT(
      sh("axfp sweep mul --format e4m3 --core-rtl . --core mbm --no-verify --no-area --out o").out,
      AllOf(HasSubstr("lop.v"), HasSubstr("notch8.v"), HasSubstr("mbm")));
  write("plans/p.plan",
        "verify mul --format e4m3 --core-rtl ../lop.v --exhaustive --engines netlist");
  EXPECT_EQ(sh("axfp regress plans/p.plan").status, 0);
}

// (x | 1) y is too large by y where x is even.
TEST_F(UserCores, InfoGivesTheUsualFigures) {
  const Reported info = with_report("axfp lut info --core-rtl lop.v");
  EXPECT_EQ(info.at("/pairs"), 256);
  EXPECT_EQ(info.number("/mae"), 3.75);
  EXPECT_EQ(info.number("/wce"), 15);
  EXPECT_EQ(info.number("/mse"), 38.75);
  EXPECT_EQ(info.number("/ep"), 15.0 / 32);
  EXPECT_NEAR(info.number("/mre"), 0.08643, 5e-6);
  EXPECT_EQ(info.number("/wcre"), 0.5);
  EXPECT_EQ(info.number("/used/mae"), 5.75);
}

TEST_F(UserCores, TablesNeverLoseBitsSilently) {
  expect_refusal("axfp lut make --core-rtl lop.v --out t_3.bin", "--round nearest");
  EXPECT_FALSE(fs::exists(folder / "t_3.bin"));
  const auto digest = [&](const std::string& options) {
    return sh("axfp digest mul --format e8m3 --space significands --engine model " + options)
        .out.substr(0, 16);
  };
  for (const std::string name : {"t.hex", "t.npy"}) {
    EXPECT_EQ(sh("axfp lut make --core-rtl lop.v --out " + name).status, 0);
    EXPECT_EQ(digest("--out-format fp32 --lut " + name),
              digest("--out-format fp32 --core-rtl lop.v"));
  }
  // The table's results are exact where the unit's were not, so only the bits are compared.
  sh("for a in 0 1 2 3 4 5 6 7; do for b in 0 1 2 3 4 5 6 7; do printf '%X %X\\n' $((56 + a)) "
     "$((56 + b)); done; done >v");
  for (const std::string round : {"nearest", "zero"}) {
    EXPECT_THAT(sh("axfp lut convert t.npy --out t_3.bin --round " + round).err,
                HasSubstr("were rounded"));
    const std::string eval = "axfp eval mul --format e4m3 --vectors v --round " + round;
    EXPECT_EQ(sh(eval + " --lut t_3.bin | cut -c-8").out,
              sh(eval + " --core-rtl lop.v | cut -c-8").out);
  }
  expect_refusal("axfp lut convert t.npy --kind approxtrain --round zero --out t.npy",
                 "would overwrite");
  write("x.c", "int f(int a, int b) { return a * b / 2; }");
  expect_refusal("axfp lut make --core-c x.c --core-bits 4 --round zero --out t_3.bin", "--clamp");
}

}  // namespace
}  // namespace axfp::test
