#include "analysis/search/simulation.hpp"

#include <algorithm>
#include <utility>

namespace axfp::search {

Simulation::Simulation(const Network& network, std::span<const Pair> sample, int mant)
    : network_{network},
      blocks_{sample.size() / Block::pairs},
      truth_(blocks_),
      rows_{input_rows(sample, mant)},
      values_(blocks_),
      losses_(blocks_),
      added_losses_(blocks_),
      is_forbidden_(blocks_) {
  constexpr std::uint64_t one = std::uint64_t{GateCore::one} << reciprocal_fraction_bits;
  for (std::size_t k = 0; k < sample.size(); ++k) {
    const std::uint64_t reciprocal = sample[k].reciprocal;
    if (reciprocal == 0) continue;
    const auto narrowed = [](std::uint64_t x) { return std::min<std::uint64_t>(x, UINT16_MAX); };
    TrueProducts& truth = truth_[k / Block::pairs];
    truth.values[k % Block::pairs] = narrowed((one + reciprocal / 2) / reciprocal);
    truth.reciprocals[k % Block::pairs] = narrowed(reciprocal >> (reciprocal_fraction_bits - 16));
  }
}

void Simulation::reset(const LossRule& rule) {
  rule_ = rule;
  rows_.resize(network_.node_count() * blocks_);
  changed_rows_.resize(rows_.size());
  changed_signals_.resize(network_.node_count());
  changed_gates_.clear();
  for (const std::uint32_t node : network_.order()) changed_gates_.push_back(rows_of(node));
  loops_.simulate(changed_gates_, 0, blocks_);
  find_products();
}

GateRows Simulation::rows_of(std::uint32_t node) {
  const Network::Gate& gate = network_.gate(node);
  return {signal(gate.a), signal(gate.b), &rows_[node * blocks_]};
}

void Simulation::find_products() {
  static constexpr Values zeros{};
  static constexpr Losses none{};
  const Block all = Block{}.inverted_if(true);
  total_loss_ = 0;
  for (std::size_t block = 0; block < blocks_; ++block) {
    bits_.clear();
    for (int bit = 0; bit < std::ssize(network_.outputs()); ++bit) {
      if (const Literal output = network_.outputs()[bit]; output != low)
        bits_.push_back({signal(output)[block], network_.weight_of(bit)});
    }
    loops_.toggle(bits_, zeros, values_[block]);
    loops_.find_losses(values_[block], truth_[block], rule_, none, losses_[block],
                       is_forbidden_[block]);
    if (block < counted_blocks()) total_loss_ += loops_.sum_where(all, losses_[block]);
  }
}

void Simulation::invert(const Site& site, std::size_t block) {
  site_ = site;
  block_ = block;
  is_priced_whole_ = false;
  is_changed_.assign(network_.node_count(), 0);
  changed_gates_.clear();
  changed_outputs_.clear();
  if (site.output) {
    changed_outputs_.push_back(
        {signal(site.literal), signal(inverse(site.literal)), network_.weight_of(*site.output)});
    return price_inversion(block, block + 1);
  }

  const auto changed = [&](Literal literal) {
    if (!depends_on_site(node_of(literal))) return signal(literal);
    const auto [blocks, is_inverted] = changed_signals_[node_of(literal)];
    return Signal{blocks, is_inverted != ((literal & 1) != 0)};
  };
  is_changed_[node_of(site.literal)] = 1;
  changed_signals_[node_of(site.literal)] = signal(inverse(site.literal));
  for (const std::uint32_t node : network_.order()) {
    const Network::Gate& gate = network_.gate(node);
    if ((is_changed_[node_of(gate.a)] | is_changed_[node_of(gate.b)]) == 0) continue;
    // The same few rows serve every site, and so stay in the cache.
    Block* const row = &changed_rows_[changed_gates_.size() * blocks_];
    changed_gates_.push_back({changed(gate.a), changed(gate.b), row});
    is_changed_[node] = 1;
    changed_signals_[node] = {row};
  }
  for (int bit = 0; bit < std::ssize(network_.outputs()); ++bit) {
    if (const Literal output = network_.outputs()[bit]; depends_on_site(node_of(output)))
      changed_outputs_.push_back({signal(output), changed(output), network_.weight_of(bit)});
  }
  price_inversion(block, block + 1);
}

void Simulation::price_inversion(std::size_t first, std::size_t last) {
  loops_.simulate(changed_gates_, first, last);
  Values values;
  for (std::size_t block = first; block < last; ++block) {
    bits_.clear();
    for (const auto& [before, after, weight] : changed_outputs_)
      bits_.push_back({before[block] ^ after[block], weight});
    loops_.toggle(bits_, values_[block], values);
    loops_.find_losses(values, truth_[block], rule_, losses_[block], added_losses_[block],
                       is_forbidden_[block]);
  }
}

Block Simulation::changes(const Replacement& replacement, std::size_t block) const {
  const Block inner = signal(replacement.a)[block] & signal(replacement.b)[block];
  return (inner.inverted_if(replacement.inverts_inner) & signal(replacement.outer)[block]) ^
         signal(site_.literal ^ replacement.inverts_outer)[block];
}

std::optional<std::int64_t> Simulation::added_loss(const Replacement& replacement) {
  changes_any_pair_ = false;
  std::int64_t added = 0;
  // Start with the last block, whose witnesses are the likeliest to forbid the replacement.
  for (std::size_t block = blocks_; block-- > 0;) {
    const Block changed = changes(replacement, block);
    if (!changed.any()) continue;
    changes_any_pair_ = true;
    if (!std::exchange(is_priced_whole_, true)) price_inversion(0, blocks_);
    if ((changed & is_forbidden_[block]).any()) return std::nullopt;
    if (block < counted_blocks()) added += loops_.sum_where(changed, added_losses_[block]);
  }
  return added;
}

void Simulation::follow_replacement() {
  changed_gates_.clear();
  for (const std::uint32_t node : network_.new_gates()) changed_gates_.push_back(rows_of(node));
  if (changes_any_pair_) {
    for (const std::uint32_t node : network_.order()) {
      if (depends_on_site(node)) changed_gates_.push_back(rows_of(node));
    }
  }
  loops_.simulate(changed_gates_, 0, blocks_);
  if (changes_any_pair_) find_products();
}

}  // namespace axfp::search
