// The fixture for tests of users' cores, which it reads from tests/own-rtl.
#pragma once

#include <boost/json/parse.hpp>

#include "tests/helpers.hpp"

namespace axfp::test {

/// A folder with the designs of tests/own-rtl.
class UserCoreFolder : public Cli {
 protected:
  UserCoreFolder() {
    fs::copy(source_path("tests/own-rtl"), folder.path(), fs::copy_options::recursive);
  }

  /// The report of `lut info`.
  boost::json::object info(const std::string& options) const {
    const Finished run = sh("axfp lut info --json info.json " + options);
    EXPECT_EQ(run.status, 0) << options << '\n' << run.err;
    return boost::json::parse(read("info.json")).as_object();
  }

  void expect_figures(const std::string& options, double mae, double wce) const {
    const boost::json::object report = info(options);
    EXPECT_EQ(report.at("mae").to_number<double>(), mae) << options;
    EXPECT_EQ(report.at("wce").to_number<double>(), wce) << options;
  }

  void expect_refusal(const std::string& command, const std::string& cause) const {
    const Finished run = sh(command);
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr(cause)) << command;
  }

  /// Of unrounded products of 8-bit significands.
  std::string digest(const std::string& options, const std::string& engine = "model") const {
    const Finished run =
        sh("axfp digest mul --format bf16 --out-format fp32 --space significands --stages 0 "
           "--engine " +
           engine + ' ' + options);
    EXPECT_EQ(run.status, 0) << options << '\n' << run.err;
    return run.out.substr(0, 16);
  }
};

}  // namespace axfp::test
