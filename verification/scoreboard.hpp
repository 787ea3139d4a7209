#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/engines/engine_list.hpp"
#include "sim/verilator/port_monitor.hpp"
#include "sim/verilator/simulator.hpp"
#include "verification/block.hpp"
#include "verification/gate_check.hpp"

namespace axfp {

class Coverage;
class DutScoreboard;

struct CheckOptions {
  std::vector<EngineKind> engines;
  Context context;
  /// Any NaN matches a vector file's NaN.
  bool any_nan = false;
  /// The RTL's results are compared in order, not clock by clock.
  bool any_latency = false;
  /// Collects what the checks reach, if it is set.
  Coverage* coverage = nullptr;

  bool has(EngineKind kind) const;
  bool has_netlist() const;
};

struct Mismatch {
  /// In the block. For a port, the oldest operation whose result was still to come.
  std::size_t position = 0;
  /// Either this, or the results in the order of `engines`.
  std::optional<PortMismatch> port;
  std::vector<Result> results;
  std::vector<EngineKind> engines;
  /// Where a packed unit's RTL gave its result.
  int lane = 0;
};

struct Verdict {
  std::uint64_t operations = 0;
  std::uint64_t clocks = 0;
  std::uint64_t mismatches = 0;
  /// Of those, the ones where engines differ from each other and not only from a vector file.
  std::uint64_t among_engines = 0;
  /// And the ones where a DUT would match if any NaN did.
  std::uint64_t in_nans_alone = 0;
  std::optional<Mismatch> first;
  /// Of the first few.
  std::vector<std::size_t> positions;
  /// It ends a block, and may come after wrong results.
  std::optional<PortMismatch> port_mismatch;
  /// For a DUT.
  ClassTally by_class;
  /// For a user's RTL on rtl, once the block has passed there.
  std::optional<GateCheck> gates;

  /// `results` has each engine's, for the whole block.
  void add_mismatch(std::size_t position, const std::vector<std::vector<Result>>& results,
                    bool engines_agree);
  void add_port_mismatch(const PortMismatch& port, std::size_t block_size);
};

bool matches(const Expectation& expected, Result result, Format format, bool any_nan);

/// Without the flags, for an engine that has none.
Expectation as_seen_by(EngineKind kind, Expectation expected);

/// Whether an engine's result is `wanted`, in all that the engine can give.
bool agrees(EngineKind kind, Result result, Result wanted, Format format);

/// Checks blocks of one design on a set of engines. Each thread makes its own.
///
/// The RTL runs in lock-step with the model: both get the same inputs in every clock, and all
/// outputs are compared in every clock. The other engines are compared result by result.
/// A block that a user's RTL passes in Verilator then runs on its netlist too.
class Scoreboard {
 public:
  Scoreboard(Design design, CheckOptions options);
  ~Scoreboard();

  Verdict check(const Block& block);
  /// Hands the RTL's own coverage counts over.
  void finish();
  /// Of the last engine in the options, for the last block.
  std::span<const Result> last_results() const { return results_.back(); }

 private:
  Verdict check_on_own_engines(const Block& block);
  Verdict check_on_gates(const Block& block, Verdict simulated);
  /// Fills seen_, and returns the number of clocks.
  std::size_t run_in_lock_step(const Block& block);

  Design design_;
  CheckOptions options_;
  /// One for each engine; null for those that are clocked.
  std::vector<std::unique_ptr<Engine>> engines_;
  std::vector<std::vector<Result>> results_;

  /// If there is one, it does all the work.
  std::unique_ptr<DutScoreboard> dut_;
  std::optional<Simulator> rtl_;
  Traffic traffic_;
  std::vector<Outputs> rtl_outputs_;
  Observation seen_;

  bool is_audited_ = false;
  std::optional<GateCheck> gate_check_;
  std::unique_ptr<Scoreboard> on_gates_;
};

}  // namespace axfp
