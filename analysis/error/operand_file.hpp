// --operands: the user's own data, as the population that an error is measured on.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "analysis/error/operands/data.hpp"
#include "design/design.hpp"
#include "design/population.hpp"

namespace axfp {

/// The user's own operands: a .npy array, or text. docs/files.md has the layouts.
class OperandFile {
 public:
  static constexpr std::size_t max_bytes = std::size_t{1} << 28;

  /// Throws InputError, with the file, the line and the cause.
  OperandFile(const std::filesystem::path& path, const Context& context);

  const std::string& hash() const { return hash_; }

  /// Bit patterns have a meaning in only one format.
  bool holds_bit_patterns() const { return !table_->patterns.empty(); }

  /// Values are rounded to the nearest of the design's format first. A multiplier takes every pair
  /// of a single column, or a sample of them if there are more. Throws InputError if the file does
  /// not suit the design.
  Population population(const Design& design, Mode mode, Sampling sampling) const;

  /// Whether the design draws its operations from the values, which then have no order.
  bool is_pool_for(const Design& design) const;

 private:
  /// Pairs are the products of one sum after another. They are drawn from instead if a number of
  /// sums is given or they are too few for one, and a single column always is.
  Population sums(const Design& design, Mode mode, const Sampling& sampling) const;

  std::string name_;
  std::string hash_;
  std::shared_ptr<const operands::OperandData> table_;
};

}  // namespace axfp
