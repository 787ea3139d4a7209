// A cost's figures beyond area and delay, as reports name them, and what they rest on.
#pragma once

#include <boost/json/object.hpp>

#include "analysis/cost/synthesis.hpp"

namespace axfp {

/// Adds a field for each of those figures that the cost has.
void add_cost_details(boost::json::object& fields, const Cost& cost);

/// A sentence for each kind of figure.
Words cost_detail_notes(const Cost& cost);

}  // namespace axfp
