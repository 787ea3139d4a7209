// The request of `axfp verify`, which Python's verify() makes too.
#pragma once

#include "cli/command.hpp"
#include "cli/workload_request.hpp"
#include "verification/verify.hpp"

namespace axfp::cli {

struct VerifyRequest {
  WorkloadRequest workload{
      .vectors =
          VectorsOption{"a vector file, which counts as one more engine; - is standard input"}};
  EngineListOptions engines;
  Switch any_latency{"any-latency", "compare the RTL's results in order, not clock by clock"};
  Switch coverage{"coverage", "report functional, line and toggle coverage"};
  OutOption out{"DIR", "where files go (default: axfp-mismatch, axfp-coverage)"};
  ForceOption force;
  RtlDirOption rtl_dir;
  CacheOption cache;
  JobsOption jobs;
  JsonOption json;
  JunitOption junit;

  void complete(const Words& positionals) { workload.complete(positionals); }
  bool operator==(const VerifyRequest&) const = default;
};

VerifySettings load_verify_settings(const VerifyRequest& request, DesignSource& designs);

/// Runs verify or prove with the settings that `load` gives, and prints and writes the reports. A
/// fault in the RTL gets its reports too, even one that is found while loading.
ExitStatus verify_and_report(bool needs_proof, const JsonOption& json, const JunitOption& junit,
                             const Invocation& invocation,
                             const std::function<VerifySettings()>& load);

}  // namespace axfp::cli
