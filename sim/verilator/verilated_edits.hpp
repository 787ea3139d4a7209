// Edits to the C++ that Verilator 5.006 writes, for faults that none of its options avoids.
#pragma once

#include <filesystem>
#include <string_view>

namespace axfp {

/// Part of a build's key in the cache. Raise it when an edit changes what a design computes.
inline constexpr std::string_view verilated_edits_version = "1";

/// It counts coverage atomically, at four times the cost. An instance has one thread.
void use_plain_counters(const std::filesystem::path& folder);

/// Where some bits of a vector feed others, it evaluates again until the vector stops changing.
/// Two of its regions watch for that with one copy of the old value, so the first (`ico`, for
/// inputs) hides the change from the second, whose logic stays stale. This gives `ico` its own.
void settle_vectors_that_feed_themselves(const std::filesystem::path& folder);

}  // namespace axfp
