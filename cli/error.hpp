// The request of `axfp error`, which Python's error() makes too.
#pragma once

#include "analysis/error/error.hpp"
#include "cli/design_source.hpp"

namespace axfp::cli {

struct ErrorRequest {
  DesignRequest design;
  PopulationOptions population;
  EngineOption engine{golden_engine_help};
  RtlDirOption rtl_dir;
  CacheOption cache;
  JobsOption jobs;
  JsonOption json;

  void complete(const Words& positionals);
  bool operator==(const ErrorRequest&) const = default;
};

ErrorSettings load_error_settings(const ErrorRequest& request, DesignSource& designs);

}  // namespace axfp::cli
