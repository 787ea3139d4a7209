// A network on a sample of pairs: every node's value, and what it would cost to change one.
//
// A replacement for a site either leaves a pair's product alone or gives what inverting the site
// gives. So one simulation with the site inverted prices every replacement, exactly.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/search/network.hpp"
#include "analysis/search/pairs.hpp"
#include "analysis/search/simd_loops.hpp"

namespace axfp::search {

class Simulation {
 public:
  /// `sample` is a whole number of blocks. Its last block only guards the limit on error, and adds
  /// nothing to the loss.
  Simulation(const Network& network, std::span<const Pair> sample, int mant);

  /// Starts anew from the network as it is now.
  void reset(const LossRule& rule);

  /// The number of blocks that have losses.
  std::size_t counted_blocks() const { return blocks_ - 1; }
  std::int64_t total_loss() const { return total_loss_; }
  Signal signal(Literal literal) const {
    return {&rows_[node_of(literal) * blocks_], (literal & 1) != 0};
  }

  /// Finds what reads the site, and prices its inversion on one block.
  void invert(const Site& site, std::size_t block);
  bool depends_on_site(std::uint32_t node) const { return is_changed_[node] != 0; }

  /// `changed` marks pairs of the block that invert() priced. forbids() says whether inverting the
  /// site breaks the limit on any of them, and added_loss() how much loss it adds on them all.
  bool forbids(const Block& changed) const { return (changed & is_forbidden_[block_]).any(); }
  int added_loss(const Block& changed) const {
    return loops_.sum_where(changed, added_losses_[block_]);
  }

  /// The pairs of a block on which the replacement's value differs from the site's.
  Block changes(const Replacement& replacement, std::size_t block) const;
  /// The loss that the replacement adds on the whole sample. Empty if it breaks the limit on some
  /// pair.
  std::optional<std::int64_t> added_loss(const Replacement& replacement);

  /// Updates the simulation, after the replacement that was priced last has been made in the
  /// network.
  void follow_replacement();

 private:
  GateRows rows_of(std::uint32_t node);
  void price_inversion(std::size_t first, std::size_t last);
  void find_products();

  const Network& network_;
  SimdLoops loops_ = best_loops();
  LossRule rule_;
  std::size_t blocks_;
  std::vector<TrueProducts> truth_;
  /// By node, and then by block.
  std::vector<Block> rows_;
  std::vector<Values> values_;
  std::vector<Losses> losses_;
  std::int64_t total_loss_ = 0;

  // The state of the simulation with the site inverted.
  Site site_;
  std::size_t block_ = 0;
  bool is_priced_whole_ = false;
  bool changes_any_pair_ = false;
  std::vector<char> is_changed_;
  std::vector<GateRows> changed_gates_;
  std::vector<Block> changed_rows_;
  struct ChangedOutput {
    Signal before;
    Signal after;
    std::uint16_t weight;
  };
  std::vector<ChangedOutput> changed_outputs_;
  std::vector<Losses> added_losses_;
  std::vector<Block> is_forbidden_;

  /// By node: where its row is while the site is inverted.
  std::vector<Signal> changed_signals_;
  std::vector<ValueBit> bits_;
};

}  // namespace axfp::search
