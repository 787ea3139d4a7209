// The options that only the cosh unit has.
#pragma once

#include "axfp/cosh_algo.hpp"
#include "support/option_syntax.hpp"

namespace axfp {

struct CoshOptions {
  Option<ParsedBy<parse_cosh_algo>> algo{
      "algo", "ALGO", "cosh: poly (default), intel-ep, or cr (correctly rounded)", Takes::list};

  bool operator==(const CoshOptions&) const = default;
};

}  // namespace axfp
