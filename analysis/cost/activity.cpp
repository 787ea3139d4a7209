#include "analysis/cost/activity.hpp"

#include <fmt/format.h>

#include <bit>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <deque>

#include "logic/simulator.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

/// A signal's values in 64 consecutive cycles, the first in the low bit.
using Cycles = logic::Lanes;
constexpr int block_cycles = logic::lane_count;
constexpr Cycles always = logic::all_lanes;

/// More transfers than any pipeline holds.
constexpr std::uint64_t filling_transfers = 2 * max_latency;
constexpr int max_stalled_blocks = 1 << 10;

class GateSimulation {
 public:
  GateSimulation(const GateModel& gates, const Wrapper& ports, const Transfers& transfers)
      : gates_{gates},
        ports_{ports},
        transfers_{transfers},
        simulator_{gates.graph},
        counts_(gates.graph.size()) {
    for (const logic::Graph::Register& flip_flop : gates.graph.registers())
      states_.push_back(flip_flop.initial.value_or(false) ? 1 : 0);
    for (const auto& [port, value] : transfers.constants) {
      if (!gates.ports.contains(port)) continue;
      const logic::Bits& bits = gates.ports.at(port);
      for (std::size_t bit = 0; bit < bits.size(); ++bit)
        simulator_.set(bits[bit], (value >> bit & 1) != 0 ? always : 0);
    }
    drive(ports.out_ready, always);
  }

  Activity run() {
    // Half a block of reset, and half a block to come out of it.
    drive(ports_.reset_n, always << block_cycles / 2);
    settle([] {});
    finish_block(0);
    drive(ports_.reset_n, always);
    drive(ports_.in_valid, always);

    for (int stalled = 0; sent_ < filling_transfers + transfers_.size();) {
      std::optional<Cycles> driven_for;
      settle([&] {
        if (driven_for != accepting()) drive_operands(driven_for.emplace(accepting()));
      });
      stalled = accepting() == 0 ? stalled + 1 : 0;
      if (stalled > max_stalled_blocks) throw RtlError{"the mapped gates stop taking operands"};
      finish_block(follow_transfers());
    }
    if (received_ == 0) throw RtlError{"the mapped gates give no result"};
    return activity();
  }

 private:
  Cycles handshake(const std::string& port) const {
    return port.empty() ? always : simulator_[gates_.ports.at(port).front()];
  }
  Cycles accepting() const { return handshake(ports_.in_ready); }
  void drive(const std::string& port, Cycles cycles) {
    if (!port.empty()) simulator_.set(gates_.ports.at(port).front(), cycles);
  }

  /// The run starts with the last transfers, to fill the pipeline, and then goes round to the
  /// first.
  std::size_t transfer_at(std::uint64_t number) const {
    const std::size_t size = transfers_.size();
    return (number + size - filling_transfers % size) % size;
  }

  void drive_operands(Cycles accepted) {
    for (const Transfers::Field& field : transfers_.operands) {
      std::array<Cycles, 64> planes{};
      std::uint64_t number = sent_;
      for (int cycle = 0; cycle < block_cycles; number += accepted >> cycle++ & 1) {
        const std::uint64_t operand = field.values[transfer_at(number)];
        for (int bit = 0; bit < field.width; ++bit) planes[bit] |= (operand >> bit & 1) << cycle;
      }
      const logic::Bits& bits = gates_.ports.at(field.port);
      for (int bit = 0; bit < field.width; ++bit)
        simulator_.set(bits[field.low_bit + bit], planes[bit]);
    }
  }

  /// Finds every signal's values in one block. A flip-flop's are its input's, a cycle later. Each
  /// pass makes at least one more cycle right, and a pipeline needs only as many passes as it has
  /// stages.
  template <class DriveInputs>
  void settle(DriveInputs drive_inputs) {
    for (int pass = 0, changes = 1; changes > 0; ++pass) {
      if (pass > block_cycles * block_cycles)
        throw RtlError{"the mapped gates' readiness keeps changing with their operands"};
      const Cycles accepted = accepting();
      drive_inputs();
      simulator_.evaluate();
      changes = accepted != accepting() ? 1 : 0;
      for (std::size_t k = 0; k < states_.size(); ++k) {
        const logic::Graph::Register& flip_flop = gates_.graph.registers()[k];
        const Cycles delayed = simulator_[flip_flop.next] << 1 | states_[k];
        changes += simulator_[flip_flop.value] != delayed ? 1 : 0;
        simulator_.set(flip_flop.value, delayed);
      }
    }
  }

  /// Counts the block's transfers and checks its results. Returns the cycles whose toggles count,
  /// which are those after the pipeline has been filled.
  Cycles follow_transfers() {
    const Cycles accepted = accepting();
    const Cycles valid = handshake(ports_.out_valid);
    Cycles counted = 0;
    for (int cycle = 0; cycle < block_cycles; ++cycle, ++cycle_) {
      if (sent_ - filling_transfers < transfers_.size()) counted |= Cycles{1} << cycle;
      if ((accepted >> cycle & 1) != 0) {
        ++sent_;
        due_.push_back(cycle_ + ports_.latency.value_or(0));
      }
      if (due_.empty() || due_.front() > cycle_ || (valid >> cycle & 1) == 0) continue;
      due_.pop_front();
      check_result(transfer_at(received_++), cycle);
    }
    return counted;
  }

  void check_result(std::size_t transfer, int cycle) const {
    if (!transfers_.is_checked[transfer]) return;
    for (const Transfers::Field& field : transfers_.results) {
      const logic::Bits& bits = gates_.ports.at(field.port);
      // An integer multiplier's port may be narrower than its product.
      const int width = std::min<int>(field.width, bits.size() - field.low_bit);
      std::uint64_t found = 0;
      for (int bit = 0; bit < width; ++bit)
        found |= (simulator_[bits[field.low_bit + bit]] >> cycle & 1) << bit;
      if ((found ^ field.values[transfer]) << (64 - width) == 0) continue;
      Words operands;
      for (const Transfers::Field& operand : transfers_.operands)
        operands.push_back(fmt::format("0x{:X}", operand.values[transfer]));
      throw RtlError{fmt::format("the mapped gates give 0x{:X} for {}, where 0x{:X} is right",
                                 found, fmt::join(operands, " "), field.values[transfer])};
    }
  }

  void finish_block(Cycles counted) {
    for (std::size_t k = 0; k < states_.size(); ++k)
      states_[k] = simulator_[gates_.graph.registers()[k].next] >> (block_cycles - 1);
    for (std::size_t node = 0; node < counts_.size(); ++node) {
      const Cycles now = simulator_[logic::literal_of(node)];
      Count& count = counts_[node];
      count.toggles += std::popcount((now ^ (now << 1 | count.last)) & counted);
      count.cycles_high += std::popcount(now & counted);
      count.last = now >> (block_cycles - 1);
    }
    counted_cycles_ += std::popcount(counted);
  }

  Activity activity() const {
    Activity found{counted_cycles_, transfers_.size() * transfers_.lanes};
    for (const auto& [name, literal] : gates_.nets) {
      const Count& count = counts_[logic::node_of(literal)];
      found.nets[name] = {count.toggles, logic::is_inverted(literal)
                                             ? found.cycles - count.cycles_high
                                             : count.cycles_high};
    }
    if (!ports_.clock.empty()) found.nets[ports_.clock] = {2 * found.cycles, found.cycles / 2};
    return found;
  }

  struct Count {
    std::uint64_t toggles = 0;
    std::uint64_t cycles_high = 0;
    Cycles last = 0;
  };

  const GateModel& gates_;
  const Wrapper& ports_;
  const Transfers& transfers_;
  logic::Simulator simulator_;
  /// By node.
  std::vector<Count> counts_;
  /// Each flip-flop's value in the block's first cycle.
  std::vector<Cycles> states_;
  /// For each transfer in the pipeline, the first cycle in which its result may appear.
  std::deque<std::uint64_t> due_;
  std::uint64_t cycle_ = 0;
  std::uint64_t sent_ = 0;
  std::uint64_t received_ = 0;
  std::uint64_t counted_cycles_ = 0;
};

}  // namespace

std::uint64_t Activity::toggles() const {
  std::uint64_t sum = 0;
  for (const auto& [name, net] : nets) sum += net.toggles;
  return sum;
}

Activity simulate(const GateModel& gates, const Wrapper& ports, const Transfers& transfers) {
  return GateSimulation{gates, ports, transfers}.run();
}

std::string saif_text(const Activity& activity, const std::string& top, double period_ps) {
  const auto period = static_cast<std::uint64_t>(std::ceil(period_ps));
  std::string text = fmt::format(
      "(SAIFILE\n(SAIFVERSION \"2.0\")\n(DIRECTION \"backward\")\n(DIVIDER / )\n(TIMESCALE 1 ps)\n"
      "(DURATION {})\n(INSTANCE {}\n  (NET\n",
      activity.cycles * period, top);
  for (const auto& [name, net] : activity.nets) {
    text += fmt::format(
        "    ({} (T0 {}) (T1 {}) (TC {}))\n",
        boost::replace_all_copy(boost::replace_all_copy(name, "[", "\\["), "]", "\\]"),
        (activity.cycles - net.cycles_high) * period, net.cycles_high * period, net.toggles);
  }
  return text + "  )\n)\n)\n";
}

}  // namespace axfp
