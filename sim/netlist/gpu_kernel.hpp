// A unit's netlist as a GPU kernel: how its operands and mode become the inputs of the kernel in
// logic/compile/ptx.hpp, and how that becomes machine code.
#pragma once

#include <span>
#include <string>

#include "design/bit_slices.hpp"
#include "logic/compile/ptx.hpp"
#include "support/context.hpp"

namespace axfp {

/// gpu::NetlistResults describes the words that the kernel stores. It can count through a space
/// only if the operands are few and narrow enough to have one.
std::string kernel_ptx(const logic::Netlist& netlist, const SliceLayout& layout,
                       std::span<const logic::CountedBit> looped);

/// The kernel's arguments for counting through a space, with a field for each operand.
logic::CountingFields counting_fields(const Space& space);
logic::CountingPatterns counting_patterns(const SliceLayout& layout, const Space& space, Mode mode);

/// Machine code for an architecture such as 90, from the cache or from ptxas. With neither, or
/// if ptxas is too old, the PTX itself, which the driver then compiles and keeps in its own cache.
std::string obtain_gpu_code(const std::string& ptx, int architecture, const Context& context);

}  // namespace axfp
