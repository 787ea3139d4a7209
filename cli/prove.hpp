// The request of `axfp prove`, which Python's prove() makes too.
#pragma once

#include "cli/design_source.hpp"
#include "request/parser.hpp"
#include "verification/proof_options.hpp"
#include "verification/verify.hpp"

namespace axfp::cli {

struct ProveRequest {
  DesignRequest design;
  ProofTimeOption time;
  OutOption out{"DIR",
                "keep the obligations, and any mismatch, there (default: axfp-mismatch for that)"};
  ForceOption force;
  RtlDirOption rtl_dir;
  CacheOption cache;
  JobsOption jobs;
  JsonOption json;
  JunitOption junit;

  void complete(const Words& positionals) { design.unit = only_unit(positionals); }
  bool operator==(const ProveRequest&) const = default;
};

VerifySettings load_verify_settings(const ProveRequest& request, DesignSource& designs);

}  // namespace axfp::cli
