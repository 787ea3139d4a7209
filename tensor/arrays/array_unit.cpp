#include "tensor/arrays/array_unit.hpp"

#include "sim/engines/users_rtl.hpp"

namespace axfp::arrays {

ArrayUnit::ArrayUnit(Design design, Mode mode, Context context)
    : design_{std::move(design)}, mode_{mode}, context_{std::move(context)} {}

EngineKind ArrayUnit::engine_for(const Array& results, const CallOptions& options) const {
  const bool suits_gpu = results.device && design_.core.wide() == nullptr;
  const EngineKind usual = design_.rtl || design_.dut ? EngineKind::rtl
                           : suits_gpu                ? EngineKind::gpu
                                                      : EngineKind::cpu;
  // Select the results' GPU first, since choosing an engine would otherwise open GPU 0.
  if (results.device) require_device(*results.device);
  return engine_for_results(options.engine.value_or(usual), design_, context_);
}

}  // namespace axfp::arrays
