#include "verification/unchecked.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "design/dut.hpp"
#include "design/shipped_cores.hpp"
#include "design/user_core.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/rtl_audit.hpp"

namespace axfp {
namespace {

using List = std::vector<Unchecked>;

std::string listed(const Words& words) { return fmt::format("{}", fmt::join(words, ", ")); }

void add_ports(const Unit& unit, const Dut& dut, List& list) {
  Words flags;
  for (const auto& [bit, name] : {std::pair{flag::invalid, "invalid"},
                                  {flag::divide_by_zero, "divide_by_zero"},
                                  {flag::overflow, "overflow"},
                                  {flag::underflow, "underflow"},
                                  {flag::inexact, "inexact"}}) {
    if (bit == flag::divide_by_zero && !unit.divides) continue;
    if ((dut.rule.flags & bit) == 0) flags.emplace_back(name);
  }
  if (dut.rule.bounds.are_given()) {
    list.push_back({"flags", "", "the flags, since its results are held to a bound"});
  } else if (!flags.empty()) {
    list.push_back({"flags", "", "the flags that it has no port for: " + listed(flags)});
  }
  if (const Words& unused = dut.unused_outputs; !unused.empty()) {
    list.push_back({"outputs", counted(unused.size(), "output"),
                    "the outputs with no role: " + listed(unused)});
  }
  Words ties;
  for (const auto& [port, value] : dut.module.ties.values())
    ties.push_back(fmt::format("{}={}", port, value));
  if (!dut.enable.empty()) ties.push_back(dut.enable + "=1");
  if (!ties.empty()) {
    list.push_back({"ties", counted(ties.size(), "tied input"),
                    "all other values of the tied inputs: " + listed(ties)});
  }
  if (!dut.untried.empty())
    list.push_back({"protocol", "",
                    fmt::format("what its protocol leaves out: {}", fmt::join(dut.untried, "; "))});
  if (dut.wrapper.reset_cycles > 1) {
    list.push_back({"reset", "short resets",
                    "resets shorter than " + counted(dut.wrapper.reset_cycles, "clock")});
  }
}

void add_modes(const Design& design, const Dut& dut, ModeSet modes, List& list) {
  RoundingCodes::Value meanings = dut.options.rm_codes.value_or({});
  for (int code = 0; !dut.options.rm_codes && code < 6; ++code)
    meanings.emplace_back(static_cast<Rounding>(code), code);
  std::set<Rounding> directions;
  for (int k = 0; k < modes.size(); ++k) directions.insert(modes.pick(k).rounding);
  Words codes;
  for (int code = 0; dut.has_rounding_port && code < 1 << dut.rounding_port_bits; ++code) {
    const auto meaning =
        std::ranges::find(meanings, code, &RoundingCodes::Value::value_type::second);
    if (meaning == meanings.end()) {
      codes.push_back(std::to_string(code));
    } else if (!directions.contains(meaning->first)) {
      codes.push_back(fmt::format("{} ({})", code, to_string(meaning->first)));
    }
  }
  if (!codes.empty()) {
    const bool could_run_more =
        modes.directions() == 4 && design.unit->has_rounding_options && !dut.options.rm_codes;
    list.push_back({"modes", counted(codes.size(), "code") + " of rm",
                    fmt::format("these codes of rm: {}{}", listed(codes),
                                could_run_more ? ". --round all adds away and odd" : "")});
  }
  if (dut.has_ftz_port && !modes.any_denormals) {
    const char* other = modes.base.flushes() ? "ftz = 0" : "ftz = 1";
    list.push_back({"modes", other, fmt::format("the other denormal rule, {}", other)});
  }
}

void add_rule(const MatchRule& rule, List& list) {
  if (rule.ignored != 0)
    list.push_back(
        {"ignored", "", "the operations in these classes: " + class_names(rule.ignored)});
  if (rule.domain.is_given) {
    list.push_back({"ignored", "",
                    "the operations with an operand outside " + DomainEnds::write(rule.domain)});
  }
  if (rule.any_nan) list.push_back({"nan", "", "the bits of a NaN"});
}

/// A shipped core's second form is gates, which a proof can compare whole.
bool has_sampled_forms(const UserCore& core) {
  return core.wide && core.has_two_forms && !is_shipped(core);
}

void add_core(const UserCore& core, List& list) {
  if (!core.translation_limit.empty())
    list.push_back({"synthesis", core.translation_reservation, core.translation_limit});
  if (!core.why_assertions_sampled.empty()) {
    list.push_back({"assertions", "the core's assertions",
                    fmt::format("the assertions of {}, but on a sample of pairs: {}", core.name,
                                core.why_assertions_sampled)});
  }
  if (!core.has_two_forms) {
    list.push_back({"core", "the core itself",
                    fmt::format("the core {}: it came in one form, so it is compared with itself, "
                                "and only the unit around it is verified",
                                core.name)});
  } else if (has_sampled_forms(core)) {
    list.push_back({"core", "most pairs of the core",
                    fmt::format("most pairs of the core {}: its two forms were compared on a "
                                "sample, and on the pairs that this run met",
                                core.name)});
  }
}

void add_hardware(const Design& design, const RunScope& scope, const Context& context, List& list) {
  const RtlAudit& audit = audit_rtl(design, context);
  if (!audit.fault.empty()) return;
  const bool has_verilator = std::ranges::count(scope.engines, EngineKind::rtl) > 0;
  const bool is_simulated = has_verilator && !scope.is_completed_on_gates;
  const bool no_datapath = why_no_datapath(design, context).has_value();
  if (const std::optional<std::string> cause = why_no_netlist(design)) {
    list.push_back({"gates", "its gates on most operations",
                    "its gates, but for a sample that was replayed on them: " + *cause});
  } else if (const Clocking clocking = clocking_of(design, context); clocking.is_needed()) {
    if (scope.is_proved) {
      list.push_back(
          {"handshake", "stalls on most inputs",
           "its handshake under stalls and resets, but for the sample: " + clocking.cause});
    } else if (scope.is_whole) {
      list.push_back({"traffic", "",
                      "each input after every other one and under all traffic: each ran under "
                      "random traffic"});
    }
  }
  if (!is_simulated && has_netlist(design) && !audit.spare_inputs.gap.empty()) {
    list.push_back({"ties", "its tag, its lanes and other codes of rm",
                    "whether a result depends on the tag, on another lane or on an unused code of "
                    "rm: " +
                        audit.spare_inputs.gap});
  }
  if (!is_simulated && !audit.readings.gap.empty()) {
    list.push_back({"assertions", "its assertions",
                    "its assertions and other code for a simulator, which only rtl can run here: " +
                        audit.readings.gap});
  } else if (!is_simulated && !audit.readings.assertion_limit.empty()) {
    list.push_back({"assertions", "its assertions in long runs",
                    "its assertions " + audit.readings.assertion_limit});
  }
  if (!audit.readings.synthesis_limit.empty())
    list.push_back({"synthesis", "what other tools synthesise", audit.readings.synthesis_limit});
  if (!audit.undefined.limit.empty() && no_datapath) {
    list.push_back({"undefined", "whether it can give an X",
                    "whether it can give an X: " + audit.undefined.limit});
  } else if (!audit.undefined.unproved_source.empty() && (no_datapath || !scope.is_whole)) {
    list.push_back({"undefined", "where an X can reach",
                    fmt::format("whether {} reaches only operations that are ignored{}",
                                audit.undefined.unproved_source,
                                no_datapath ? "" : ". It reaches none of the others that ran")});
  }
}

}  // namespace

void add_new(const std::vector<Unchecked>& items, std::vector<Unchecked>& list) {
  for (const Unchecked& item : items) {
    if (std::ranges::count(list, item) == 0) list.push_back(item);
  }
}

void add_unchecked(const Design& design, const RunScope& scope, const Context& context,
                   std::vector<Unchecked>& list) {
  List items;
  if (const Dut* dut = dut_of(design)) {
    add_ports(*design.unit, *dut, items);
    add_modes(design, *dut, scope.modes.value_or(live_modes(design)), items);
    add_rule(dut->rule, items);
    if (const RtlTranslation& vhdl = dut->rtl.translation(); !vhdl.limit.empty())
      items.push_back({"synthesis", vhdl.reservation, vhdl.limit});
  } else if (design.user_core) {
    add_core(*design.user_core, items);
  }
  if (!design.has_flags) items.push_back({"flags", "", "the flags, which --no-flags leaves out"});
  if (design.hardware->is_edited && std::ranges::any_of(scope.engines, reads_rtl))
    add_hardware(design, scope, context, items);
  if (std::ranges::count(scope.engines, EngineKind::tensor_core) > 0) {
    items.push_back(
        {"flags", "", "on tensor-core the flags, since it has none, and the bits of a NaN"});
  }
  add_new(items, list);
}

bool leaves_inputs_out(const Design& design) {
  const UserCore* const core = design.user_core.get();
  return match_rule(design).leaves_operations_out() ||
         (core != nullptr && has_sampled_forms(*core));
}

std::string verdict_reservation(const std::vector<Unchecked>& list) {
  Words briefs;
  for (const Unchecked& item : list) {
    if (!item.brief.empty() && std::ranges::count(briefs, item.brief) == 0)
      briefs.push_back(item.brief);
  }
  return briefs.empty() ? "" : "; not checked: " + listed(briefs);
}

}  // namespace axfp
