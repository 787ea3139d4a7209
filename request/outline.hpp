// What a request means, as far as no file decides it. These functions are pure, and throw
// std::invalid_argument for a design that does not exist.
#pragma once

#include <cstdint>

#include "design/options/design_request.hpp"

namespace axfp {

/// With each option that stands for others, such as --like, replaced by them.
DesignRequest with_shorthands_expanded(DesignRequest request);

/// The design without its DUT and its fixed mode, and with the exact core in place of any but a
/// built-in one. The request's shorthands must have been expanded.
Design outline_of(const DesignRequest& request);

/// What --denorm is where it is left out. Plans and @ lines of version 1 have `ftz` for all
/// formats.
enum class DenormDefault : std::uint8_t { by_format, ftz };

/// The modes that the options leave open, for a design that has its formats.
ModeSet modes_of(const RoundingOptions& options, const Design& design, DenormDefault fallback);

/// Whether the design flushes subnormals in these modes only because of DenormDefault::ftz, so that
/// the same options mean something else on the command line.
bool flushes_by_old_default(const RoundingOptions& options, const Design& design, ModeSet modes);

}  // namespace axfp
