#include "cli/reports.hpp"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp::cli {
namespace {

namespace json = boost::json;

constexpr int report_version = 1;

void write_json(const fs::path& path, std::string_view command, const json::object& fields) {
  json::object report{{"schema", fmt::format("axfp-{}", command)}, {"version", report_version}};
  report.insert(fields.begin(), fields.end());
  write_file(path, json::serialize(report) + '\n');
}

/// Bit patterns are hex strings, since JSON's readers round numbers above 2^53.
json::array operands_of(const Design& design, const Operation& operation) {
  json::array operands;
  operands.emplace_back(to_hex(design.format, operation.a));
  if (operand_count(design.unit) == 2) operands.emplace_back(to_hex(design.format, operation.b));
  return operands;
}

json::object mismatch_of(const VerifyReport& report) {
  const auto& [block, mismatch] = *report.outcome.failure;
  const Operation& operation = block.operations[mismatch.position];
  json::object fields{{"design", describe(*block.design, {operation.mode})},
                      {"operands", operands_of(*block.design, operation)}};
  if (!block.expected.empty()) fields["line"] = block.expected[mismatch.position].line;
  if (mismatch.port) fields["port"] = mismatch.port->port;
  json::object& results = fields["results"].emplace_object();
  for (std::size_t e = 0; e < mismatch.results.size(); ++e) {
    results[to_string(report.options.engines[e])] = {
        {"result", to_hex(block.design->out_format, mismatch.results[e].bits)},
        {"flags", mismatch.results[e].flags}};
  }
  const MismatchReport& found = *report.mismatch;
  if (!found.stage.empty()) fields["stage"] = found.stage;
  if (!found.waveform.empty()) fields["waveform"] = found.waveform;
  if (!found.replay.empty()) fields["replay"] = found.replay;
  return fields;
}

}  // namespace

void write_eval_json(const fs::path& path, const Design& design, const Operation& operation,
                     Result result, EngineKind engine) {
  write_json(path, "eval",
             {{"design", describe(design, {operation.mode})},
              {"engine", to_string(engine)},
              {"operands", operands_of(design, operation)},
              {"result", to_hex(design.out_format, result.bits)},
              {"flags", result.flags}});
}

void write_digest_json(const fs::path& path, const Design& design,
                       const GeneratedStimulus& generated, EngineKind engine,
                       std::uint64_t digest) {
  write_json(path, "digest",
             {{"design", describe(design, generated.stimulus.modes)},
              {"engine", to_string(engine)},
              {"stimulus", generated.description},
              {"stimulus_version", stimulus_version},
              {"operations", generated.range.count},
              {"digest", fmt::format("{:016x}", digest)}});
}

void write_verify_json(const fs::path& path, const VerifyReport& report) {
  const VerifyOutcome& outcome = report.outcome;
  json::array engines;
  for (const EngineKind kind : report.options.engines) engines.emplace_back(to_string(kind));
  json::array designs;
  for (const DesignTally& tally : outcome.designs) {
    designs.push_back({{"design", tally.design},
                       {"operations", tally.operations},
                       {"clocks", tally.clocks},
                       {"mismatches", tally.mismatches}});
  }
  write_json(path, "verify",
             {{"passed", !outcome.failure},
              {"engines", engines},
              {"stimulus", report.stimulus},
              {"stimulus_version", stimulus_version},
              {"operations", outcome.total.operations},
              {"mismatches", outcome.total.mismatches},
              {"seconds", outcome.seconds},
              {"designs", designs},
              {"first_mismatch", outcome.failure ? json::value(mismatch_of(report)) : nullptr}});
}

void write_verify_junit(const fs::path& path, const VerifyReport& report) {
  namespace pt = boost::property_tree;
  pt::ptree suite;
  int failures = 0;
  for (const DesignTally& tally : report.outcome.designs) {
    pt::ptree& test = suite.add_child("testcase", {});
    test.put("<xmlattr>.classname", "axfp.verify");
    test.put("<xmlattr>.name", tally.design);
    if (tally.mismatches == 0) continue;
    const bool is_explained = describe(*report.outcome.failure->block.design) == tally.design;
    test.put("failure", is_explained ? report.mismatch->text : "");
    test.put("failure.<xmlattr>.message", fmt::format("{} of {} mismatched", tally.mismatches,
                                                      counted(tally.operations, "operation")));
    ++failures;
  }
  suite.put("<xmlattr>.name", "axfp verify");
  suite.put("<xmlattr>.tests", report.outcome.designs.size());
  suite.put("<xmlattr>.failures", failures);
  suite.put("<xmlattr>.time", fmt::format("{:.3f}", report.outcome.seconds));

  pt::ptree document;
  document.add_child("testsuites.testsuite", suite);
  std::ostringstream text;
  pt::write_xml(text, document, pt::xml_writer_make_settings<std::string>(' ', 2));
  write_file(path, text.str());
}

}  // namespace axfp::cli
