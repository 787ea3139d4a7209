// Scalar versions of the loops that read or write masks, for a processor with no vectors.
// simd_loops.cpp includes this.

HWY_INLINE bool has_pair(const Block& block, std::size_t pair) {
  return (block.words[pair / 64] >> pair % 64 & 1) != 0;
}

HWY_INLINE void toggle(std::span<const ValueBit> bits, const Values& from, Values& to) {
  to = from;
  for (const ValueBit& bit : bits) {
    for (std::size_t k = 0; k < Block::pairs; ++k) to[k] ^= has_pair(bit.is_set, k) * bit.weight;
  }
}

HWY_INLINE void find_losses(const Values& values, const TrueProducts& truth, const LossRule& rule,
                            const Losses& base, Losses& losses, Block& is_forbidden) {
  is_forbidden = {};
  for (std::size_t k = 0; k < Block::pairs; ++k) {
    const std::uint32_t distance =
        std::min(std::abs(values[k] - truth.values[k]), UINT16_MAX >> rule.shift);
    const std::uint32_t error = (distance << rule.shift) * truth.reciprocals[k] >> 16;
    if (error > rule.limit || values[k] < GateCore::one) is_forbidden.set(k);
    std::uint32_t loss = 2 * std::min<std::uint32_t>(error, rule.limit);
    if (rule.is_squared) loss = 4 * loss * loss >> 16;
    loss = loss * (values[k] > truth.values[k] ? rule.above : rule.below) >> 16;
    losses[k] = static_cast<std::int16_t>(loss - base[k]);
  }
}

HWY_INLINE int sum_where(const Block& is_counted, const Losses& losses) {
  int sum = 0;
  for (std::size_t k = 0; k < Block::pairs; ++k) sum += has_pair(is_counted, k) * losses[k];
  return sum;
}
