// Gives today's program the files that each release stored. docs/compatibility.md has the promise.
#include <fmt/core.h>

#include <boost/json.hpp>
#include <boost/tokenizer.hpp>
#include <cmath>
#include <filesystem>
#include <map>
#include <regex>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "support/text.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

namespace json = boost::json;

/// The names of the folders beside this file.
const std::vector<std::string> releases{"0.1.0", "9fcf752"};

/// What the changelog tells users to add to a command, for the variables in reports.txt.
const std::string upgrade_steps = "FTZ='--denorm ftz' DOT_STIMULUS='--stimulus-version 1'; ";

std::filesystem::path files_of(const std::string& release) {
  return source_path("tests/compatibility") / release;
}

/// These go with the clock, or with the version of Yosys or Verilator, so they need only be there.
const std::set<std::string> keys_that_vary{"seconds",  "area",    "delay",       "notes",
                                           "waveform", "witness", "lines",       "toggles",
                                           "fault",    "fate",    "area_spread", "delay_spread"};

/// An engine's name without its remark in brackets, such as the machine's instruction set.
std::string without_remark(const std::string& text) {
  static const std::regex engine{R"((^| |-)cpu \([^)]*\))"};
  return std::regex_replace(text, engine, "$1cpu");
}

/// Today's report may have more keys than the stored one, but no fewer and no other values.
void expect_kept(const json::value& stored, const json::value& today, const std::string& path) {
  if (stored.is_number() && today.is_number()) {
    // A sum's last bits go with the order of its terms.
    const auto wanted = stored.to_number<double>();
    EXPECT_NEAR(today.to_number<double>(), wanted, std::abs(wanted) * 1e-10) << path;
    return;
  }
  ASSERT_EQ(today.kind(), stored.kind()) << path;
  if (stored.is_object()) {
    std::map<std::string, json::value> members;
    for (const auto& member : today.get_object()) {
      members[without_remark(member.key_c_str())] = member.value();
    }
    for (const auto& member : stored.get_object()) {
      const std::string key = without_remark(member.key_c_str());
      if (!members.contains(key)) {
        ADD_FAILURE() << path << " has lost the key " << key;
      } else if (key == "datapath_only") {
        // It says what a run left out, and none of these leaves its handshake out.
        EXPECT_EQ(members[key], false) << path;
      } else if (!keys_that_vary.contains(key)) {
        expect_kept(member.value(), members[key], std::string{path}.append("/").append(key));
      }
    }
  } else if (stored.is_array()) {
    ASSERT_EQ(today.get_array().size(), stored.get_array().size()) << path;
    for (std::size_t k = 0; k < stored.get_array().size(); ++k) {
      expect_kept(stored.at(k), today.at(k), path + '/' + std::to_string(k));
    }
  } else if (stored.is_string()) {
    EXPECT_EQ(without_remark(today.get_string().c_str()),
              without_remark(stored.get_string().c_str()))
        << path;
  } else {
    EXPECT_EQ(today, stored) << path;
  }
}

std::vector<std::string> lines_in(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream{text};
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// The cells of each column, by its name.
json::object columns_of_csv(const std::string& text) {
  json::object columns;
  std::vector<std::string> names;
  for (const std::string& line : lines_in(text)) {
    const boost::tokenizer<boost::escaped_list_separator<char>> cells{line};
    if (names.empty()) {
      names.assign(cells.begin(), cells.end());
      for (const std::string& name : names) columns[name].emplace_array();
      continue;
    }
    std::size_t k = 0;
    for (const std::string& cell : cells) columns[names.at(k++)].as_array().emplace_back(cell);
  }
  return columns;
}

struct StoredReport {
  std::string release;
  std::string name;
  int status = 0;
  std::string command;

  friend std::ostream& operator<<(std::ostream& out, const StoredReport& report) {
    return out << report.release << '-' << report.name;
  }
};

std::vector<StoredReport> stored_reports() {
  std::vector<StoredReport> reports;
  for (const std::string& release : releases) {
    for (const std::string& line : lines_in(text_of(files_of(release) / "reports.txt"))) {
      if (line.starts_with('#')) continue;
      StoredReport& report = reports.emplace_back(StoredReport{release});
      std::getline(std::istringstream{line} >> report.name >> report.status, report.command);
    }
  }
  return reports;
}

template <class Parameter>
std::string test_name(const testing::TestParamInfo<Parameter>& info) {
  return name_of({(std::ostringstream{} << info.param).str(), info.index});
}

/// Today's program, in a folder with a release's rtl/ and the files that it stored.
class Release : public Cli {
 protected:
  virtual std::string release() const = 0;

  void SetUp() override {
    std::filesystem::copy(files_of(release()), folder.path(),
                          std::filesystem::copy_options::recursive);
    output_of("tar xzf rtl.tar.gz");
  }

  std::string output_of(const std::string& command) const {
    const Finished run = sh(command);
    EXPECT_EQ(run.status, 0) << command << '\n' << run.out << run.err;
    return run.out;
  }

  void expect_report(const std::string& name) const {
    expect_kept(json::parse(read("reports/" + name + ".json")), json::parse(read("report.json")),
                name);
  }

  /// Every line of the stored journals is still in some file of their folder.
  void expect_no_block_lost(const std::string& journals) const {
    const std::string now = output_of("find " + journals + " -type f -exec cat {} +");
    for (const auto& file : std::filesystem::directory_iterator{files_of(release()) / journals}) {
      EXPECT_THAT(lines_in(now), testing::IsSupersetOf(lines_in(text_of(file.path()))));
    }
  }

  const std::string regress = "axfp regress jobs.plan --against jobs.record --rtl-dir rtl --out ";
};

class ReleaseReport : public Release, public testing::WithParamInterface<StoredReport> {
  std::string release() const override { return GetParam().release; }
};

class EveryRelease : public Release, public testing::WithParamInterface<std::string> {
  std::string release() const override { return GetParam(); }
};

class FirstRelease : public Release {
  std::string release() const override { return releases.front(); }
};

/// The first one whose sweep and search folders are stored.
class SecondRelease : public Release {
  std::string release() const override { return releases.at(1); }
};

TEST_P(ReleaseReport, KeepsItsKeysAndValues) {
  // Its table needs MostLeadingZeros, which the RTL of 0.1.0 lacks. The upgrade is a new copy.
  if (GetParam().name == "verify-poly")
    output_of("rm -r rtl && " + shell_line({"cp", "-r", source_path("rtl"), "rtl"}));
  const Finished run = sh(upgrade_steps + GetParam().command);
  ASSERT_EQ(run.status, GetParam().status) << run.out << run.err;
  expect_report(GetParam().name);
  if (GetParam().name == "sweep") {
    expect_kept(columns_of_csv(read("reports/sweep.csv")), columns_of_csv(read("sweep/sweep.csv")),
                "sweep.csv");
  }
}

INSTANTIATE_TEST_SUITE_P(Commands, ReleaseReport, testing::ValuesIn(stored_reports()),
                         test_name<StoredReport>);
INSTANTIATE_TEST_SUITE_P(Files, EveryRelease, testing::ValuesIn(releases), test_name<std::string>);

TEST_P(EveryRelease, EvalPrintsTheSameVectorFileFromTheStoredTables) {
  EXPECT_EQ(output_of("axfp eval --vectors operands.txt"), read("vectors.txt"));
}

TEST_P(EveryRelease, TablesAreWrittenAsTheyWere) {
  for (const std::string file : {"carry.hex", "bytes_3.bin", "array.npy"}) {
    output_of("axfp lut convert tables/words_3.bin --out " + file);
    EXPECT_EQ(read(file), read("tables/" + file)) << file;
  }
  output_of("axfp lut make --core drum --mant 3 --out product.hex");
  EXPECT_EQ(read("product.hex"), read("tables/product.hex"));
}

TEST_P(EveryRelease, AWholeRunsJournalResumes) {
  EXPECT_THAT(output_of(regress + "journals/whole --resume"), HasSubstr("PASS"));
  expect_no_block_lost("journals/whole");
}

TEST_P(EveryRelease, ShardsJournalsResumeAndMerge) {
  // A merge may find that it can't count an older program's blocks, but it must read them.
  const Finished merge = sh(regress + "journals/shards --merge");
  if (merge.status != 0) {
    EXPECT_EQ(merge.status, 2);
    EXPECT_THAT(merge.out + merge.err, HasSubstr("INCOMPLETE"));
  }
  output_of(regress + "journals/shards --resume --shard 1/2");
  output_of(regress + "journals/shards --resume --shard 2/2");
  EXPECT_THAT(output_of(regress + "journals/shards --merge"), HasSubstr("PASS"));
  expect_no_block_lost("journals/shards");
}

TEST_F(FirstRelease, AnExportOfItsRtlHasTheSameFilesAndTopModule) {
  output_of("axfp export mul --format e5m2 --lut tables/carry.hex --no-area --rtl-dir rtl --out o");
  EXPECT_THAT(lines_in(output_of("cd o && find . -type f")),
              testing::IsSupersetOf(lines_in(read("export-files.txt"))));
  EXPECT_THAT(read("o/rtl/mul_e5m2_f4081f.sv"), HasSubstr("module mul_e5m2_f4081f "));
}

TEST_F(FirstRelease, AnExportOfTodaysRtlHasTheSameFiles) {
  output_of(
      "axfp export mul --format e5m2 --lut tables/carry.hex --no-area --name mul_e5m2_f4081f "
      "--out o");
  // The modules below the top one, which have __ in their names, are not public.
  const std::regex private_file{".*__.*\n"};
  const std::regex name{"mul_e5m2_[0-9a-f]{6}"};
  for (const std::string& each : releases) {
    const std::string stored =
        std::regex_replace(text_of(files_of(each) / "export-files.txt"), private_file, "");
    EXPECT_THAT(
        lines_in(output_of("cd o && find . -type f")),
        testing::IsSupersetOf(lines_in(std::regex_replace(stored, name, "mul_e5m2_f4081f"))));
  }
}

TEST_P(EveryRelease, TodaysRtlKeepsThePublicPortsAndDefaults) {
  std::filesystem::copy(source_path("rtl"), folder / "today");
  // Yosys writes each port's direction and width, and each parameter's default, on a line.
  const auto interface_in = [&](const std::string& rtl, const std::string& top) {
    return lines_in(output_of(
        "cd " + rtl + " && yosys -q -p \"read_verilog -sv *_pkg.sv " + top +
        ".sv; write_rtlil top.il\" && grep -E '^  (parameter|wire.* (in|out)put) ' top.il | " +
        // axfp_pkg::WholeFraction stands for the default formats' 23 bits.
        "sed \"s/Mant 32's*1*0\\{10\\}$/Mant 23/\""));
  };
  std::vector<std::string> tops{"axfp_mul",        "axfp_cosh",       "axfp_mul_lanes",
                                "axfp_cosh_lanes", "axfp_fp_control", "axfp_user_core"};
  if (GetParam() != releases.front())
    tops.insert(tops.end(), {"axfp_convert", "axfp_dot", "axfp_convert_lanes", "axfp_dot_lanes"});
  for (const std::string& top : tops) {
    EXPECT_THAT(interface_in("today", top), testing::IsSupersetOf(interface_in("rtl", top))) << top;
  }
}

TEST_F(FirstRelease, AProgramOnItsHeadersCompilesAndPrintsTheSame) {
  EXPECT_EQ(output_of("${CXX:-c++} -std=c++20 -I'" + source_path("model").string() +
                      "' model_user.cc -o model_user && ./model_user"),
            read("model_user.txt"));
}

TEST_F(SecondRelease, ASweepReplacesItsFilesWithoutForce) {
  output_of("tar xzf folders.tar.gz");
  output_of("axfp sweep mul --format e5m2 --no-area --no-verify --engine cpu --out sweep");
  EXPECT_EQ(json::parse(read("sweep/sweep.json")).at("rows").at(0).at("unit"), "mul");
  EXPECT_FALSE(std::filesystem::exists(folder / "sweep/plots/histogram-zero.svg"));
}

TEST_F(SecondRelease, ASearchResumesWithItsCores) {
  output_of(
      "tar xzf folders.tar.gz && mv search stored && mkdir search && cp stored/*.json search");
  const auto evaluations = [&] {
    return json::parse(read("search/search.json")).at("evaluations").to_number<std::int64_t>();
  };
  const std::int64_t stored = evaluations();
  const std::string search = lines_in(read("search.txt")).front() + " --evaluations ";

  // One evaluation could not find these cores, so they must come from the stored state.
  output_of(search + "1");
  EXPECT_EQ(evaluations(), stored);
  for (const std::string core : {"e4m3_20000.c", "e4m3_50000.c"}) {
    const auto table_in = [&](const std::string& from) {
      output_of(
          fmt::format("axfp lut make --core-bits 4 --core-c {0}{1} --out {0}t.npy", from, core));
      return read(from + "t.npy");
    };
    EXPECT_EQ(table_in("search/"), table_in("stored/")) << core;
  }

  output_of(search + std::to_string(stored + 1));
  EXPECT_GT(evaluations(), stored);
}

}  // namespace
}  // namespace axfp::test
