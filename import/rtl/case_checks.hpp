// What `unique`, `priority`, `parallel_case` and `full_case` promise, as cells that can be checked.
//
// Synthesis takes these promises on trust, so a broken one gives gates that differ from tool to
// tool. Yosys's passes leave no trace of which items matched. So this works on the processes as
// slang wrote them, before those passes run.
#pragma once

#include <string>
#include <string_view>

namespace axfp::frontend {

/// Its port REACHED is high while the statement runs, and MATCHES has a bit for each item. Its
/// parameters IS_PARALLEL and IS_FULL say what was promised.
inline constexpr std::string_view case_check_cell = "axfp_case_check";

/// Yosys's write_rtlil, with one such cell for each case statement that makes a promise.
std::string with_case_checks(std::string_view rtlil);

}  // namespace axfp::frontend
