#include "import/rtl/file_list.hpp"

#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

/// The working folder is the test's own.
class FileLists : public Cli {
 protected:
  FileLists() { fs::current_path(folder.path()); }
  ~FileLists() override { fs::current_path(before_); }

  static frontend::FileList listed(const std::string& list) {
    frontend::Slang slang{context()};
    return frontend::list_files({list}, slang);
  }

  static frontend::Paths sources_of(const std::string& list) { return listed(list).sources; }

 private:
  fs::path before_ = fs::current_path();
};

using testing::ElementsAre;

TEST_F(FileLists, APathStartsFromTheListOrFromTheWorkingFolder) {
  write("rtl/a.v", "// a");
  write("ip/b.v", "// b");
  write("ip/all.f", "rtl/a.v b.v");
  EXPECT_THAT(sources_of("ip/all.f"), ElementsAre("rtl/a.v", "ip/b.v"));
  write("b.v", "// b");
  EXPECT_THAT(sources_of("ip/all.f"), ElementsAre("rtl/a.v", "ip/b.v"));
  write("b.v", "// another");
  EXPECT_THROW(sources_of("ip/all.f"), std::invalid_argument);
}

TEST_F(FileLists, OnlyCapitalFSaysWhereANestedListsPathsStart) {
  write("top/m.v", "// outer");
  write("top/ip/m.v", "// inner");
  write("top/ip/files.f", "m.v");
  write("top/small.f", "-f ip/files.f");
  write("top/capital.f", "-F ip/files.f");
  EXPECT_THROW(sources_of("top/small.f"), std::invalid_argument);
  EXPECT_THAT(sources_of("top/capital.f"), ElementsAre("top/ip/m.v"));
}

TEST_F(FileLists, AnIncludeFolderThatBothHaveIsSearchedInBothUnlessTheyClash) {
  write("ip/all.f", "+incdir+inc m.v");
  write("ip/m.v", "");
  write("ip/inc/sub/a.vh", "// inner");
  write("inc/b.vh", "");
  EXPECT_THAT(listed("ip/all.f").include_folders, ElementsAre("ip/inc", "inc"));
  write("inc/sub/a.vh", "// outer");
  EXPECT_THROW(sources_of("ip/all.f"), std::invalid_argument);
}

TEST_F(FileLists, ATestbenchIsReadOnlyIfTheDesignUsesIt) {
  write("m.v", "module m(output z); endmodule");
  write("tb.sv", "`timescale 1ns/1ps\nmodule tb #(N = 1) (); m u(); endmodule : tb");
  write("macros.sv", "module macros;\n`define A\nendmodule");
  write("bind.sv", "module checks; endmodule bind m checks c();");
  write("all.f", "macros.sv m.v tb.sv bind.sv");
  EXPECT_THAT(sources_of("all.f"), ElementsAre("macros.sv", "m.v", "bind.sv"));
  write("m.v", "module m(output z); tb u(); endmodule");
  EXPECT_THAT(take_snapshot({"all.f"}, context()).modules(),
              testing::Contains(testing::Field(&RtlModule::name, "tb")));
}

}  // namespace
}  // namespace axfp::test
