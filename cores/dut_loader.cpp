#include "cores/dut_loader.hpp"

#include <fmt/format.h>

#include <map>

#include "cores/dut_shells.hpp"
#include "cores/loader.hpp"
#include "frontend/datapath.hpp"
#include "frontend/undefined_bits.hpp"
#include "sim/rtl_parameters.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

void require_coherent_roles(const UserModule& module, const std::optional<int>& latency) {
  const auto refuse = [&](std::string_view why) {
    throw InputError{"{}, with {}: {}", module.name(), module.bindings(), why};
  };
  for (const auto& [role, needed] : {std::pair{"in_ready", "in_valid"},
                                     {"in_ready", "out_valid"},
                                     {"out_valid", "in_valid"},
                                     {"out_ready", "out_valid"}}) {
    if (module.has(role) && !module.has(needed))
      refuse(fmt::format("{} needs {}: name it with --ports {}=PORT", role, needed, needed));
  }
  if (module.has("out_ready") && !module.has("in_ready")) {
    refuse(fmt::format("with no in_ready it can't be stalled: name one, or --tie {}=1",
                       module.port("out_ready").name));
  }
  for (const char* single : {"invalid", "overflow", "underflow", "inexact"}) {
    if (module.has("flags") && module.has(single))
      refuse("it takes flags, or the flags singly, but not both");
  }
  const bool holds_state = module.elaboration().holds_state;
  if (holds_state && !module.has("clk"))
    refuse("it holds a register or a latch, but has no clock: name one with --ports clk=PORT");
  if (latency && module.has("out_valid"))
    refuse("--latency does not apply, since out_valid says when a result is there");
  if (latency > 0 && !module.has("clk")) refuse("--latency does not apply, since it has no clock");
  if (holds_state && !latency && !module.has("out_valid")) {
    refuse(
        "it has a clock but no out_valid: give --latency N, the rising edges from operands to "
        "result");
  }
}

/// A latency that is too short shows as the registers' undefined first values, which is not the
/// cause.
void refuse_early_latency(const Dut& dut, const Context& context) {
  Shell later = dut.shell;
  later.latency = max_module_latency;
  if (!find_undefined_bits(dut.rtl, later, context).fault.empty()) return;
  obtain_combinational_datapath(dut.rtl, dut.shell, context);  // Its error gives the true latency.
}

void require_defined_outputs(const Dut& dut, const Context& context) {
  const UndefinedBits found = find_undefined_bits(dut.rtl, dut.shell, context);
  for (const std::string& warning : found.warnings) context.notice("warning: " + warning);
  if (!found.fault.empty()) {
    if (dut.timing == Dut::Timing::fixed_latency) refuse_early_latency(dut, context);
    throw RtlError{fmt::format("{} fails: {}", dut.name, found.fault)};
  }
  if (found.is_undecided)
    context.notice(
        fmt::format("warning: whether {} can give an X is not known: {}", dut.name, found.limit));
}

}  // namespace

std::shared_ptr<const Dut> load_dut(const DutSettings& settings, const Design& design,
                                    const Context& context) {
  UserModule module{settings.module, context};
  module.bind(dut_roles(design));
  require_coherent_roles(module, settings.module.latency);

  Dut dut{.settings = settings,
          .rtl = module.rtl().with({{"axfp_dut_shells.sv", dut_shells(module, design)}}),
          .shell = dut_shell(module, design),
          .ports = module.elaboration().ports,
          .name = module.name(),
          .bindings = module.bindings(),
          .unused_outputs = module.unused_outputs(),
          .latency = settings.module.latency.value_or(0),
          .has_rounding_port = module.has("rm"),
          .direction_bits = direction_bits(design),
          .has_ftz_port = module.has("ftz"),
          .rule = {flags_with_ports(module), settings.any_nan, settings.ignored}};
  dut.timing = module.has("out_valid") ? Dut::Timing::handshake
               : module.has("clk")     ? Dut::Timing::fixed_latency
                                       : Dut::Timing::combinational;
  dut.shell.latency = settings.module.latency;

  const Words& unused = dut.unused_outputs;
  context.notice(fmt::format(
      "{}: {}{}", dut.name, dut.bindings,
      unused.empty() ? ""
                     : fmt::format("; no role, so not compared: {}", fmt::join(unused, ", "))));
  require_defined_outputs(dut, context);
  return std::make_shared<const Dut>(std::move(dut));
}

CodeLoader make_code_loader(const Context& context) {
  using Known = std::map<Words, std::shared_ptr<const Dut>>;
  const auto load = [context, known = std::make_shared<Known>()](const Options& options,
                                                                 const Design& design) {
    const DutSettings settings = read_dut_settings(options);
    Design shape = default_design(*design.unit, design.format);
    shape.out_format = design.out_format;
    shape.fixed_mode = design.fixed_mode;
    shape.rules.more_rounding = design.rules.more_rounding;
    shape.random_bits = design.random_bits;
    std::shared_ptr<const Dut>& dut =
        (*known)[dut_words(settings) + design_words(shape, all_modes) +
                 Words{operand_declarations(design)}];
    if (!dut) dut = load_dut(settings, design, context);
    return dut;
  };
  return {make_core_loader(context), load, context.on_notice};
}

}  // namespace axfp
