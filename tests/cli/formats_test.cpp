#include <boost/json.hpp>

#include "axfp/convert.hpp"
#include "axfp/dot.hpp"
#include "axfp/lanes.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using Formats = Cli;

TEST_F(Formats, EveryOperandPairPassesInVerilator) {
  for (const std::string format :
       {"e2m1fn", "e2m3fn", "e3m2fn", "e4m3fnuz", "e5m2fnuz", "e4m3b11fnuz"}) {
    const Reported run = with_report("axfp verify mul --round all --exhaustive --format " + format);
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    EXPECT_EQ(run.at("/covered/0/whole"), true);
    EXPECT_EQ(run.at("/covered/0/modes"), 12);
  }
}

TEST_F(Formats, FnAndFnuzFormatsKeepTheirSubnormalsByDefault) {
  for (const auto& [words, result] : {std::pair{"mul 0.5 1 --format e2m1fn", "1"},
                                      {"mul 0.5 1 --format e2m1fn --round up --fixed-mode", "1"},
                                      {"mul 0.5 1 --format e2m1fn --denorm ftz", "0"},
                                      {"mul 0.5 1 --format e2m1fn --fp-control 1", "0"},
                                      {"mul 0x01 1 --format e5m2fnuz", "01"},
                                      {"mul 0x01 1 --format e5m2", "00"},
                                      {"convert 0.5 --out-format e2m1fn", "1"},
                                      {"convert 0x01 --format e4m3fn --out-format fp16", "1800"},
                                      {"dot 0.5 1 0 --format e2m1fn", "3F000000"},
                                      {"cosh 0x01 --format e4m3fn --algo cr --round up", "39"}}) {
    ASSERT_EQ(sh(std::string{"axfp eval --json r.json "} + words).status, 0) << words;
    EXPECT_EQ(boost::json::parse(read("r.json")).at("result"), result) << words;
  }
}

TEST_F(Formats, TheModelKeepsFnAndFnuzSubnormalsByDefault) {
  const Multiplier fp4{e2m1fn};
  EXPECT_EQ(multiply(fp4, 1, 2).bits, 1U);
  EXPECT_EQ(multiply(fp4, 1, 2, {}).bits, 1U);
  EXPECT_EQ(multiply(fp4, 1, 2, {Rounding::nearest, Denormals::ftz}).bits, 0U);
  EXPECT_EQ(multiply(Multiplier{Format{2, 1}}, 1, 2).bits, 0U);
  EXPECT_EQ(convert(Converter{fp32, e2m1fn, {}, 4}, 0x3F000000, {}, 7).bits, 1U);
  const std::array<std::uint64_t, 1> half{1};
  EXPECT_EQ(dot(DotProduct{e2m1fn, fp4.core()}, half, half, 0).bits, 0x3E800000U);
  EXPECT_EQ(cosh(Cosh{e4m3fn}, 1).flags, flag::inexact);

  const auto least = lane_cast<e4m3fn>(std::uint16_t{0x0101});
  const auto ones = lane_cast<e4m3fn>(std::uint16_t{0x3838});
  EXPECT_EQ(lane_cast<std::uint16_t>(multiply(Multiplier{e4m3fn}, least, ones).bits), 0x0101);
  EXPECT_EQ(cosh(Cosh{e4m3fn}, least).flags[1], flag::inexact);
}

TEST_F(Formats, EachRowOfASweepHasItsOwnFormatsDefault) {
  ASSERT_EQ(sh("axfp sweep mul --format e4m3fn,e4m3 --no-area --no-verify --out out").status, 0);
  const auto rows = boost::json::parse(read("out/sweep.json")).at("rows").as_array();
  EXPECT_EQ(rows.at(0).at("denorm"), "allow");
  EXPECT_EQ(rows.at(1).at("denorm"), "ftz");
}

TEST_F(Formats, ADutWithNoFtzPortIsHeldToItsFormatsDefault) {
  write("widen.v", R"(module widen(input [3:0] a, output [5:0] z);
    assign z = {a[3], a[2:0] == 0 ? 5'd0 : a[2:0] == 1 ? 5'b01000 : {a[2:1] + 3'd2, a[0], 1'b0}};
  endmodule)");
  const std::string command =
      "axfp verify convert --format e2m1fn --out-format e3m2 --dut widen.v --exhaustive --engine "
      "netlist-cpu";
  EXPECT_EQ(sh(command).status, 0);
  EXPECT_EQ(sh(command + " --denorm ftz").status, 1);
}

TEST_F(Formats, AnIeeeStyleNameGetsANoticeOfTheOcpFormat) {
  const Finished run = sh("axfp eval mul 2 3 --format e2m1");
  EXPECT_THAT(run.out, HasSubstr("inf"));
  EXPECT_THAT(run.err, HasSubstr("FP4 is e2m1fn"));
  EXPECT_EQ(sh("axfp eval mul 2 3 --format float4_e2m1fn").err, "");
}

TEST_F(Formats, OptionsThatDoNotApplyAreRefusedByName) {
  for (const auto& [words, cause] :
       {std::pair{"eval cosh 1 --round away", "--round away does not apply to cosh"},
        {"verify cosh --round all", "--round all does not apply to cosh"},
        {"eval cosh 1 --overflow saturate", "--overflow does not apply to cosh"},
        {"eval cosh 1 --tininess before", "--tininess does not apply to cosh"},
        {"eval cosh 1 --format e4m3fnuz", "does not take e4m3fnuz"},
        {"eval mul 1 1 --round stochastic", "mul has no stochastic rounding"},
        {"eval mul nan 1 --format e2m1fn", "e2m1fn has no NaN"},
        {"eval mul 1 1 --overflow clamp", "default, saturate or infinity"},
        {"eval convert 1 --core mitchell", "convert takes no core"},
        {"eval convert 1 --random-bits 4", "needs --round stochastic"},
        {"eval convert 1 0 --round stochastic --random-bits 33", "1 to 32"},
        {"eval convert 1 256 --round stochastic", "from 0 to 255"},
        {"digest convert --round all", "one direction"},
        {"verify mul --round all --fixed-mode", "contradicts"}}) {
    const Finished run = sh(std::string{"axfp "} + words);
    EXPECT_EQ(run.status, 2) << words;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

TEST_F(Formats, AStochasticCaseHasItsRandomOperand) {
  const std::string line = "@ convert --out-format e2m1fn --round stochastic --random-bits 6\n";
  write("v.txt", line + "40200000 1F\n40200000 20\n");
  EXPECT_EQ(sh("axfp eval --vectors v.txt").out, line + "40200000 1F 4 01\n40200000 20 5 01\n");
  write("v.txt", line + "40200000 40\n");
  EXPECT_THAT(sh("axfp eval --vectors v.txt").err, HasSubstr("6 bits"));
}

TEST_F(Formats, AVectorFileIsToldWhichRuleItFollows) {
  const auto hint = [&](const std::string& cases) {
    write("v.txt", cases);
    const Finished run =
        sh("axfp verify mul --format fp16 --denorm allow --engines model,cpu --vectors v.txt "
           "--json r.json");
    EXPECT_EQ(run.status, 1);
    const auto options = boost::json::parse(read("r.json")).at("would_pass_with");
    return options.is_null() ? "none" : std::string{options.as_string()};
  };
  const std::string tiny_before = "0401 3BFE 0400 03\n";
  const std::string other_nan = "7E00 3C00 FFFF 00\n";
  EXPECT_EQ(hint(tiny_before), "--tininess before");
  EXPECT_EQ(hint(other_nan), "--nan any");
  EXPECT_EQ(hint(tiny_before + other_nan), "--tininess before --nan any");
  EXPECT_EQ(hint("7BFF 4000 7BFF 05\n"), "--overflow saturate");
  EXPECT_EQ(hint(tiny_before + "0401 3BFE 0400 01\n"), "none");
}

TEST_F(Formats, ADutIsToldWhichRuleItFollows) {
  write(
      "mine.sv",
      R"(module mine (input logic [7:0] a, input logic [2:0] rm, output logic [3:0] result, output logic [4:0] flags);
    axfp_convert #(.ExpBits(3), .FracBits(4), .OutExpBits(2), .OutFracBits(1), .OutFiniteOnly(1), .Stages(0), .MoreRounding(1), .TinyBefore(1))
        u_unit (.clk_i(1'b0), .rst_ni(1'b1), .valid_i(1'b1), .ready_i(1'b1), .a_i(a), .random_i(1'b0), .rm_i(rm), .ftz_i(1'b1),
                .tag_i(1'b0), .result_o(result), .flags_o(flags), .ready_o(), .valid_o(), .tag_o());
  endmodule)");
  fs::copy(source_path("rtl"), folder.path());
  const std::string command =
      "axfp verify convert --format e3m4 --out-format e2m1fn --round all --exhaustive --dut "
      "mine.sv --source axfp_pkg.sv --denorm ftz";
  const Reported run = with_report(command);
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_EQ(run.at("/would_pass_with"), "--tininess before");
  EXPECT_EQ(sh(command + " --tininess before").status, 0);
}

TEST_F(Formats, AFaultInRoundToOddIsFound) {
  plant_bug(folder / "mine", "axfp_round_up.sv", "!last_i && tail_i != '0", "tail_i != '0");
  const std::string command =
      "axfp verify convert --format e3m4 --out-format e2m1fn --exhaustive --rtl-dir mine --engine "
      "netlist-cpu ";
  EXPECT_EQ(sh(command + "--round away").status, 0);
  const Reported run = with_report(command + "--round all");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.text("/first_mismatch/design"), HasSubstr("--round odd"));
}

TEST_F(Formats, ConversionsHaveErrorFiguresAndSweeps) {
  ASSERT_EQ(sh("axfp sweep convert --format fp16 --out-format e4m3fn --round all,stochastic "
               "--no-area --no-verify --out out")
                .status,
            0);
  const auto rows = boost::json::parse(read("out/sweep.json")).at("rows").as_array();
  ASSERT_EQ(rows.size(), 7U);
  for (const auto& row : rows) {
    const bool is_nearest = row.at("round") == "nearest" || row.at("round") == "away";
    EXPECT_EQ(row.at("max_ulp").to_number<double>(), is_nearest ? 0.5 : 127.0 / 128)
        << row.at("round");
    EXPECT_EQ(row.at("misrounded").to_number<double>(), 0) << row.at("round");
  }
  EXPECT_NEAR(rows.back().at("bias").to_number<double>(), 0, 1e-12);
}

TEST_F(Formats, MutantsOfAConverterAreCaughtOrSettled) {
  for (const std::string direction : {"all", "stochastic --random-bits 2"}) {
    const Finished run =
        sh("axfp mutate convert --format e3m4 --out-format e2m1fn --mutants 20 --exhaustive --json "
           "r.json --round " +
           direction);
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(read("r.json"), AllOf(HasSubstr("\"caught\""), Not(HasSubstr("\"missed\""))));
  }
}

TEST_F(Cli, SaturationAppliesToOperandsGivenAsValues) {
  const std::string unit = "mul --format e4m3fn --overflow saturate ";
  EXPECT_EQ(sh("axfp eval " + unit + "-500 0.5 --json r.json").status, 0);
  EXPECT_THAT(read("r.json"), testing::ContainsRegex(R"("result": ?"F6")"));
  write("large.txt", "a,b\n500.5,0.5\n");
  write("largest.txt", "a,b\n448.0,0.5\n");
  const auto figures = [&](const std::string& file) {
    const std::string text = sh("axfp error " + unit + "--operands " + file).out;
    return text.substr(text.find("mred"));
  };
  EXPECT_EQ(figures("large.txt"), figures("largest.txt"));
}

}  // namespace
}  // namespace axfp::test
