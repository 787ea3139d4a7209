#include <fmt/format.h>

#include "design/core_traits.hpp"
#include "support/text.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

TEST(Design, ValidatesItselfWithNoOptions) {
  const auto error_with = [](const char* unit, auto change) {
    Design design = default_design(parse_unit(unit), fp16);
    validate(design);
    change(design);
    return error_of([&] { validate(design); });
  };
  EXPECT_THAT(error_with("mul", [](Design& d) { d.unit = nullptr; }), HasSubstr("needs a unit"));
  EXPECT_THAT(error_with("mul", [](Design& d) { d.stages = 9; }), HasSubstr("0 to 8"));
  EXPECT_THAT(error_with("mul", [](Design& d) { d.lanes = 3; }), HasSubstr("3 lanes"));
  EXPECT_THAT(error_with("mul", [](Design& d) { d.settings = CoshAlgo::cr; }),
              HasSubstr("settings"));
  EXPECT_THAT(error_with("mul",
                         [](Design& d) {
                           d.core = {CoreKind::mbm, 11};
                         }),
              HasSubstr("M = 11"));
  EXPECT_THAT(error_with("cosh", [](Design& d) { d.out_format = fp32; }),
              HasSubstr("--out-format"));
  EXPECT_THAT(error_with("cosh", [](Design& d) { d.format = d.out_format = fp64; }),
              HasSubstr("does not take fp64"));
}

TEST(Design, CoreCodesAreThoseOfTheRtlsPackage) {
  const std::string package = lower_case(text_of(source_path("rtl/axfp_pkg.sv")));
  const auto constant = [](std::string_view name, int code) {
    return HasSubstr(fmt::format(" core{} = {};", name, code));
  };
  for (const CoreKind kind : built_in_cores)
    EXPECT_THAT(package, constant(to_string(kind), traits_of(kind).rtl_code));
  EXPECT_THAT(package, AllOf(constant("carrytable", traits_of(CoreKind::table).rtl_code),
                             constant("producttable", product_table_rtl_code),
                             constant("user", user_core_rtl_code)));
}

using Layers = Cli;

TEST_F(Layers, AnIncludeThatPointsTheWrongWayIsRefused) {
  const auto check = [&](const std::string& line) {
    write("lower/a.cpp", line + '\n');
    write("upper/b.cpp", "#include \"lower/a.hpp\"\n");
    return sh("cmake -DROOT=$PWD '-DLAYERS=lower;upper' -P " +
              shell_line({source_path("cmake/CheckLayers.cmake")}));
  };
  EXPECT_EQ(check("#include \"lower/a.hpp\"\n#include <boost/json.hpp>").status, 0);
  for (const char* line : {"#include \"upper/b.hpp\"", "# include <upper/b.hpp>",
                           "#include \"../upper/b.hpp\"", "#include \"tests/helpers.hpp\""}) {
    const Finished run = check(line);
    EXPECT_NE(run.status, 0) << line;
    EXPECT_THAT(run.err, HasSubstr("lower/a.cpp"));
  }
}

}  // namespace

}  // namespace axfp::test
