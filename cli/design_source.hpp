// Gives a command its design: loaded from the request with any --rtl-dir, or, for Python, the one
// that a unit has loaded already.
#pragma once

#include <optional>

#include "cli/common_options.hpp"
#include "import/loader/design_loader.hpp"

namespace axfp::cli {

class DesignSource {
 public:
  DesignSource(const RtlDirOption& rtl_dir, const Context& context, LoadSettings settings = {})
      : context_{context}, loader_{context, std::move(settings)}, rtl_{rtl_dir.load(context)} {}
  /// Every request then gets this design, even if its files have changed since it was loaded.
  DesignSource(const LoadedDesign& loaded, const Context& context)
      : context_{context}, loader_{context}, rtl_{loaded.design.rtl}, loaded_{loaded} {}

  LoadedDesign load(const DesignRequest& request) {
    if (loaded_) return *loaded_;
    LoadedDesign loaded = loader_.load(request);
    loaded.design.rtl = rtl_;
    return loaded;
  }

  const std::shared_ptr<const UserRtl>& rtl() const { return rtl_; }
  const Context& context() const { return context_; }

 private:
  const Context& context_;
  DesignLoader loader_;
  std::shared_ptr<const UserRtl> rtl_;
  std::optional<LoadedDesign> loaded_;
};

/// For a command that has one engine, and perhaps a vector file.
inline LoadSettings load_settings(const EngineOption& engine, bool has_vectors = false) {
  return {.runs_vector_file = has_vectors,
          .runs_tensor_core = engine.is({EngineKind::tensor_core})};
}

}  // namespace axfp::cli
