// What a kernel does with the reference's results besides their digest: nothing, or a comparison.
//
// A kernel calls `look` for an index's place as early as it can, and `take` once it has the
// results. So a load is under way while the reference computes. Both take one index, or `width` of
// them from a multiple of that on. Places rise as indices do, but have only 32 bits.
#pragma once

#include <array>
#include <cstdint>

#include "design/digest.hpp"
#include "gpu/cuda_lanes.cuh"
#include "gpu/grid.cuh"
#include "gpu/launchers.hpp"

namespace axfp::gpu {

/// Drops the first value. A loop that is not unrolled goes through an array in this way, since an
/// index that is no constant would move the array from registers to memory.
template <class T, std::size_t count>
AXFP_LANES void shift_in(std::array<T, count>& values, T last) {
#pragma unroll
  for (std::size_t k = 1; k < count; ++k) values[k - 1] = values[k];
  values.back() = last;
}

struct DigestAlone {
  static constexpr unsigned width = 1;
  static constexpr bool with_digest = true;
  std::uint64_t* total;

  AXFP_LANES std::uint32_t place_of(std::uint64_t /*index*/) const { return 0; }

  struct Seen {};
  template <std::size_t count>
  AXFP_LANES Seen look(std::uint32_t /*place*/) const {
    return {};
  }
  AXFP_LANES void take(Seen /*seen*/, std::uint64_t /*index*/,
                       std::array<Result, width> /*results*/) {}
  AXFP_LANES void finish(std::uint64_t sum) const { add_to(total, sum); }
};

class AgainstNetlist {
 public:
  /// With loads of one word, too few bytes are under way to keep the memory busy.
  static constexpr unsigned width = 4;

  AgainstNetlist(const NetlistResults& found, bool needs_digest, DeviceTotals* totals)
      : with_digest{needs_digest}, found_{found}, totals_{totals} {
    constexpr int narrow_bits = ResultLayout::narrow_bits;
    const std::uint32_t flags = found.rule.flags;
    if (found.layout.words() > 1) {
      flags_ = found.flags();
      flags_mask_ = flags * 0x01010101U;
    } else {
      flag_weight_ = 1U << narrow_bits;
      word_mask_ = flags << narrow_bits | (flag_weight_ - 1);
    }
  }

  /// Each result's first word, and a byte of flags for each unless those are in the word.
  template <std::size_t count>
  struct Seen {
    std::array<std::uint32_t, count> words;
    std::uint32_t flags;
  };

  AXFP_LANES std::uint32_t place_of(std::uint64_t index) const {
    return static_cast<std::uint32_t>(index) - static_cast<std::uint32_t>(found_.first);
  }

  template <std::size_t count>
  AXFP_LANES Seen<count> look(std::uint32_t place) const {
    if constexpr (count == 1) {
      return {{__ldg(found_.words + place)}, flags_ != nullptr ? __ldg(flags_ + place) : 0U};
    } else {
      const uint4 words = __ldg(reinterpret_cast<const uint4*>(found_.words + place));
      return {
          {words.x, words.y, words.z, words.w},
          flags_ != nullptr ? __ldg(reinterpret_cast<const std::uint32_t*>(flags_ + place)) : 0};
    }
  }

  /// What was seen settles nearly every case. The whole rule judges the others.
  template <std::size_t count>
  AXFP_LANES void take(const Seen<count>& seen, std::uint64_t index,
                       std::array<Result, count> results) {
    std::uint32_t differences = 0;
    std::uint32_t flags = 0;
#pragma unroll
    for (std::size_t k = 0; k < count; ++k) {
      differences |= seen.words[k] ^ (static_cast<std::uint32_t>(results[k].bits) +
                                      results[k].flags * flag_weight_);
      flags += std::uint32_t{results[k].flags} << 8 * k;
    }
    differences = (differences & word_mask_) | ((seen.flags ^ flags) & flags_mask_);
    if (differences == 0 && found_.layout.result_bits <= slice_bits) return;
#pragma unroll 1
    for (unsigned k = 0; k < count; ++k, shift_in(results, {})) {
      if (!found_.matches(index + k, results.front())) mismatches_.note(index + k);
    }
  }

  AXFP_LANES void finish(std::uint64_t sum) const {
    add_to(&totals_->digest, sum);
    mismatches_.finish(totals_);
  }

  bool with_digest;

 private:
  NetlistResults found_;
  DeviceTotals* totals_;
  MismatchCounter mismatches_;
  const std::uint8_t* flags_ = nullptr;
  std::uint32_t flag_weight_ = 0;
  std::uint32_t word_mask_ = ~0U;
  std::uint32_t flags_mask_ = 0;
};

/// A whole kernel's work: the grid's threads share a range, an index at a time.
template <class Sink, class ResultAt>
AXFP_LANES void take_singly(Range range, Sink& sink, ResultAt result_at) {
  std::uint64_t sum = 0;
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const std::uint64_t index = range.first + k;
    const auto seen = sink.template look<1>(sink.place_of(index));
    const Result result = result_at(index);
    sink.take(seen, index, std::array{result});
    if (sink.with_digest) sum += digest_term(index, result);
  }
  sink.finish(sum);
}

}  // namespace axfp::gpu
