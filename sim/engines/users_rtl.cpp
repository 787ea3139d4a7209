#include "sim/engines/users_rtl.hpp"

#include "design/dut.hpp"
#include "import/rtl/datapath.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/rtl_audit.hpp"
#include "sim/verilator/dut_driver.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

/// Whether operations give other results, in the same clocks, once those between them change. A
/// unit may have state of its own, such as a random generator, and still pass this.
bool mixes_operations(const Design& design, const Context& context) {
  constexpr std::size_t count = 1024;
  constexpr std::size_t spacing = 3;
  const Dut& dut = *design.dut;
  Operations pool;
  generate(make_stimulus(design, Source::random,
                         live_modes(design, dut.sound_modes.value_or(all_modes))),
           {0, 2 * count}, pool);
  const auto results = [&](std::size_t offset_of_others) {
    Operations operations;
    for (std::size_t k = 0; k < count; ++k)
      operations.push_back(pool[k % spacing == 0 ? k : k + offset_of_others]);
    return DutDriver{design, context}.run(operations, DutDriver::Pace::steady).results;
  };
  const std::vector<Result> first = results(0);
  const std::vector<Result> second = results(count);
  for (std::size_t k = 0; k < std::min(first.size(), second.size()); k += spacing) {
    if (!is_ignored(design, dut.rule.ignored, pool[k]) &&
        !dut.rule.matches(design.out_format, first[k], second[k]))
      return true;
  }
  return false;
}

/// The inputs change in every clock, so the figures of such a unit would be noise.
void refuse_mixed_operations(const Design& design, const Context& context) {
  using frontend::Impurity;
  const Dut& dut = *design.dut;
  if (dut.timing != Dut::Timing::fixed_latency) return;
  const std::optional<Impurity> impurity = find_impurity(dut.rtl, dut.wrapper, context);
  if (!impurity) return;
  if (impurity->kind == Impurity::uneven_paths)
    throw RtlError{fmt::format("{} has no one latency: {}", dut.name, impurity->what())};
  if (mixes_operations(design, context)) {
    throw RtlError{fmt::format(
        "{} fails: with a new operation in every clock, a result depends on other operations: {}",
        dut.name, impurity->what())};
  }
}

}  // namespace

EngineKind fastest_rtl_engine(const Design& design, const Context& context) {
  const std::optional<std::string> cause = why_no_netlist(design, context);
  if (!cause) return netlist_engine();
  context.notice("this runs in Verilator, which is far slower than a netlist: " + *cause);
  return EngineKind::rtl;
}

EngineKind engine_for_results(std::optional<EngineKind> wanted, const Design& design,
                              const Context& context) {
  if (design.dut && wanted && !reads_rtl(*wanted))
    throw InputError{"--dut runs only on the rtl and netlist engines, not on {}",
                     to_string(*wanted)};
  if (design.dut || (wanted && reads_rtl(*wanted))) require_sound_rtl(design, context);
  if (!design.dut) return usable_engine(wanted, design);
  refuse_mixed_operations(design, context);
  return usable_engine(wanted ? *wanted : fastest_rtl_engine(design, context), design);
}

void refuse_dut(const Design& design, std::string_view what) {
  if (design.dut) throw InputError{"{} does not apply to --dut", what};
}

}  // namespace axfp
