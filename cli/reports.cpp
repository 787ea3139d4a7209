#include "cli/reports.hpp"

#include <fmt/core.h>

#include "cli/report_files.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp::cli {
namespace {

namespace json = boost::json;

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
    results[to_string(mismatch.engines[e])] = {
        {"result", to_hex(block.design->out_format, mismatch.results[e].bits)},
        {"flags", mismatch.results[e].flags}};
  }
  json::array& lowest = fields["lowest"].emplace_array();
  for (const Operation& each : report.outcome.lowest) {
    lowest.emplace_back(operand_words(*block.design, each));
  }
  const MismatchReport& found = *report.mismatch;
  if (!found.stage.empty()) fields["stage"] = found.stage;
  if (!found.waveform.empty()) fields["waveform"] = found.waveform;
  if (!found.replay.empty()) fields["replay"] = found.replay;
  return fields;
}

}  // namespace

void write_eval_json(const fs::path& path, const Design& design,
                     const std::vector<Operation>& operations, const std::vector<Result>& results,
                     EngineKind engine) {
  json::array lanes;
  for (std::size_t lane = 0; lane < results.size(); ++lane) {
    lanes.push_back({{"operands", operands_of(design, operations[lane])},
                     {"result", to_hex(design.out_format, results[lane].bits)},
                     {"flags", results[lane].flags}});
  }
  json::object fields{{"design", describe(design, {operations.front().mode})},
                      {"engine", to_string(engine)}};
  fields.insert(lanes.front().as_object().begin(), lanes.front().as_object().end());
  if (design.lanes > 1) fields["lanes"] = lanes;
  write_json(path, "eval", fields);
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
  write_json(
      path, "verify",
      {{"passed", !outcome.failure},
       {"engines", engines},
       {"datapath_only", report.options.has_netlist() && !report.options.has(EngineKind::rtl)},
       {"stimulus", report.stimulus},
       {"stimulus_version", stimulus_version},
       {"operations", outcome.total.operations},
       {"mismatches", outcome.total.mismatches},
       {"seconds", outcome.seconds},
       {"designs", designs},
       {"coverage", report.coverage ? json::value(report.coverage->json) : nullptr},
       {"first_mismatch", outcome.failure ? json::value(mismatch_of(report)) : nullptr}});
}

void write_verify_junit(const fs::path& path, const VerifyReport& report) {
  std::vector<TestCase> cases;
  for (const DesignTally& tally : report.outcome.designs) {
    TestCase& test = cases.emplace_back(TestCase{tally.design});
    if (tally.mismatches == 0) continue;
    test.failure = fmt::format("{} of {} mismatched", tally.mismatches,
                               counted(tally.operations, "operation"));
    const bool is_explained = describe(*report.outcome.failure->block.design) == tally.design;
    if (is_explained) test.details = report.mismatch->text;
  }
  write_junit(path, "verify", cases, report.outcome.seconds);
}

}  // namespace axfp::cli
