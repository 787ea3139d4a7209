// What axfp and a SystemC worker send each other, as it lies in memory.
//
// axfp sends a WorkerDesign and any table's entries, then batches: a count, and that many Inputs.
// For each batch it gets the model's Outputs, and from a worker with RTL then the RTL's as well.
#pragma once

#include <cstdint>

#include "axfp/core.hpp"
#include "axfp/cosh_algo.hpp"
#include "axfp/mode.hpp"
#include "axfp/ports.hpp"

namespace axfp {

struct WorkerDesign {
  bool is_mul = true;
  Format format;
  Format out_format;
  CoshAlgo algo = CoshAlgo::poly;
  CoreKind core = CoreKind::exact;
  int mant = 0;
  int stages = 0;
  int lanes = 1;
  bool mode_is_fixed = false;
  Mode fixed_mode;
};

}  // namespace axfp
