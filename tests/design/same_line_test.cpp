// A line must mean the same to the command, a plan, a sweep and a vector file.
#include <boost/json.hpp>
#include <set>

#include "analysis/sweep/grid.hpp"
#include "design/dut.hpp"
#include "design/shipped_cores.hpp"
#include "design/user_core.hpp"
#include "import/loader/core_settings.hpp"
#include "tests/helpers.hpp"
#include "verification/regress/plan.hpp"
#include "verification/vector_source.hpp"

namespace axfp::test {
namespace {

/// Builds nothing, and keeps all the options that reach it, so that a design's text shows them.
CodeLoader recording_loader() {
  return {.core =
              [](const Options& options) {
                UserCore core = *find_shipped_core("bf16_38000");
                core.words = read_core_settings(options).words;
                return std::make_shared<const UserCore>(std::move(core));
              },
          .dut =
              [](const Options& options, const Request& /*request*/) {
                return std::make_shared<const Dut>(Dut{.settings = read_dut_settings(options)});
              }};
}

Options options_of(const std::string& line) { return {split_words(line), design_option_specs()}; }

template <class Read>
std::string unless_refused(Read read) {
  try {
    return read();
  } catch (const std::invalid_argument&) {
    return "refused";
  }
}

Request as_command(const std::string& line) {
  const Options options = options_of(line);
  return DesignReader{{}, recording_loader()}.read(parse_unit(options.positionals().at(0)),
                                                   options);
}

Words as_plan(const std::string& line) {
  Words designs;
  for (const Job& job :
       parse_plan("axfp-plan 2\nverify " + line, "p.plan", recording_loader()).jobs)
    designs.push_back(describe(job.design, job.modes));
  return designs;
}

std::string table() { return source_path("luts/tables/mbm_6.bin"); }

Words lines_without_code() {
  return {"mul --format e4m3fn --out-format fp16 --core mbm --mant 2 --swap-operands",
          "mul --round away --denorm allow --overflow saturate --tininess before --lanes 2",
          "mul --format e2m1fn --fixed-mode --stages 2",
          "mul --fp-control 0x42 --more-rounding --live-modes",
          "mul --format bf16 --core bf16_11000 --mant 7",
          "mul --format bf16 --swap-operands --mant 6 --lut " + join_words({table()}),
          "cosh --algo cr --format fp16",
          "convert --out-format e5m2 --round stochastic --random-bits 3",
          "dot --format bf16 --like hopper --terms 3 --align 9 --align-floor -20 --keep 12",
          // These are refused.
          "mul --format bf16 --core bf16_11000 --mant 5",
          "mul --mant 5 --lut " + join_words({table()}), "mul --core exact --signed",
          "mul --define X", "mul --core-bits 8", "mul --ignore nan", "mul --reset-clocks 2",
          "mul --nan any", "mul --random-bits 3", "mul --terms 2",
          "cosh --algo cr --swap-operands"};
}

Words lines_with_code() {
  return {
      "mul --core-rtl m.v --lut m.npy",
      "mul --core-c m.c --mant 5",
      "mul --core-rtl m.v --core-c m.c --core-function f --core-bits 8 --signed --swap-operands",
      "mul --core-rtl m.v --core-top m --core-ports x,y,p --mant 7",
      "mul --core-rtl m.v --source s.v --source t.v --include i --define A=1,2 --top m",
      "mul --core-rtl m.v --param N=8 --param K=2 --tie \"en=1'b1\" --ports a=x,b=y --latency 2",
      "mul --dut d.v --ignore nan,zero --nan any --tie \"op=2'd1\" --param 'NAME=\"x\"' --top d",
      "mul --core-c m.c --define X"};
}

/// The one design that a sweep of the line has, as a command would name it.
std::string as_sweep(const std::string& line) {
  const Options options = options_of(line);
  const Grid grid =
      expand_grid(parse_unit(options.positionals().at(0)), options, recording_loader());
  EXPECT_EQ(grid.points.size(), 1U);
  return describe(grid.points.at(0).design, {grid.points.at(0).mode});
}

std::string in_its_default_mode(const std::string& line) {
  return unless_refused([&] {
    const auto [design, modes] = as_command(line);
    return describe(design, {modes.base});
  });
}

using SameLine = Cli;

TEST_F(SameLine, TheLinesHaveEveryOption) {
  for (const OptionSpec& spec :
       join({unit_option_specs(), rounding_option_specs(), user_core_specs()})) {
    EXPECT_TRUE(
        std::ranges::any_of(lines_without_code() + lines_with_code(),
                            [&](const auto& line) { return options_of(line).has(spec.name); }))
        << spec.name;
  }
}

TEST_F(SameLine, InAPlan) {
  for (const std::string& line : lines_without_code() + lines_with_code() +
                                     Words{"mul --dut d.v --core-rtl m.v --define X --param K=1"}) {
    const std::string wanted = unless_refused([&] {
      const auto [design, modes] = as_command(line);
      return describe(design, modes);
    });
    EXPECT_EQ(unless_refused([&] { return fmt::format("{}", fmt::join(as_plan(line), "\n")); }),
              wanted)
        << line;
  }
}

TEST_F(SameLine, InASweep) {
  for (std::string line : lines_without_code() + lines_with_code()) {
    // A sweep has other defaults for these two.
    const Options options = options_of(line);
    if (!options.has("stages") && !options.has("dut")) line += " --stages 1";
    if (!options.has("fixed-mode") && !options.has("live-modes")) line += " --live-modes";
    EXPECT_EQ(unless_refused([&] { return as_sweep(line); }), in_its_default_mode(line)) << line;
  }
}

TEST_F(SameLine, InAVectorFile) {
  for (const std::string& line : lines_without_code()) {
    const std::string found = unless_refused([&] {
      const Options options = options_of(line);
      const std::string operands = options.has("like")   ? "0 0 0 0 0 0 0"
                                   : options.has("algo") ? "0"
                                                         : "0 0";
      write("v.txt", fmt::format("axfp-vectors 2\n@ {}\n{}\n", line, operands));
      Block block;
      VectorSource{{folder / "v.txt"}, VectorSource::Need::operands, context()}.next(block);
      return describe(*block.design, {block.operations[0].mode});
    });
    EXPECT_EQ(found, in_its_default_mode(line)) << line;
  }
}

TEST_F(SameLine, QuotesNestAsInAShell) {
  EXPECT_EQ(split_words(R"(--tie "a=1'b0" --param 'S="x y"' it\'s "#" # it's)"),
            (Words{"--tie", "a=1'b0", "--param", "S=\"x y\"", "it's", "#"}));
  const Words words{"a b", "1'b0", "\"", "\\", "#", "x\ny"};
  EXPECT_EQ(split_words(join_words(words)), words);
}

TEST_F(SameLine, EachKindOfCoreInAListGetsItsOwnOptions) {
  const std::string start = "mul --format bf16 ";
  EXPECT_EQ(
      as_plan(start + "--core mbm,bf16_11000 --mant 3,4 --core-rtl a.v,b.v --lut a.npy,b.npy "
                      "--signed --param K=1"),
      (Words{start + "--core mbm --mant 3", start + "--core mbm --mant 4",
             start + "--core bf16_11000", start + "--core-rtl a.v --signed --param K=1 --lut a.npy",
             start + "--core-rtl b.v --signed --param K=1 --lut b.npy"}));
  EXPECT_THROW(as_plan(start + "--core-rtl a.v --lut a.npy,b.npy"), std::invalid_argument);
}

TEST_F(SameLine, ACoreBesideADutGetsTheMacrosToo) {
  write("macros.v", "`define B\n");
  write("part.v", "module part(output z); endmodule\n");
  const std::string macros = folder / "macros.v";
  const Design design =
      as_command("mul --dut d.v --core-rtl m.v --define A --include i --param K=1 " +
                 join_words({"--source", macros, "--source", folder / "part.v"}))
          .design;
  EXPECT_EQ(design.user_core->words,
            (Words{"--core-rtl", "m.v", "--source", macros, "--include", "i", "--define", "A"}));
  EXPECT_EQ(describe(as_command(join_words(design_words(design, all_modes))).design),
            describe(design));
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
