// Simulated annealing by resubstitution: a move writes one gate anew, with up to two gates over
// other signals. It need not keep the function, since area and error are traded at a price. In each
// step:
//
// 1. A few gates are tried as a NOR in place of a NAND, or the reverse.
// 2. A gate or an output is picked at random, as the site, and simulated with its value inverted.
// 3. Signals near the site, which don't depend on it, are collected as divisors.
// 4. Replacements made of those are priced on one block of the sample: their area, plus the price
//    of the error that they add.
// 5. The best few are priced on the whole sample. The first whose cost is within a random
// allowance,
//    which the temperature scales, is made.
#pragma once

#include <climits>
#include <span>
#include <vector>

#include "analysis/search/mapping.hpp"
#include "analysis/search/random_generator.hpp"
#include "analysis/search/simulation.hpp"

namespace axfp::search {

/// Every price is in transistors.
struct Prices {
  /// A move that costs this much is taken half the time.
  double temperature = 0;
  /// The price of each unit of the sample's loss, which is its summed error (see LossRule). A unit
  /// above `target_loss` costs more.
  double loss = 0;
  double target_loss = 0;

  double of_loss(double total) const;
};

class Annealer {
 public:
  /// Simulation says what `sample` must hold. No move lengthens a path beyond `max_depth` gates.
  Annealer(const GateCore& core, std::span<const Pair> sample, const LossRule& rule, int max_depth,
           RandomGenerator& random, int output_price = 0);

  const Network& network() const { return network_; }
  std::int64_t total_loss() const { return simulation_.total_loss(); }

  /// Prices the replacements for a random site, and may make one.
  void step(const Prices& prices);

 private:
  struct Candidate {
    Replacement replacement;
    int added_area = 0;
    /// Its cost on one block, plus noise that breaks ties at random.
    double rank = 0;
  };

  int price_of_gates();
  void swap_kinds();
  Site pick_site();
  void collect_divisors();
  /// Finds the divisors, in either polarity, that are 1 on nearly all pairs where `wanted` is. Only
  /// such a "cover" can be an operand of an AND that gives `wanted`.
  void find_covers(const Block& wanted, std::vector<Literal>& covers) const;
  void propose_all();
  void propose_ands(std::span<const Literal> covers, Replacement form);
  void propose(Replacement replacement);
  bool is_as_now(const Replacement& replacement) const;
  double cost_of(int added_area, double added_loss) const;
  bool make(const Candidate& candidate);

  Network network_;
  /// The network as it was before a move that may be taken back.
  Network before_;
  Simulation simulation_;
  Mapper mapper_;
  int gates_price_ = 0;
  int max_depth_;
  RandomGenerator& random_;

  // The state of the present step.
  Prices prices_;
  Site site_;
  std::size_t block_ = 0;
  /// The most that the move may cost.
  double allowance_ = 0;
  int freed_area_ = 0;
  /// The most loss that a replacement may add on the one block, and still be worth the area that it
  /// frees.
  double loss_budget_ = 0;
  std::vector<std::uint32_t> divisors_;
  std::vector<char> nearness_;
  std::vector<Literal> covers_;
  std::vector<Literal> inner_covers_;
  std::vector<Candidate> candidates_;
};

}  // namespace axfp::search
