// What many tests share: the program under test, designs from words, and a fixture that runs
// commands and reads their JSON reports.
#pragma once

#include <gmock/gmock.h>

#include <boost/json/value.hpp>

#include <ostream>
#include <string>
#include <vector>

#include "design/design.hpp"
#include "sim/engines/engine.hpp"
#include "support/context.hpp"
#include "support/files.hpp"

namespace axfp {

std::ostream& operator<<(std::ostream& out, Result result);
std::ostream& operator<<(std::ostream& out, const DesignRequest& request);

}  // namespace axfp

/// Ends a test that needs a tool which is missing: it is skipped, but fails if $CI is set. A GPU or
/// an instruction set is no tool, and a test that lacks one uses GTEST_SKIP.
#define AXFP_NEEDS(is_there, tool)                                         \
  do {                                                                     \
    if (is_there) break;                                                   \
    if (::axfp::test::is_in_ci()) FAIL() << (tool) << " is missing in CI"; \
    GTEST_SKIP() << (tool) << " is missing";                               \
  } while (false)

#define AXFP_NEEDS_PROGRAM(name) AXFP_NEEDS(::axfp::test::is_in_path(name), name)

namespace axfp::test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

bool is_in_ci();
bool is_in_path(const std::string& program);

fs::path source_path(const std::string& relative);
fs::path program_path();

/// The program under test, and a cache beside it that all tests share.
const Context& context();

/// The design of words such as "mul --format fp16". A table's path starts from luts/tables.
LoadedDesign loaded_design_of(const std::string& words);
Design design_of(const std::string& words);

/// A table with M = 5 whose products are anything below 4, zero included.
Core rough_core();

/// The corner cases in every mode, then `count` random operations.
Operations mixed_operations(const Design& design, std::uint64_t count);

std::vector<Result> results_of(Engine& engine, OperationSpan operations);

/// Names the first operation on which an engine differs from the model.
testing::AssertionResult agrees_with_model(Engine& engine, const Design& design,
                                           std::uint64_t random_count);

/// Designs that between them reach every core, both lane widths and the oddest formats.
std::vector<Design> varied_designs();

/// A test's name from a design's options.
std::string name_of(const testing::TestParamInfo<std::string>& info);

std::string text_of(const fs::path& path);

/// Copies rtl/ to `folder` and replaces the one occurrence of `from` in `file`.
void plant_bug(const fs::path& folder, const std::string& file, const std::string& from,
               const std::string& to);

template <class Function>
std::string error_of(Function function) {
  try {
    function();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no std::invalid_argument was thrown";
}

struct Finished {
  int status;
  std::string out;
  std::string err;
};

/// A finished command and its JSON report. Fields are named by JSON pointers, as in
/// "/jobs/0/status".
struct Reported : Finished {
  /// Null if the command wrote no report.
  boost::json::value json;

  boost::json::value at(const std::string& pointer) const { return json.at_pointer(pointer); }
  std::string text(const std::string& pointer) const { return at(pointer).as_string().c_str(); }
  double number(const std::string& pointer) const { return at(pointer).to_number<double>(); }
};

/// Runs the real program in an empty temporary folder.
class Cli : public testing::Test {
 protected:
  /// A shell command in which `axfp` is the program under test, with the shared cache.
  Finished sh(const std::string& command) const;
  /// Runs `command` with --json r.json appended, and reads that file. Check facts there, not in the
  /// wording of the text report.
  Reported with_report(const std::string& command) const;
  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const { return text_of(folder / name); }

  ScratchFolder folder;
};

}  // namespace axfp::test
