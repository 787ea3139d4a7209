// The fixture for tests of --dut: small multipliers to verify, and access to the JSON report.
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

  /// Verifies a DUT as an e4m3 multiplier.
  Reported verify(const std::string& options) const {
    return with_report("axfp verify mul --format e4m3 --dut " + options);
  }

  /// unit.sv: a module with `a`, `b` and their right product `z`.
  void write_unit(const std::string& ports, const std::string& body) const {
    write("unit.sv", "module unit(input [7:0] a, b, output logic [7:0] result" + ports +
                         ");\nwire [7:0] z; small_mul u_mul(.x(a), .y(b), .z, .overflow());\n" +
                         body + "\nendmodule\n");
  }

  boost::json::value report() const { return boost::json::parse(read("r.json")); }

  Words unchecked_kinds() const {
    Words kinds;
    for (const boost::json::value all = report().at("unchecked"); const auto& item : all.as_array())
      kinds.emplace_back(item.at("kind").as_string());
    return kinds;
  }

  std::int64_t mismatches_in(const char* kind) const {
    return report().at("classes").at(kind).at("mismatches").as_int64();
  }
};

}  // namespace axfp::test
