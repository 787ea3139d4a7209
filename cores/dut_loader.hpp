#pragma once

#include <memory>

#include "design/design_options.hpp"
#include "design/dut.hpp"

namespace axfp {

/// Reads the user's unit as one that should compute `design`. Throws InputError for RTL or ports
/// that don't suit it, and RtlError if an X, a Z or an undriven bit can reach a valid output.
std::shared_ptr<const Dut> load_dut(const DutSettings& settings, const Design& design,
                                    const Context& context);

/// For both --dut and users' cores. Each is read once, however often it is asked for.
CodeLoader make_code_loader(const Context& context);

}  // namespace axfp
