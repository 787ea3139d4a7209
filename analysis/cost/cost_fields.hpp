// The report fields for a cost's figures other than area and delay, such as energy and clock rate,
// and the notes that say how they were measured.
#pragma once

#include <boost/json/object.hpp>

#include "analysis/cost/synthesis.hpp"

namespace axfp {

/// Adds a field for each of those figures that the cost has.
void add_cost_details(boost::json::object& fields, const Cost& cost);

/// A sentence on the method behind each kind of figure that the cost has.
Words cost_detail_notes(const Cost& cost);

}  // namespace axfp
