#include "verification/engines.hpp"

#include "engine/model_engine.hpp"
#include "gpu/gpu_engine.hpp"
#include "sim/rtl_engine.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "verification/cpu_engine.hpp"
#include "verification/simd/kernels.hpp"

namespace axfp {

std::string_view to_string(EngineKind kind) {
  switch (kind) {
    case EngineKind::model: return "model";
    case EngineKind::rtl: return "rtl";
    case EngineKind::cpu: return "cpu";
    default: return "gpu";
  }
}

EngineKind parse_engine(std::string_view text) {
  for (const EngineKind kind : all_engines) {
    if (text == to_string(kind)) return kind;
  }
  throw InputError{"unknown engine '{}': use model, rtl, cpu or gpu", excerpt(text)};
}

std::string describe(EngineKind kind) {
  if (kind == EngineKind::cpu) return fmt::format("cpu ({})", reference::simd::target_name());
  if (kind == EngineKind::gpu) return fmt::format("gpu ({})", gpu_status().detail);
  return std::string{to_string(kind)};
}

EngineKind golden_engine() { return gpu_status().works ? EngineKind::gpu : EngineKind::cpu; }

std::unique_ptr<Engine> make_engine(EngineKind kind, const Design& design,
                                    const Workspace& workspace) {
  switch (kind) {
    case EngineKind::model: return make_model_engine(design);
    case EngineKind::rtl: return make_rtl_engine(design, workspace);
    case EngineKind::cpu: return make_cpu_engine(design);
    default: return make_gpu_engine(design);
  }
}

}  // namespace axfp
