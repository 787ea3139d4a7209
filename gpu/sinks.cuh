// What a kernel does with the reference's results besides their digest: nothing, or a comparison.
//
// A kernel calls `look` for an index as early as it can, and `take` once it has the result. So a
// load is under way while the reference computes.
#pragma once

#include <cstdint>

#include "gpu/cuda_lanes.cuh"
#include "gpu/grid.cuh"
#include "gpu/kernels.hpp"

namespace axfp::gpu {

struct DigestAlone {
  static constexpr bool with_digest = true;
  std::uint64_t* total;

  struct Seen {};
  AXFP_LANES Seen look(std::uint64_t /*index*/) const { return {}; }
  AXFP_LANES void take(Seen /*seen*/, std::uint64_t /*index*/, Result /*result*/) {}
  AXFP_LANES void finish(std::uint64_t sum) const { add_to(total, sum); }
};

class AgainstNetlist {
 public:
  AgainstNetlist(const NetlistResults& found, bool needs_digest, DeviceTotals* totals)
      : with_digest{needs_digest}, found_{found}, totals_{totals} {
    constexpr int narrow_bits = ResultLayout::narrow_bits;
    const std::uint32_t flags = found.rule.flags;
    if (found.layout.words() > 1) {
      second_mask_ = flags;
    } else {
      flag_weight_ = 1U << narrow_bits;
      first_mask_ = flags << narrow_bits | (flag_weight_ - 1);
    }
  }

  /// A result's first word, and its last if it has more than one.
  struct Seen {
    std::uint32_t first;
    std::uint32_t last;
  };

  AXFP_LANES Seen look(std::uint64_t index) const {
    const std::uint32_t* const word =
        found_.words + static_cast<std::uint32_t>(index - found_.first);
    return {__ldg(word),
            second_mask_ != 0 ? __ldg(word + (found_.layout.words() - 1) * found_.stride) : 0};
  }

  /// Two words settle nearly every case. The whole rule judges the others.
  AXFP_LANES void take(Seen seen, std::uint64_t index, Result result) {
    const std::uint32_t first =
        static_cast<std::uint32_t>(result.bits) + result.flags * flag_weight_;
    const std::uint32_t differences =
        ((seen.first ^ first) & first_mask_) | ((seen.last ^ result.flags) & second_mask_);
    const bool is_settled = differences == 0 && found_.layout.result_bits <= slice_bits;
    if (!is_settled && !found_.matches(index, result)) mismatches_.note(index);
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
  std::uint32_t flag_weight_ = 0;
  std::uint32_t first_mask_ = ~0U;
  std::uint32_t second_mask_ = 0;
};

}  // namespace axfp::gpu
