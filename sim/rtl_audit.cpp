#include "sim/rtl_audit.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "design/dut.hpp"
#include "design/user_rtl.hpp"
#include "sim/unit_wrapper.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

ReadingRules reading_rules(const Design& design) {
  return design.dut ? design.dut->reading_rules : ReadingRules{};
}

/// What to add to the message if a longer reset would leave nothing undefined.
std::string longer_reset(const RtlSnapshot& rtl, Wrapper wrapper, const Context& context) {
  const int given = wrapper.reset_cycles;
  const auto suffices = [&](int clocks) {
    wrapper.reset_cycles = clocks;
    return find_undefined_bits(rtl, wrapper, context).fault.empty();
  };
  if (wrapper.reset_n.empty() || !suffices(max_latency)) return "";
  int needed = given + 1;
  while (!suffices(needed)) ++needed;
  return fmt::format(
      "\nA reset of {} is too short for it. If that is meant, give --reset-clocks {}",
      counted(given, "clock"), needed);
}

RtlAudit examine(const Design& design, const WrappedRtl& unit, const Context& context) {
  const auto& [rtl, wrapper] = unit;
  const std::string name = design.dut ? design.dut->name : "the RTL in " + rtl.label();
  RtlAudit audit{find_undefined_bits(rtl, wrapper, context)};
  for (const std::string& warning : audit.undefined.warnings) context.notice("warning: " + warning);
  if (!audit.undefined.fault.empty()) {
    audit.fault = design.dut
                      ? fmt::format("{} fails: {}{}", name, audit.undefined.fault,
                                    longer_reset(rtl, wrapper, context))
                      : fmt::format("{} has an undefined output: {}", name, audit.undefined.fault);
  }
  if (!design.dut && !design.rtl->is_edited) return audit;

  audit.readings = check_other_readings(rtl, wrapper, reading_rules(design), context);
  // A case statement with no matching item gives X too, but its own message names the cause.
  if (!audit.readings.fault.empty() && (audit.fault.empty() || audit.readings.is_broken_check))
    audit.fault = fmt::format("{} fails: {}", name, audit.readings.fault);
  return audit;
}

}  // namespace

const RtlAudit& audit_rtl(const Design& design, const Context& context) {
  static const RtlAudit nothing;
  if (!design.rtl && !design.dut) return nothing;
  // Every simulator comes here, and a host without Yosys can't keep the answer in its cache.
  struct Entry {
    std::mutex guard;
    std::optional<RtlAudit> audit;
  };
  static std::mutex guard;
  static std::map<std::string, Entry> known;
  const WrappedRtl unit = whole_unit_in_wrapper(design);
  const std::string key = content_hash({frontend::key_of(unit.rtl, unit.wrapper, context),
                                        unit.rtl.label(), reading_rules(design).key()});
  std::unique_lock lock{guard};
  Entry& entry = known[key];
  lock.unlock();
  const std::lock_guard own_lock{entry.guard};
  if (!entry.audit) entry.audit = examine(design, unit, context);
  return *entry.audit;
}

void require_sound_rtl(const Design& design, const Context& context) {
  const std::string& fault = audit_rtl(design, context).fault;
  if (!fault.empty()) throw RtlError{fault};
}

}  // namespace axfp
