// Gives a command its design: loaded from the request with any --rtl-dir, or, for Python, the one
// that a unit has loaded already.
#pragma once

#include <optional>

#include "cli/common_options.hpp"
#include "design/hardware.hpp"
#include "import/loader/design_loader.hpp"

namespace axfp::cli {

class DesignSource {
 public:
  DesignSource(const RtlDirOption& rtl_dir, const Context& context, LoadSettings settings = {})
      : context_{context},
        rtl_{rtl_dir.load(context)},
        loader_{context, with_rtl(std::move(settings))} {}
  /// Every request then gets this design, even if its files have changed since it was loaded.
  DesignSource(const LoadedDesign& loaded, const Context& context)
      : context_{context},
        rtl_{loaded.design.hardware->is_parameterised ? loaded.design.hardware
                                                      : built_in_hardware()},
        loader_{context},
        loaded_{loaded} {}

  LoadedDesign load(const DesignRequest& request) {
    return loaded_ ? *loaded_ : loader_.load(request);
  }

  const std::shared_ptr<const Hardware>& rtl() const { return rtl_; }
  const Context& context() const { return context_; }

 private:
  LoadSettings with_rtl(LoadSettings settings) const {
    settings.rtl = rtl_;
    return settings;
  }

  const Context& context_;
  std::shared_ptr<const Hardware> rtl_;
  DesignLoader loader_;
  std::optional<LoadedDesign> loaded_;
};

/// For a command that has one engine, and perhaps a vector file.
inline LoadSettings load_settings(const EngineOption& engine, bool has_vectors = false) {
  return {.runs_vector_file = has_vectors,
          .runs_tensor_core = engine.is({EngineKind::tensor_core})};
}

}  // namespace axfp::cli
