// Which of a DUT's operations count, as gates, so that a proof can leave the others out.
#pragma once

#include "design/design.hpp"
#include "design/match_rule.hpp"
#include "import/rtl/wrapper.hpp"

namespace axfp {

/// The operations that are in one of `modes` and in none of the `ignored` classes. Its gates look
/// at the mode and at the operands' classes. Whether a result overflows or underflows is left to
/// its exact test, which runs the model.
CareSet care_set_of(const Design& design, ModeSet modes, ClassSet ignored);

}  // namespace axfp
