// The interface through which a unit calls an integer multiplier that the caller supplies.
#pragma once

#include <cstdint>
#include <span>

namespace axfp {

/// An n x n unsigned multiplier g that is too wide for a Table. Any thread may call it.
class WideCore {
 public:
  static constexpr int max_mant = 31;

  virtual ~WideCore() = default;
  /// products[k] = g(x[k], y[k]), which is below 4^n.
  virtual void multiply(std::span<const std::uint32_t> x, std::span<const std::uint32_t> y,
                        std::span<std::uint64_t> products) const = 0;
};

}  // namespace axfp
