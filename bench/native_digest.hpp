// The GPU's native multiplier, as the baseline for the GPU's digests.
#pragma once

namespace axfp::bench {

/// The kernel time for a digest of all 2^32 products of the GPU's own fp16 multiplier, with no
/// flags: the ceiling for any golden reference.
double native_digest_seconds();

}  // namespace axfp::bench
