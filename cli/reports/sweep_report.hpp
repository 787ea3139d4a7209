// The text report of a sweep.
#pragma once

#include <string>

#include "analysis/sweep/outputs.hpp"

namespace axfp::reports {

/// The rows, the ranges of x, the notes and the design that meets the budget.
std::string sweep_text(const Sweep& sweep);

}  // namespace axfp::reports
