#pragma once

#include <boost/json.hpp>

#include <string>

#include "gpu/status.hpp"
#include "support/text.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {

/// The designs of tests/dut/rtl lie in the working folder.
class DutCli : public Cli {
 protected:
  DutCli() { fs::copy(source_path("tests/dut/rtl"), folder.path()); }

  /// Of an e4m3 multiplier, with its JSON report in r.json.
  Finished verify(const std::string& options) const {
    return sh("axfp verify mul --format e4m3 --json r.json --dut " + options);
  }

  boost::json::value report() const { return boost::json::parse(read("r.json")); }

  std::int64_t mismatches_in(const char* kind) const {
    return report().at("classes").at(kind).at("mismatches").as_int64();
  }
};

}  // namespace axfp::test
