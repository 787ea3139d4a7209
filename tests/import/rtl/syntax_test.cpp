// What slang finds in a design, the edits that each tool gets, and the cache that stands for slang.
#include <cstdlib>

#include "import/rtl/declarations.hpp"
#include "import/rtl/tool_input.hpp"
#include "import/rtl/undefined_bits.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "tests/import/rtl/rtl_folder.hpp"

namespace axfp::test {
namespace {

class Syntax : public RtlFolder {
 protected:
  ~Syntax() override {
    if (chosen_) {
      ::setenv("AXFP_PYSLANG", chosen_->c_str(), 1);
    } else {
      ::unsetenv("AXFP_PYSLANG");
    }
  }

  static void remove_slang() { ::setenv("AXFP_PYSLANG", "/nowhere", 1); }

  std::string fault_of(const std::string& body) const {
    return find_undefined_bits(snapshot_of(clocked_unit(body)), clocked_wrapper(2), context).fault;
  }

 private:
  std::optional<std::string> chosen_ = environment_variable("AXFP_PYSLANG");
};

TEST_F(Syntax, TheBuiltInRtlHasTheSameSnapshotWithAndWithoutSlang) {
  const RtlSnapshot read = take_snapshot(embedded_rtl(), "read", context);
  remove_slang();
  const RtlSnapshot own = snapshot_of_axfp_rtl(embedded_rtl(), "own");
  ASSERT_EQ(own.hash(), read.hash());
  for (std::size_t k = 0; k < own.files().size(); ++k) {
    const RtlFile& file = own.files()[k];
    EXPECT_EQ(file.defines, read.files()[k].defines) << file.name;
    for (const std::string& name : read.files()[k].uses)
      EXPECT_EQ(file.uses.contains(name), name.starts_with("axfp_")) << file.name << ' ' << name;
  }
  for (const auto& [reading, facts] : read.syntax().readings)
    EXPECT_EQ(facts.differs, reading.tool == Reading::Tool::verilator);
}

TEST_F(Syntax, ACacheServesTheSameTextsAnywhereAndNoOthers) {
  for (const std::string home : {"here/", "there/"}) {
    write(home + "all.f", "+incdir+inc top.v");
    write(home + "top.v", "`include \"w.vh\"\nmodule top(output [`W:0] y); part p(y); endmodule");
    write(home + "inc/w.vh", "`define W 1");
    write(home + "cells.v", "module part(output [1:0] y); initial $display; endmodule");
  }
  const std::string hash = snapshot("here/all.f").hash();
  remove_slang();
  write("there/stranger.v", "module stranger; endmodule");
  EXPECT_EQ(snapshot("there/all.f").hash(), hash);
  // Each of these is found before the file that was read.
  write("there/w.vh", "`define W 2");
  EXPECT_THROW(snapshot("there/all.f"), ToolError);
  write("here/part.v", "module part(output [1:0] y); endmodule");
  EXPECT_THROW(snapshot("here/all.f"), ToolError);
}

TEST_F(Syntax, ADamagedCacheEntryIsRebuilt) {
  const std::string hash = snapshot_of(combinational_unit("initial $display;")).hash();
  for (const fs::directory_entry& entry : fs::directory_iterator{cache / "slang"})
    fs::resize_file(entry, entry.file_size() - 2);
  EXPECT_EQ(snapshot("unit.v").hash(), hash);
}

TEST_F(Syntax, EditsReachIntoEachCallOfAMacro) {
  EXPECT_EQ(fault_of(R"(`define REGISTER(q, sign, d) always @(posedge clk) \
  if (!rst_n) q <= 8'h0F; else begin q sign d; $fflush; end
`define NET(kind, name) kind name;
`NET(supply1, high) `NET(tri0, low)
logic [7:0] first;
`REGISTER(first, <=, {a, b} & {8{high && !low}})
`REGISTER(y, =, first))"),
            "");
}

TEST_F(Syntax, ARaceInAMacroIsFound) {
  const std::string macro =
      "`define STAGE(q, sign, d) logic [7:0] q; always @(posedge clk) q sign d;\n";
  const std::string last = "\nalways @(posedge clk) y <= first;";
  EXPECT_EQ(fault_of(macro + "`STAGE(first, <=, {a, b})" + last), "");
  EXPECT_NE(fault_of(macro + "`STAGE(first, =, {a, b})" + last), "");
}

TEST_F(Syntax, EachInclusionOfAHeaderGetsItsOwnEdits) {
  write("net.vh", "\n`NET\n");
  const std::string nets = R"(`define NET supply1 high;
`include "net.vh"
`define NET supply0 low;
`include "net.vh"
`define NET wire loose;
`include "net.vh"
always @(posedge clk) y <= )";
  EXPECT_EQ(fault_of(nets + "high && !low ? {a, b} : 'x;"), "");
  EXPECT_THAT(fault_of(nets + "loose;"), testing::HasSubstr("undriven bit of loose"));
}

TEST_F(Syntax, AnIncludeIsFoundBesideTheFileThatHasIt) {
  write("one/a.vh", "`include <local.vh>");
  write("one/local.vh", "`define A 1");
  write("two/b.vh", "`include \"local.vh\"");
  write("two/local.vh", "`define B 2");
  write("unit.v",
        "`include \"a.vh\"\n`include \"b.vh\"\nmodule unit(output [`A+`B:1] y); endmodule");
  write("all.f", "+incdir+one+two unit.v");
  EXPECT_EQ(elaborated(snapshot("all.f")).ports.at(0).width, 3);
}

TEST_F(Syntax, ASkippedRegionHidesItsMacrosFromSynthesis) {
  write("width.vh", "`define W 5");
  EXPECT_EQ(elaborated(snapshot_of(R"(// altera translate_off
`define W 3
// altera translate_on
`ifndef W
`include "width.vh"
`endif
module unit(output [`W:1] y); endmodule)"))
                .ports.at(0)
                .width,
            5);
}

}  // namespace
}  // namespace axfp::test
