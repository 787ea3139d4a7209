#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class ExportFiles : public Cli {
 protected:
  const std::string export_mul = "axfp export mul --format e2m1 --no-area --name d --out e ";
};

TEST_F(ExportFiles, AModuleIsNeededHoweverItIsWrittenAndNotForAComment) {
  plant_bug(folder / "mine", "axfp_mul.sv", "  axfp_round_pack #(",
            "  /* axfp_cosh is not needed */ axfp_round_pack\n#(");
  fs::rename(folder / "mine/axfp_resize.sv", folder / "mine/axfp_renamed.sv");
  const Finished run = sh(export_mul + "--rtl-dir mine");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(read("e/d.f"), AllOf(HasSubstr("d__round_pack.sv"), HasSubstr("d__renamed.sv"),
                                   HasSubstr("d__stage_checks.sv"), Not(HasSubstr("cosh"))));
}

TEST_F(ExportFiles, ATablesNameStaysText) {
  fs::copy(source_path("luts/tables/lmul_3.bin"), folder / "@UNIT@\n`\xE9_3.bin");
  const Finished run = sh(export_mul + "--lut *_3.bin");
  ASSERT_EQ(run.status, 0) << run.err;
  for (const char* file : {"rtl/d.sv", "d.core", "dpi/d_golden.cpp", "datasheet.md"})
    EXPECT_THAT(read(std::string{"e/"} + file), HasSubstr("@UNIT@\\n`\\xe9_3.bin")) << file;
}

TEST_F(ExportFiles, TheDatasheetsCommandBuildsTheDpiModel) {
  ASSERT_EQ(sh(export_mul).status, 0);
  write("e/bench.sv", R"(module bench;
    longint unsigned result;
    int flags;
    initial begin
      d_golden_pkg::d_golden(2, 3, 0, 0, result, flags);
      $display("1 * 1.5 = %0d, flags %0d", result, flags);
      $finish;
    end
  endmodule)");
  const Finished run =
      sh("cd e && eval \"$(grep 'verilator.*dpi/' datasheet.md)\" -MAKEFLAGS OPT_FAST=-O0 >log && "
         "obj_dir/Vbench");
  EXPECT_THAT(run.out, HasSubstr("1 * 1.5 = 3, flags 0")) << run.err;
}

}  // namespace
}  // namespace axfp::test
