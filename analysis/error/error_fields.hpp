// A tally's error figures as JSON fields, which error's report and a sweep's rows share.
#pragma once

#include <boost/json/object.hpp>

#include "analysis/error/error.hpp"
#include "design/error_tally.hpp"

namespace axfp {

/// Adds the figures by their names in sweep.csv. One that does not apply is null.
void add_error_fields(boost::json::object& fields, const Design& design, const ErrorTally& tally,
                      bool sampled);

/// The same for each range of the operand, after its `from` and `to`.
boost::json::array error_by_range(const Design& design,
                                  const std::vector<ErrorProfile::Part>& parts);

/// "the figures leave out 2 of 3 results: 2 overflowed", or empty if they leave out none.
std::string left_out_text(const ErrorTally& tally);

}  // namespace axfp
