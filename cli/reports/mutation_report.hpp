// The reports of mutate: text and JSON.
#pragma once

#include <boost/json.hpp>

#include <string>

#include "verification/mutation/campaign.hpp"

namespace axfp::reports {

std::string mutation_text(const Design& design, const MutationResult& result);
boost::json::object mutation_json(const Design& design, const MutationResult& result);

}  // namespace axfp::reports
