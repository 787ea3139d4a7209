#include "logic/compile/gate_loop.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace axfp::logic {
namespace {

/// Signals from before the loop keep their registers all through it, and a thread has 255.
constexpr std::ptrdiff_t most_held = 190;
/// Each bit halves the number of threads.
constexpr int most_looped_bits = 4;

/// The share of a tile's instructions that each further bit must save.
constexpr double least_gain = 0.05;

/// Instructions for each tile if a loop goes over these bits, or infinity if it can't.
double cost_of_loop(const Netlist& netlist, const std::vector<std::uint32_t>& reached,
                    std::uint32_t looped) {
  constexpr int for_transposing = 250;
  const auto is_inside = [&](Netlist::Signal signal) { return (reached[signal] & looped) != 0; };
  std::vector<char> is_held(reached.size());
  std::size_t inside = 0;
  for (Netlist::Signal made = netlist.first_gate(); made < reached.size(); ++made) {
    if (!is_inside(made)) continue;
    ++inside;
    for (const Netlist::Signal input : netlist.gate(made).inputs)
      is_held[input] = is_inside(input) ? 0 : 1;
  }
  if (std::ranges::count(is_held, 1) > most_held) return INFINITY;
  return static_cast<double>(for_transposing + inside +
                             ((netlist.gates.size() - inside) >> std::popcount(looped)));
}

}  // namespace

std::vector<std::uint32_t> reached_by(const Netlist& netlist, std::span<const CountedBit> bits) {
  std::vector<std::uint32_t> reached(netlist.first_gate());
  for (std::size_t k = 0; k < bits.size(); ++k) reached[1 + bits[k].input] = 1U << k;
  for (const auto& [table, in] : netlist.gates)
    reached.push_back(reached[in[0]] | reached[in[1]] | reached[in[2]]);
  return reached;
}

std::vector<CountedBit> choose_looped_bits(const Netlist& netlist,
                                           std::span<const CountedBit> candidates) {
  const std::vector<std::uint32_t> reached = reached_by(netlist, candidates);
  std::uint32_t looped = 0;
  for (int round = 0; round < most_looped_bits; ++round) {
    std::uint32_t best = looped;
    double least = (1 - least_gain) * cost_of_loop(netlist, reached, looped);
    for (std::size_t k = 0; k < candidates.size(); ++k) {
      const double cost = cost_of_loop(netlist, reached, looped | 1U << k);
      if (cost >= least) continue;
      least = cost;
      best = looped | 1U << k;
    }
    if (best == looped) break;
    looped = best;
  }
  std::vector<CountedBit> chosen;
  for (; looped != 0; looped &= looped - 1) chosen.push_back(candidates[std::countr_zero(looped)]);
  return chosen;
}

}  // namespace axfp::logic
