// design/digest.hpp's terms, a vector at a time, for one Highway target.

#if HWY_TARGET != HWY_SCALAR

using TermTag = hn::ScalableTag<std::uint64_t>;
using Terms = hn::Vec<TermTag>;

/// A 64-bit product from three of 32 bits, which every target has.
AXFP_LANES Terms times(Terms z, std::uint64_t constant) {
  const hn::Repartition<std::uint32_t, TermTag> half_tag;
  const auto low = hn::BitCast(half_tag, z);
  const auto high = hn::BitCast(half_tag, hn::ShiftRight<32>(z));
  const auto constant_low = hn::Set(half_tag, static_cast<std::uint32_t>(constant));
  const auto constant_high = hn::Set(half_tag, static_cast<std::uint32_t>(constant >> 32));
  return hn::MulEven(low, constant_low) +
         hn::ShiftLeft<32>(hn::MulEven(high, constant_low) + hn::MulEven(low, constant_high));
}

AXFP_LANES Terms load_wide(const std::uint64_t* from) { return hn::Load(TermTag{}, from); }

AXFP_LANES Terms load_wide(const std::uint32_t* from) {
  return hn::PromoteTo(TermTag{}, hn::Load(hn::Rebind<std::uint32_t, TermTag>{}, from));
}

#endif

/// The digest of the first rows, which have these indices.
template <class Bits>
std::uint64_t digest_rows(const ResultChunk<Bits>& results, Range range) {
  const auto [first, count] = range;
  std::uint64_t sum = 0;
  std::size_t row = 0;
#if HWY_TARGET != HWY_SCALAR
  const TermTag tag;
  const std::size_t lanes = hn::Lanes(tag);
  Terms sums = hn::Zero(tag);
  Terms weyl = times(hn::Iota(tag, 1) + hn::Set(tag, first), golden_gamma);
  for (; row + lanes <= count; row += lanes) {
    Terms z = weyl + load_wide(&results.bits[row]) +
              hn::ShiftLeft<digest_flags_place>(load_wide(&results.flags[row]));
    z = times(z ^ hn::ShiftRight<30>(z), first_mixer);
    z = times(z ^ hn::ShiftRight<27>(z), second_mixer);
    sums += z ^ hn::ShiftRight<31>(z);
    weyl += hn::Set(tag, lanes * golden_gamma);
  }
  sum = hn::GetLane(hn::SumOfLanes(tag, sums));
#endif
  for (; row < count; ++row) {
    sum += digest_term(first + row,
                       {results.bits[row], static_cast<std::uint8_t>(results.flags[row])});
  }
  return sum;
}
