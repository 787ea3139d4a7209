// Options that no command takes, but that a stored plan may have. They are migrated as the plan is
// read.
#pragma once

#include "design/options/module_options.hpp"

namespace axfp {

struct DesignRequest;

/// "X,Y,P": the ports of a core's operands and product.
struct CorePorts {
  using Value = Assignments;
  static Value parse(const AnyOption& option, const std::string& text);
};

struct RetiredOptions {
  Option<AnyText> core_top{"core-top", "MODULE", "--top, for the core alone"};
  Option<CorePorts> core_ports{"core-ports", "X,Y,P", "--ports, for the core alone"};

  /// Sets --top and --ports from these.
  void apply_to(ModuleOptions& module) const;
  bool operator==(const RetiredOptions&) const = default;
};

/// Gives the request their meaning. Throws InputError if they contradict it.
void migrate(const RetiredOptions& retired, DesignRequest& request);

}  // namespace axfp
