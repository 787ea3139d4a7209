// A block of operations, which is the unit of work of verify, and the interface of their sources.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "axfp/result.hpp"
#include "design/design.hpp"

namespace axfp {

/// The rest of a vector file's line, after its operands.
struct Expectation {
  std::uint64_t line = 0;
  std::optional<std::uint64_t> bits;
  std::optional<std::uint8_t> flags;

  /// What the line leaves out is taken from `result`, and so matches it.
  Result completed_by(Result result) const {
    return {bits.value_or(result.bits), flags.value_or(result.flags)};
  }
};

/// Sets `completed` to each line, completed by its result, for as many as there are of both.
inline void complete(std::span<const Expectation> lines, std::span<const Result> results,
                     std::vector<Result>& completed) {
  completed.resize(std::min(lines.size(), results.size()));
  for (std::size_t k = 0; k < completed.size(); ++k)
    completed[k] = lines[k].completed_by(results[k]);
}

/// An @ line, and the number of the block's operations that precede it.
struct Directive {
  std::size_t position = 0;
  std::string text;
};

/// Operations on one design: the unit of work, which one thread checks from a reset to the end.
struct Block {
  /// Small enough that a block's clocks stay in the second-level cache.
  static constexpr std::size_t capacity = 4096;

  /// Blocks count from 0 in their source's order.
  std::uint64_t number = 0;
  std::shared_ptr<const Design> design;
  Operations operations;
  /// From a vector file only: one for each operation.
  std::vector<Expectation> expected;
  std::vector<Directive> directives;
};

class BlockSource {
 public:
  virtual ~BlockSource() = default;

  /// Overwrites `block`, or returns false at the end. Threads may call this at once.
  virtual bool next(Block& block) = 0;

  /// How many operations there are; 0 if that is unknown.
  virtual double size() const = 0;
};

}  // namespace axfp
