// The reports of eval: the results of one clock, or the lines of a vector file.
#pragma once

#include <boost/json.hpp>

#include <span>
#include <string>

#include "sim/engines/engine_list.hpp"
#include "verification/block.hpp"

namespace axfp::reports {

// These two print one clock of a design: an operation and a result for each lane.

std::string eval_text(const Design& design, OperationSpan operations,
                      const std::vector<Result>& results, EngineKind engine);
boost::json::object eval_json(const Design& design, OperationSpan operations,
                              const std::vector<Result>& results, EngineKind engine);

/// A vector file's lines for a block, its @ lines among them.
std::string block_text(const Block& block, const std::vector<Result>& results, EngineKind engine);

/// A notice for each operation on which the design is wrong on purpose.
void warn_of_known_faults(const Design& design, OperationSpan operations, const Context& context);

}  // namespace axfp::reports
