#include "design/options/retired_options.hpp"

#include "design/options/design_request.hpp"
#include "support/error.hpp"

namespace axfp {

Assignments CorePorts::parse(const AnyOption& option, const std::string& text) {
  const Words names = split(text, ',');
  if (names.size() != 3)
    throw InputError{"{} takes X,Y,PRODUCT, not '{}'", option.flag(), excerpt(text)};
  return {{"a", names[0]}, {"b", names[1]}, {"result", names[2]}};
}

void RetiredOptions::apply_to(ModuleOptions& module) const {
  at_most_one_of(module.top, core_top);
  at_most_one_of(module.ports, core_ports);
  if (core_top) module.top.set(*core_top);
  if (core_ports) module.ports.set(*core_ports);
}

void migrate(const RetiredOptions& retired, DesignRequest& request) {
  if (retired == RetiredOptions{}) return;
  require_beside(retired.core_top, request.code.rtl);
  require_beside(retired.core_ports, request.code.rtl);
  if (request.dut.file) {
    request.code.beside_dut = retired;
  } else {
    retired.apply_to(request.module);
  }
}

}  // namespace axfp
