#include "sim/packets.hpp"

#include <array>

namespace axfp {

Packets pack(std::span<const Operation> operations, int lanes) {
  struct Open {
    std::size_t first = 0;
    int filled = 0;
  };
  std::array<Open, mode_count> open;
  Packets packets;
  std::vector<std::size_t>& origins = packets.origins;
  for (std::size_t position = 0; position < operations.size(); ++position) {
    auto& [first, filled] = open[mode_index(operations[position].mode)];
    if (filled == 0) origins.resize((first = origins.size()) + lanes);
    origins[first + filled] = position;
    filled = (filled + 1) % lanes;
  }
  for (const auto [first, filled] : open) {
    for (int lane = filled; lane > 0 && lane < lanes; ++lane) {
      origins[first + lane] = origins[first + lane - filled];
    }
  }
  for (const std::size_t origin : origins) packets.slots.push_back(operations[origin]);
  return packets;
}

}  // namespace axfp
