#pragma once

#include <string>

#include "design/bit_slices.hpp"
#include "sim/netlist/netlist.hpp"
#include "support/context.hpp"

namespace axfp {

/// A kernel with one lop3 for each gate, of which each warp does a tile (see
/// design/bit_slices.hpp):
///
///     netlist(const u32* inputs, u32* words, u64 stride,
///             u64 first, CountingFields fields, CountingPatterns patterns)
///
/// Word w of operation k's inputs is inputs[w stride + k]. If `inputs` is null it counts through a
/// Space from index `first` instead. Word w of result k goes to words[w stride + k].
std::string to_ptx(const Netlist& netlist, const SliceLayout& layout);

/// Machine code for an architecture such as 90, from the cache or from ptxas. With neither, or
/// if ptxas is too old, the PTX itself, which the driver then compiles and keeps in its own cache.
std::string obtain_gpu_code(const std::string& ptx, int architecture, const Context& context);

}  // namespace axfp
