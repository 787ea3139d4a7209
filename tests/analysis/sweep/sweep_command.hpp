// The fixture for tests of `axfp sweep`, which runs it and reads sweep.json.
#pragma once

#include <boost/json/parse.hpp>

#include "tests/helpers.hpp"

namespace axfp::test {

class SweepCommand : public Cli {
 protected:
  Finished sweep(const std::string& options) const {
    return sh("axfp sweep " + options + " --out o");
  }
  Finished error_only(const std::string& options) const {
    return sweep(options + " --no-area --no-verify");
  }
  boost::json::value data() const { return boost::json::parse(read("o/sweep.json")); }
  boost::json::value field(std::size_t row, const char* key) const {
    return data().at("rows").at(row).at(key);
  }
  double figure(std::size_t row, const char* key) const {
    return field(row, key).to_number<double>();
  }

  /// Expects exit status 2 with this message, before any row was measured.
  void expect_early_refusal(const std::string& options, const std::string& message) const {
    const Finished run = error_only(options + " --cache unused");
    EXPECT_EQ(run.status, 2) << options;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_FALSE(fs::exists(folder / "unused/errors")) << options;
  }
};

}  // namespace axfp::test
