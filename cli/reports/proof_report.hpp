// How every input of a design was covered, or why it was not: rows of text, JSON and JUnit's cases.
#pragma once

#include <boost/json.hpp>
#include <string>
#include <vector>

#include "cli/reports/report_files.hpp"
#include "verification/completion.hpp"

namespace axfp::reports {

/// A row for each obligation. Cases that went the same way share one.
std::string completion_rows(const Completion& completion);

boost::json::array proofs_json(const std::vector<Completion>& completions);

/// With `needs_proof`, a case for each obligation, which fails if that is left. Otherwise none,
/// since scripts count one case for each design.
std::vector<TestCase> obligation_cases(const Completion& completion, bool needs_proof);

}  // namespace axfp::reports
