#include "import/rtl/tool_cache.hpp"

#include <chrono>
#include <cstdlib>

#include "import/rtl/datapath.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "tests/import/rtl/rtl_folder.hpp"

namespace axfp::test {
namespace {

using testing::HasSubstr;

class ToolCache : public RtlFolder {
 protected:
  void TearDown() override {
    if (chosen_yosys_) {
      ::setenv("AXFP_YOSYS", chosen_yosys_->c_str(), 1);
    } else {
      ::unsetenv("AXFP_YOSYS");
    }
  }

  std::optional<ToolEntry> obtain(const std::string& name,
                                  const std::optional<std::string>& tools) {
    return obtain_for_tools(
        Cache{cache.path()}, name, tools,
        [](const fs::path& path) { return fs::exists(path) && !fs::is_empty(path); },
        [&](const fs::path& scratch) {
          write_sources({{"built", std::to_string(++builds)}}, scratch);
          return scratch / "built";
        });
  }

  int builds = 0;

 private:
  std::optional<std::string> chosen_yosys_ = environment_variable("AXFP_YOSYS");
};

TEST_F(ToolCache, AHostTakesItsOwnToolsEntryOrElseTheNewest) {
  EXPECT_FALSE(obtain("designs/a.so", std::nullopt));
  const fs::path old = obtain("designs/a.so", "Tool 1").value().path;
  const fs::path current = obtain("designs/a.so", "Tool 2").value().path;
  EXPECT_EQ(obtain("designs/a.so", "Tool 1").value().path, old);
  EXPECT_EQ(builds, 2);

  fs::last_write_time(old, fs::last_write_time(current) - std::chrono::hours{1});
  EXPECT_EQ(obtain("designs/a.so", std::nullopt).value().tools, "Tool 2");
  fs::resize_file(current, 0);
  EXPECT_EQ(obtain("designs/a.so", std::nullopt).value().tools, "Tool 1");
  EXPECT_FALSE(obtain("designs/b.so", std::nullopt));
}

TEST_F(ToolCache, AHostWithoutYosysUsesACopiedCacheOrSaysHowToGetIt) {
  const std::string text = combinational_unit("assign y = a * b;");
  const CombinationalDatapath made =
      obtain_combinational_datapath(snapshot_of(text), combinational_wrapper(), context);

  write("old-yosys", "#!/bin/sh\necho 'Yosys 0.23 (git sha1 7ce5011c24b)'\n");
  fs::permissions(folder / "old-yosys", fs::perms::owner_all);
  ::setenv("AXFP_YOSYS", (folder / "old-yosys").c_str(), 1);
  EXPECT_FALSE(find_yosys(context));
  write("elsewhere/unit.v", text);
  const CombinationalDatapath copied =
      obtain_combinational_datapath(snapshot("elsewhere/unit.v"), combinational_wrapper(), context);
  EXPECT_EQ(copied.netlist, made.netlist);
  EXPECT_EQ(copied.yosys_version, made.yosys_version);
  EXPECT_THAT([&] { elaborated(snapshot("unit.v")); },
              testing::ThrowsMessage<ToolError>(HasSubstr("install-yosys")));
}

}  // namespace
}  // namespace axfp::test
