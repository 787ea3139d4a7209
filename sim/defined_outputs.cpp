#include "sim/defined_outputs.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "frontend/undefined_bits.hpp"
#include "sim/unit_shell.hpp"
#include "support/text.hpp"

namespace axfp {

std::string undefined_output(const Design& design, const Context& context) {
  if (!design.rtl || design.dut) return "";
  const auto [rtl, shell] = whole_unit_in_shell(design);
  // Every simulator comes here, and a host without Yosys can't keep the answer in its cache.
  static std::mutex guard;
  static std::map<std::string, UndefinedBits> known;
  static std::set<std::string> said;
  const std::string key = content_hash({frontend::key_of(rtl, shell, context), rtl.label()});
  std::unique_lock lock{guard};
  if (!known.contains(key)) {
    lock.unlock();
    UndefinedBits fresh = find_undefined_bits(rtl, shell, context);
    lock.lock();
    known.try_emplace(key, std::move(fresh));
  }
  const UndefinedBits& found = known.at(key);
  if (!found.fault.empty()) {
    return fmt::format("the RTL in {} has an undefined output: {}", rtl.label(), found.fault);
  }
  for (const std::string& note :
       found.warnings + (found.is_undecided ? Words{found.limit} : Words{})) {
    if (said.insert(note).second) context.notice(note);
  }
  return "";
}

}  // namespace axfp
