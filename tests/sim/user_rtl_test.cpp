#include "sim/netlist/gpu_kernel.hpp"
#include "sim/verilator/toolchain.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class EditedRtl : public Cli {
 protected:
  Reported verify(const std::string& options) const {
    return with_report("axfp verify mul --format e5m2 --random 2000 --jobs 1 --rtl-dir mine " +
                       options);
  }

  void plant(const std::string& file, const std::string& from, const std::string& to) const {
    fs::remove_all(folder / "mine");
    plant_bug(folder / "mine", file, from, to);
  }

  static constexpr const char* netlist = "--engines model,netlist-cpu";
};

TEST_F(EditedRtl, ABackupCopyDoesNotHideTheEditedFile) {
  plant("axfp_round.sv", "endmodule", "// Edited.\nendmodule");
  fs::copy(source_path("rtl/axfp_round.sv"), folder / "mine/axfp_round.orig.sv");
  const Finished run = verify("");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("axfp_round is defined twice: at mine/axfp_round.orig.sv"));
}

TEST_F(EditedRtl, AnIncludeOrDataFileOutsideTheFolderCounts) {
  plant("axfp_round_decide.sv", "assign flushed = tiny && ftz_i;",
        "\n`include \"" + (folder / "flush.svh").string() +
            "\"\nlogic may[2]; initial $readmemb(\"../may.txt\", may); assign flushed = `FLUSH && "
            "may[1];");
  ASSERT_EQ(sh("mkdir mine/cells && { printf '\\xef\\xbb\\xbf'; cat mine/axfp_unpack.sv; } "
               ">mine/cells/unpack.sv && rm mine/axfp_unpack.sv")
                .status,
            0);
  const auto statuses = [&](const std::string& flush, const std::string& data) {
    write("flush.svh", "`define FLUSH " + flush);
    write("may.txt", data);
    return std::pair{verify("").status, verify(netlist).status};
  };
  EXPECT_EQ(statuses("(tiny && ftz_i)", "0 1"), std::pair(0, 0));
  EXPECT_EQ(statuses("(tiny && ftz_i)", "1 0"), std::pair(1, 1));
  EXPECT_EQ(statuses("1'b0", "0 1"), std::pair(1, 1));
}

TEST_F(EditedRtl, AnUndefinedOutputFails) {
  plant("axfp_round_pack.sv", "nan, 1'b0,", "nan, 1'bz,");
  const Finished run = verify("");
  EXPECT_EQ(run.status, 1);
  const auto names_the_bit =
      AllOf(HasSubstr("flags_o[3] depends on"), HasSubstr("mine/axfp_round_pack.sv:"));
  // Verilator 5.032 lets the Z spoil the rest of its struct, so the ports mismatch first.
  if (toolchain().verilator_version < "Verilator 5.032") {
    EXPECT_THAT(run.out + run.err, names_the_bit);
  } else {
    EXPECT_THAT(run.out + run.err, testing::AnyOf(names_the_bit, HasSubstr("tag_o       model")));
  }
  EXPECT_THAT(verify(netlist).err, names_the_bit);
}

TEST_F(EditedRtl, APortOfTheWrongWidthIsRefused) {
  ASSERT_EQ(sh("cp -r " + shell_line({source_path("rtl")}) +
               " mine && sed -i 's/\\[ *4:0\\] flags_o/[5:0] flags_o/' mine/axfp_mul.sv")
                .status,
            0);
  for (const char* engines : {"", netlist}) {
    const Finished run = verify(engines);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("wrong width: .flags_o("));
  }
}

TEST_F(EditedRtl, ANetlistNeedsEveryPathToHaveTheSameStages) {
  plant("axfp_mul.sv", "(core_q.direction)", "(decode_d.direction)");
  const Finished run = verify(netlist);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("its paths differ in length"));
}

TEST_F(EditedRtl, AnAssertionAtTimeZeroFails) {
  plant("axfp_mul.sv", "endmodule",
        "initial assert (FracBits >= 7) else $fatal(1, \"too narrow\");\nendmodule");
  const Reported run = verify("");
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.at("/first_mismatch/port"), "assertion");
  EXPECT_THAT(run.out, HasSubstr("axfp_mul.sv:"));
}

TEST_F(EditedRtl, AssertionsRunUnderCoverage) {
  plant("axfp_mul.sv", "endmodule",
        "`ifdef AXFP_ASSERTIONS\nalways @(posedge clk_i) assert (!(rst_ni && valid_o && "
        "flags_o[2]));\n`endif\nendmodule");
  EXPECT_EQ(verify("--coverage").status, 1);
}

TEST_F(Cli, AWaveformThatDoesNotFitLeavesTheOldOne) {
  for (const std::string name : {"w.fst", "w.vcd"}) {
    const std::string wave = "axfp wave mul --format e5m2 --out " + name;
    ASSERT_EQ(sh(wave + " 1 1").status, 0);
    const std::string old = read(name);
    EXPECT_EQ(sh("trap '' XFSZ; ulimit -c 0 -f 100; " + wave + " --random 20000").status, 3)
        << name;
    EXPECT_EQ(read(name), old);
  }
}

TEST_F(Cli, AnOldPtxasLeavesTheWorkToTheDriver) {
  write("ptxas", "#!/bin/sh\n[ \"$1\" = --version ] || { echo 'Unsupported .version'; exit 1; }\n");
  fs::permissions(folder / "ptxas", fs::perms::owner_all);
  std::string said;
  const Context own{.cache = folder / "cache",
                    .on_notice = [&](std::string_view text) { said = text; }};
  const std::string path = environment_variable("PATH").value();
  ::setenv("PATH", folder.path().c_str(), 1);
  const std::string code = obtain_gpu_code("some PTX", 90, own);
  ::setenv("PATH", path.c_str(), 1);
  EXPECT_EQ(code, "some PTX");
  EXPECT_THAT(said, HasSubstr("Unsupported .version"));
}

}  // namespace
}  // namespace axfp::test
