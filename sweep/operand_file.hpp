#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "luts/npy.hpp"
#include "verification/error_job.hpp"

namespace axfp {

/// The user's own operands: a .npy array, or text with one or two columns of values.
class OperandFile {
 public:
  static constexpr std::size_t max_bytes = std::size_t{1} << 28;

  /// Throws InputError, with the file, the line and the cause.
  OperandFile(const std::filesystem::path& path, Unit unit);

  const std::string& hash() const { return hash_; }

  /// Values are rounded to the nearest of the design's format first. A multiplier takes every pair
  /// of a single column, or `samples` of them if there are more.
  Population population(const Design& design, Mode mode, std::uint64_t samples,
                        std::uint64_t seed) const;

 private:
  std::string name_;
  std::string hash_;
  std::shared_ptr<const NumberTable> table_;
};

}  // namespace axfp
