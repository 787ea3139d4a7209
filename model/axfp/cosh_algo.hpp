// The names of the cosh unit's algorithms, which cosh.hpp describes.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace axfp {

/// Numbered as the RTL's Algo constants.
enum class CoshAlgo : std::uint8_t { poly, intel_ep, cr };

inline constexpr std::array cosh_algos{CoshAlgo::poly, CoshAlgo::intel_ep, CoshAlgo::cr};

constexpr std::string_view to_string(CoshAlgo algo) {
  return algo == CoshAlgo::poly ? "poly" : algo == CoshAlgo::cr ? "cr" : "intel-ep";
}

/// Throws std::invalid_argument for an unknown name.
inline CoshAlgo parse_cosh_algo(std::string_view text) {
  for (const CoshAlgo algo : cosh_algos) {
    if (text == to_string(algo)) return algo;
  }
  throw std::invalid_argument{"unknown algorithm '" + std::string{text} +
                              "': use poly, intel-ep or cr"};
}

/// The two fp32 magnitudes at which intel-ep's result is twice too large.
inline constexpr std::uint32_t first_doubled_input = 0x42AEAC4E;
inline constexpr std::uint32_t last_doubled_input = 0x42AEAC4F;

}  // namespace axfp
