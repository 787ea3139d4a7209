// What Python asks for when it makes a unit: a design, and where and how its work is done.
#pragma once

#include "cli/common_options.hpp"
#include "request/parser.hpp"

namespace axfp::python {

struct UnitRequest {
  DesignRequest design;
  cli::RtlDirOption rtl_dir;
  cli::CacheOption cache;
  cli::JobsOption jobs;

  void complete(const Words& positionals) { design.unit = only_unit(positionals); }
  bool operator==(const UnitRequest&) const = default;
};

}  // namespace axfp::python
