#include "analysis/search/simd_loops.hpp"

#include <algorithm>
#include <cstdlib>

// Highway includes this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "analysis/search/simd_loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace axfp::search::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR
// Masks are read a byte at a time, which takes eight lanes. This target has one.
#include "analysis/search/scalar_loops.inc"
#else

constexpr hn::CappedTag<std::uint16_t, 32> u16;
constexpr hn::RebindToSigned<decltype(u16)> i16;

HWY_INLINE const std::uint8_t* mask_bytes(const Block& block, std::size_t pair) {
  return reinterpret_cast<const std::uint8_t*>(block.words.data()) + pair / 8;
}

void toggle(std::span<const ValueBit> bits, const Values& from, Values& to) {
  // Four vectors at a time share each bit's weight, and don't wait for each other.
  constexpr std::size_t lanes = hn::MaxLanes(u16);
  for (std::size_t first = 0; first < Block::pairs; first += 4 * lanes) {
    hn::Vec<decltype(u16)> values[4];
    for (std::size_t k = 0; k < 4; ++k) values[k] = hn::Load(u16, &from[first + k * lanes]);
    for (const ValueBit& bit : bits) {
      const auto weight = hn::Set(u16, bit.weight);
      for (std::size_t k = 0; k < 4; ++k) {
        const auto is_set = hn::LoadMaskBits(u16, mask_bytes(bit.is_set, first + k * lanes));
        values[k] = hn::Xor(values[k], hn::IfThenElseZero(is_set, weight));
      }
    }
    for (std::size_t k = 0; k < 4; ++k) hn::Store(values[k], u16, &to[first + k * lanes]);
  }
}

void find_losses(const Values& values, const TrueProducts& truth, const LossRule& rule,
                 const Losses& base, Losses& losses, Block& is_forbidden) {
  const auto [shift, highest, is_squared, above, below] = rule;
  const auto largest_distance = hn::Set(u16, UINT16_MAX >> shift);
  const auto limit = hn::Set(u16, highest);
  // StoreMaskBits may write eight bytes, however few lanes there are.
  std::uint8_t marks[sizeof(Block) + 8];
  for (std::size_t k = 0; k < Block::pairs; k += hn::Lanes(u16)) {
    const auto value = hn::Load(u16, &values[k]);
    const auto exact = hn::Load(u16, &truth.values[k]);
    const auto distance = hn::Or(hn::SaturatedSub(value, exact), hn::SaturatedSub(exact, value));
    const auto error = hn::MulHigh(hn::ShiftLeftSame(hn::Min(distance, largest_distance), shift),
                                   hn::Load(u16, &truth.reciprocals[k]));
    hn::StoreMaskBits(u16, hn::Or(hn::Gt(error, limit), hn::Lt(value, hn::Set(u16, GateCore::one))),
                      &marks[k / 8]);
    auto loss = hn::ShiftLeft<1>(hn::Min(error, limit));
    if (is_squared) loss = hn::MulHigh(hn::ShiftLeft<1>(loss), hn::ShiftLeft<1>(loss));
    loss = hn::MulHigh(
        loss, hn::IfThenElse(hn::Gt(value, exact), hn::Set(u16, above), hn::Set(u16, below)));
    hn::Store(hn::Sub(hn::BitCast(i16, loss), hn::Load(i16, &base[k])), i16, &losses[k]);
  }
  hwy::CopyBytes<sizeof(Block)>(marks, is_forbidden.words.data());
}

int sum_where(const Block& is_counted, const Losses& losses) {
  const hn::Repartition<std::int32_t, decltype(i16)> i32;
  auto sum = hn::Zero(i32);
  auto other_sum = hn::Zero(i32);
  for (std::size_t k = 0; k < Block::pairs; k += hn::Lanes(i16)) {
    const auto counted = hn::IfThenElseZero(hn::LoadMaskBits(i16, mask_bytes(is_counted, k)),
                                            hn::Load(i16, &losses[k]));
    sum = hn::ReorderWidenMulAccumulate(i32, counted, hn::Set(i16, 1), sum, other_sum);
  }
  return hn::GetLane(hn::SumOfLanes(i32, hn::Add(sum, other_sum)));
}

#endif

void simulate(std::span<const GateRows> gates, std::size_t first, std::size_t last) {
  const hn::CappedTag<std::uint64_t, Block::pairs / 64> u64;
  for (const auto [a, b, result] : gates) {
    const auto a_sign = hn::Set(u64, -std::uint64_t{a.is_inverted});
    const auto b_sign = hn::Set(u64, -std::uint64_t{b.is_inverted});
    for (std::size_t block = first; block < last; ++block) {
      for (std::size_t k = 0; k < Block::pairs / 64; k += hn::Lanes(u64)) {
        hn::Store(hn::And(hn::Xor(hn::Load(u64, &a.blocks[block].words[k]), a_sign),
                          hn::Xor(hn::Load(u64, &b.blocks[block].words[k]), b_sign)),
                  u64, &result[block].words[k]);
      }
    }
  }
}

/// ErrorSums::add for a block, in a form that the compiler turns into vectors.
void add_errors(const Values& values, const std::uint32_t* reciprocals, std::uint32_t first,
                ErrorSums& sums) {
  std::int32_t sum = 0;
  std::uint32_t magnitudes = 0;
  std::uint64_t squares = 0;
  std::uint32_t largest = 0;
  for (std::size_t k = 0; k < Block::pairs; ++k) {
    const std::int32_t error = pair_error(values[k], reciprocals[k]);
    const std::uint32_t magnitude = std::abs(error);
    sum += error;
    magnitudes += magnitude;
    squares += std::uint64_t{magnitude} * magnitude;
    largest = std::max(largest, magnitude);
  }
  sums.sum += sum;
  sums.magnitudes += magnitudes;
  sums.squares += squares;
  if (ErrorSums::rank(largest, first) <= sums.worst) return;
  std::uint32_t k = 0;
  while (std::abs(pair_error(values[k], reciprocals[k])) != static_cast<int>(largest)) ++k;
  sums.worst = ErrorSums::rank(largest, first + k);
}

SimdLoops loops() { return {simulate, toggle, find_losses, sum_where, add_errors}; }

}  // namespace axfp::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace axfp::search {

HWY_EXPORT(loops);

SimdLoops best_loops() { return HWY_DYNAMIC_DISPATCH(loops)(); }

}  // namespace axfp::search
#endif
