#include "sim/defined_outputs.hpp"

#include <fmt/format.h>

#include <mutex>
#include <set>

#include "frontend/undefined_bits.hpp"
#include "sim/unit_shell.hpp"

namespace axfp {

std::string undefined_output(const Design& design, const Context& context) {
  if (!design.rtl || design.dut) return "";
  const auto [rtl, shell] = whole_unit_in_shell(design);
  const UndefinedBits found = find_undefined_bits(rtl, shell, context);
  if (!found.fault.empty()) {
    return fmt::format("the RTL in {} has an undefined output: {}", rtl.label(), found.fault);
  }
  // Every thread's simulator comes here.
  static std::mutex guard;
  static std::set<std::string> said;
  const std::lock_guard lock{guard};
  for (const std::string& note :
       found.warnings + (found.is_undecided ? Words{found.limit} : Words{})) {
    if (said.insert(note).second) context.notice(note);
  }
  return "";
}

}  // namespace axfp
