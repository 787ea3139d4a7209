// The options that only some units have. Each group is declared beside its unit, in design/units/.
#pragma once

#include "design/units/cosh_options.hpp"
#include "design/units/dot_options.hpp"

namespace axfp {

/// A request has every group, since a line may name its unit last, or name none.
struct UnitOptions {
  CoshOptions cosh;
  DotOptions dot;

  bool operator==(const UnitOptions&) const = default;
};

}  // namespace axfp
