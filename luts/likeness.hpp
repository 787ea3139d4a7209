// What a multiplier's products look like, judged on a few thousand pairs.
#pragma once

#include <optional>
#include <string>

#include "luts/multiplier.hpp"

namespace axfp {

/// Whether the products of `one` are far nearer to the exact ones than those of `other`.
bool is_far_nearer(const IntegerMultiplier& one, const IntegerMultiplier& other);

/// Whether it takes its operands for floating-point numbers, of any format.
bool looks_like_whole_unit(const IntegerMultiplier& multiplier);

/// A warning about `who` if its products look signed and it isn't, or the reverse, or else if they
/// are nothing like x y.
std::optional<std::string> doubt_about(const SharedMultiplier& multiplier, const std::string& who);

}  // namespace axfp
