// The lists of a plan or a sweep, and the folders of cores that they may name.
#include "request/lists.hpp"

#include <boost/json.hpp>

#include "request/list_files.hpp"
#include "request/parser.hpp"
#include "support/line_words.hpp"
#include "tests/helpers.hpp"
#include "verification/regress/plan.hpp"

namespace axfp::test {
namespace {

class Lists : public Cli {
 protected:
  /// The requests that a plan's line in the test's folder expands into.
  std::vector<DesignRequest> expanded(const std::string& line) const {
    Words notes;
    const PlanRequest plan = parse_plan("verify " + line, folder / "p.plan");
    return expand_lists(
        with_files_listed(plan.lines.at(0).designs, folder.path(), notes, context()));
  }

  /// The requests of command lines that share their start.
  static std::vector<DesignRequest> requests(const std::string& start, const Words& ends) {
    std::vector<DesignRequest> all;
    for (const std::string& end : ends)
      all.push_back(parse_design(split_words(start) + split_words(end)));
    return all;
  }
};

TEST_F(Lists, AreNestedInTheOrderOfTheirOptions) {
  EXPECT_EQ(expanded("dot --stages 1..2,1 --align none,9 --format bf16"),
            requests("dot --format bf16", {"--align none --stages 1", "--align none --stages 2",
                                           "--align 9 --stages 1", "--align 9 --stages 2"}));
  EXPECT_EQ(expanded("mul --dut d.v --param N=1..2 --tie 'k={a,b}'"),
            requests("mul --dut d.v --tie 'k={a,b}'", {"--param N=1", "--param N=2"}));
}

TEST_F(Lists, GiveAnOptionOnlyToTheCombinationsThatTakeIt) {
  EXPECT_EQ(expanded("convert --round up,stochastic --random-bits 2..3"),
            requests("convert --round",
                     {"up", "stochastic --random-bits 2", "stochastic --random-bits 3"}));
  EXPECT_EQ(expanded("cosh --algo cr,poly --core drum,mbm --swap-operands"),
            requests("cosh --algo", {"poly --core drum --swap-operands",
                                     "poly --core mbm --swap-operands", "cr"}));
  EXPECT_EQ(expanded("mul --core mbm,bf16_11000 --mant 3,4 --core-rtl a.v,b.v --lut a.npy,b.npy "
                     "--signed --param K=1"),
            requests("mul", {"--core mbm --mant 3", "--core mbm --mant 4", "--core bf16_11000",
                             "--core-rtl a.v --signed --param K=1 --lut a.npy",
                             "--core-rtl b.v --signed --param K=1 --lut b.npy"}));
}

TEST_F(Lists, RefuseAValueThatIsWrongByItself) {
  for (const char* line :
       {"mul --core-rtl a.v --lut a.npy,b.npy", "mul --core exact,", "mul --core mbm,mbn",
        "mul --mant 7..3", "mul --stages 8..9", "mul --lanes 2,3", "cosh --round up,away",
        "mul --core 'fp7_*'", "mul --dut d.v --param A=1..400 --param B=1..400"}) {
    EXPECT_THROW(expanded(line), std::invalid_argument) << line;
  }
  EXPECT_THROW(parse_design({"mul", "--core", "drum,mbm"}), std::invalid_argument);
}

TEST_F(Lists, KeepTheCommaInTheNameOfAFileThatExists) {
  EXPECT_EQ(expanded("mul --lut a,b"), requests("mul --lut", {"a", "b"}));
  write("a,b", "");
  EXPECT_EQ(expanded("mul --lut a,b"), requests("mul --lut", {"a,b"}));
}

TEST_F(Lists, GiveTheirOneMantToATableOnlyIfItNeedsIt) {
  ASSERT_EQ(sh("cp $TABLES/mbm_6.bin . && axfp lut make --core mbm --mant 3 --out t.bin --kind "
               "approxtrain-32bit")
                .status,
            0);
  std::vector<int> mants;
  const PlanRequest plan =
      parse_plan("verify mul --core drum --mant 3 --lut mbm_6.bin,t.bin", folder / "p.plan");
  for (const Job& job : load_plan(plan, context()).jobs) mants.push_back(job.design.core.mant());
  EXPECT_EQ(mants, (std::vector{3, 6, 3}));
}

TEST_F(Lists, ACoreBesideADutGetsTheMacrosToo) {
  write("macros.v", "`define B\n");
  write("part.v", "module part(output z); endmodule\n");
  const std::string shared = "mul --core-rtl m.v --define A --include i --source macros.v ";
  EXPECT_EQ(without_dut(expanded(shared + "--dut d.v --param K=1 --source part.v").at(0),
                        folder.path(), context()),
            parse_design(split_words(shared)));
}

using StoredPlan = Cli;

TEST_F(StoredPlan, KeepsTheMeaningOfRetiredOptionsThatTheCommandRefuses) {
  write("m.v",
        "module other(input [2:0] x, y, output [5:0] p); assign p = 0; endmodule\n"
        "module m(input [2:0] x, y, output [5:0] p); assign p = (x | 1) * y; endmodule\n");
  write("d.v", "module d(input [7:0] a, b, output [7:0] z); assign z = a ^ b; endmodule\n");
  const auto core_of = [&](const std::string& options) {
    const std::string job = "verify mul --format e5m2 --core-rtl m.v " + options;
    return load_plan(parse_plan(job, folder / "p.plan"), context()).jobs.at(0).design.core;
  };
  const std::string retired = "--core-top m --core-ports y,x,p";
  const Core wanted = core_of("--top m --ports a=y,b=x,result=p");
  EXPECT_FALSE(wanted == core_of("--top m"));
  EXPECT_TRUE(core_of(retired) == wanted);
  // Beside a DUT, --top and --ports are the DUT's, so the retired names can't become those.
  EXPECT_TRUE(core_of(retired + " --dut d.v --top d") == wanted);
  EXPECT_EQ(sh("axfp digest mul --format e5m2 --core-rtl m.v " + retired).status, 2);
}

class FolderOfCores : public Cli {
 protected:
  void write_core(const std::string& path, const std::string& name, const std::string& body) const {
    write("cores/" + path,
          fmt::format("module {}(input [2:0] a, b, output [5:0] p);\n{}\nendmodule\n", name, body));
  }

  /// The `max_rel` of each row, by its core.
  std::map<std::string, double> errors(const std::string& options) const {
    const Finished run =
        sh("axfp sweep mul --format e5m2 --out-format fp32 --no-area --no-verify --out out " +
           options);
    EXPECT_EQ(run.status, 0) << run.err;
    std::map<std::string, double> found;
    const boost::json::value report = boost::json::parse(read("out/sweep.json"));
    for (const auto& row : report.at("rows").as_array())
      found[fs::path{row.at("core").as_string().c_str()}.stem()] =
          row.at("max_rel").to_number<double>();
    return found;
  }

  const std::string by_macro =
      "`ifdef ODD\nassign p = a * b | 1;\n`else\nassign p = a * b;\n`endif";
};

TEST_F(FolderOfCores, HasEverySourceThatTheCommandReads) {
  write_core("one.v", "one", "part u(a, b, p);");
  write_core("two.sv", "two", by_macro);
  write_core("more/three.v", "three", "assign p = a * b;");
  write_core("parts/part.sv", "part", "assign p = a * b;");
  write("cores/settings.sv", "`define ODD\n");
  write("cores/bench.v", "module bench; one u(); endmodule\n");
  using testing::Pair;
  EXPECT_THAT(errors("--core-rtl cores/"),
              testing::ElementsAre(Pair("one", 0), Pair("three", 0), Pair("two", 1.0 / 16)));
}

TEST_F(FolderOfCores, IsOneDesignIfItHasOneTopModule) {
  write_core("top.v", "top", "part u(a, b, p);");
  write_core("parts/part.sv", "part", by_macro);
  write("cores/settings.sv", "`define ODD\n");
  EXPECT_THAT(errors("--core-rtl cores/"), testing::ElementsAre(testing::Pair("cores", 1.0 / 16)));
}

TEST_F(FolderOfCores, HasCAndCxx) {
  write("cores/one.c", "int f(int a, int b) { return a * b; }\n");
  write("cores/two.cpp", "int f(int a, int b) { return a * b | 1; }\n");
  using testing::Pair;
  EXPECT_THAT(errors("--core-c cores --mant 2"),
              testing::ElementsAre(Pair("one", 0), Pair("two", 1.0 / 16)));
}

TEST_F(FolderOfCores, ASweepsCoreKeepsItsMacrosBesideADut) {
  write_core("m.v", "m", "parameter K = 0;\n" + by_macro);
  write("d.v",
        "module d #(K = 0, L = 0) (input [7:0] x, y, output [31:0] z);\n"
        "assign z = {x + y - 8'h3C, 24'b0} >> 3; endmodule");
  const std::string options = "--core-rtl cores/m.v --define ODD --dut d.v --param ";
  EXPECT_EQ(errors(options + "L=1").at("m"), 1.0 / 16);
  EXPECT_EQ(sh("axfp sweep mul --format e5m2 --out-format fp32 --no-area --no-verify --out out " +
               options + "K=1")
                .status,
            2);
}

TEST_F(FolderOfCores, APlanFailsIfACoresTableIsNotItsVerilog) {
  write_core("m.v", "m", by_macro);
  ASSERT_EQ(sh("axfp lut make --core-rtl cores/m.v --out t.npy").status, 0);
  const std::string job =
      "verify mul --format e5m2 --core-rtl cores/m.v --lut t.npy --exhaustive --engines model";
  write("p.plan", job);
  EXPECT_EQ(sh("axfp regress p.plan --against cpu").status, 0);
  write("p.plan", job + " --define ODD");
  EXPECT_EQ(sh("axfp regress p.plan --against cpu").status, 1);
}

}  // namespace
}  // namespace axfp::test
