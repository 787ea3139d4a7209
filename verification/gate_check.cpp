#include "verification/gate_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <stdexcept>

#include "design/hardware.hpp"
#include "import/rtl/datapath.hpp"
#include "sim/engines/comparison.hpp"
#include "sim/gate_replay.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/rtl_audit.hpp"
#include "sim/verilator/dut_driver.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

/// The input bits of a few operations that the DUT's rule holds exactly. None if it holds all so.
std::vector<std::vector<bool>> strictly_held(const Design& design, Mode mode) {
  const MatchRule rule = match_rule(design);
  const ClassSet excused = rule.ignored | class_bit(OperationClass::nan, rule.any_nan);
  if (excused == 0) return {};
  Operations sample;
  generate(make_stimulus(design, Source::random, {mode}), {0, 256}, sample);
  Classifier classifier{design};
  classifier.classify(sample);
  const std::vector<OperandColumn> columns = operand_columns(design);
  constexpr std::size_t enough = 16;
  std::vector<std::vector<bool>> operations;
  for (std::size_t row = 0; row < sample.size() && operations.size() < enough; ++row) {
    if ((classifier.classes(row) & excused) != 0) continue;
    std::vector<bool>& bits = operations.emplace_back();
    const auto add = [&](std::uint64_t value, int width) {
      for (int k = 0; k < width; ++k) bits.push_back((value >> k & 1) != 0);
    };
    const Operation operation = sample[row];
    for (std::size_t k = 0; k < columns.size(); ++k)
      add(operation.operands[k], columns[k].type.width());
    add(static_cast<std::uint64_t>(mode.rounding), design.hardware->direction_bits(design));
    add(mode.flushes() ? 1 : 0, 1);
  }
  return operations;
}

void require_no_history(const Design& design, Mode mode, const Context& context) {
  auto [rtl, wrapper] = design.hardware->whole_unit(design);
  if (design.hardware->follows_model) wrapper.inputs.emplace_back("tag_i");
  const auto impurity = find_impurity(rtl, wrapper, context, strictly_held(design, mode));
  using frontend::Impurity;
  if (!impurity ||
      (impurity->kind != Impurity::history && impurity->kind != Impurity::uneven_paths))
    return;
  throw RtlError{fmt::format("{} fails: a result can depend on more than its own operation: {}",
                             rtl.label(), impurity->what())};
}

/// Blocks are short and full of resets, so they fill no deep queue and wrap no counter. Returns the
/// number of operations.
std::size_t require_lasting(const Design& design, OperationSpan passed, const Context& context) {
  DutDriver driver{design, context};
  const DutRun first = driver.run(passed);
  const std::vector<Result>& wanted = first.results;
  // Every clock is kept, so a slow or a wide unit gets fewer operations.
  constexpr std::size_t most_words = 1 << 24;
  const std::size_t words = (first.clocks.back().taken + 1) * (passed.columns + 1);
  const std::size_t length = std::min<std::size_t>(1 << 17, most_words * passed.size() / words);
  Operations repeated;
  while (repeated.size() < length) repeated.push_back(passed[repeated.size() % passed.size()]);
  const DutRun& run = driver.run(repeated, DutDriver::Pace::unbroken);
  const auto fail = [&](std::size_t clock, const std::string& cause) {
    throw RtlError{fmt::format("{} fails in clock {} of a long run with no reset: {}",
                               design.hardware->name, with_commas(clock), cause)};
  };
  if (wanted.size() < passed.size())
    throw std::logic_error{"operations that passed in Verilator did not finish a second time"};
  Comparer comparer{design};
  comparer.start(passed);
  const Range all{0, run.results.size()};
  for (std::size_t round = 0; round < all.block_count(passed.size()); ++round) {
    const auto [start, count] = all.block(round, passed.size());
    const auto found = std::span{run.results}.subspan(start, count);
    const auto wrong = comparer.find(std::array{ResultPair{found, wanted, match_rule(design)}});
    if (!wrong.empty()) {
      fail(run.clocks[start + wrong.front().row].taken,
           "an operation that was right before is wrong");
    }
  }
  if (run.fault) fail(run.fault->clock, run.cause_of_fault());
  return length;
}

GateCheck examine(const Design& design, OperationSpan passed, const Context& context) {
  GateCheck check{why_no_netlist(design, context).value_or("")};
  const bool is_pure = check.why_no_netlist.empty();
  check.fault = audit_rtl(design, context).fault;
  if (!check.fault.empty()) return check;
  // A netlist shows all of a pure design but its handshake.
  if (is_pure && design.hardware->timing != Hardware::Timing::handshake) return check;
  try {
    if (!is_pure) require_no_history(design, passed.modes[0], context);
    const std::uint64_t clocks = replay_on_gates(design, is_pure ? 512 : 8192, context);
    check.besides = clocks > 0 ? fmt::format("its gates follow Verilator through {} of a sample",
                                             counted(clocks, "clock"))
                               : "the replay on its gates is skipped, as it uses both clock edges";
    if (!design.hardware->follows_model) {
      check.besides += fmt::format("; it lasts through {} with no reset",
                                   counted(require_lasting(design, passed, context), "operation"));
    }
    if (!is_pure)
      context.notice(fmt::format("{}. Instead, {}", check.why_no_netlist, check.besides));
  } catch (const RtlError& error) {
    check.fault = error.what();
  }
  return check;
}

}  // namespace

void require_worth_running(const Design& design, std::span<const EngineKind> engines,
                           const Context& context) {
  if (std::ranges::none_of(engines, reads_rtl)) return;
  const RtlAudit& audit = audit_rtl(design, context);
  const bool is_simulated = std::ranges::count(engines, EngineKind::rtl) > 0;
  if (!is_simulated || (!design.hardware->follows_model && !audit.undefined.fault.empty()))
    require_sound_rtl(design, context);
}

GateCheck prepare_gate_check(const Design& design, OperationSpan passed, const Context& context) {
  struct Entry {
    std::mutex guard;
    std::optional<GateCheck> check;
  };
  static std::mutex guard;
  static std::map<std::string, Entry> known;
  const ModeSet modes = design.hardware->sound_modes.value_or(all_modes);
  const std::string key = snapshot_with_table(design).hash() + describe(design, modes);
  std::unique_lock lock{guard};
  Entry& entry = known[key];
  lock.unlock();
  const std::lock_guard entry_lock{entry.guard};
  if (!entry.check) entry.check = examine(design, passed, context);
  return *entry.check;
}

}  // namespace axfp
