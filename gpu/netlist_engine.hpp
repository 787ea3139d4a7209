#pragma once

#include <memory>
#include <string>

#include "engine/bit_slices.hpp"
#include "engine/comparison.hpp"
#include "engine/design.hpp"

namespace axfp {

/// Runs a netlist on the GPU, in warps of 32 lanes (see engine/bit_slices.hpp).
///
/// `code` is PTX or a cubin with this kernel, of which each warp does one tile:
///
///     netlist(const u32* planes, u32* words, u64 stride,
///             u64 first, u64 fixed_bits, u32 b_bits, CountingPatterns patterns)
///
/// Thread t of T reads input p from planes[p T + t]. If `planes` is null it counts through a Space
/// from index `first` instead. Word w of result k goes to words[w stride + k].
std::unique_ptr<NetlistEngine> make_gpu_netlist_engine(const Design& design, SliceLayout layout,
                                                       const std::string& code);

}  // namespace axfp
