#include "sim/verilator/packets.hpp"

#include <array>

#include "design/ranges.hpp"

namespace axfp {

Packets pack(OperationSpan operations, int lanes) {
  struct Open {
    std::size_t first = 0;
    int filled = 0;
  };
  std::array<Open, mode_index_limit> open;
  Packets packets;
  std::vector<std::size_t>& origins = packets.origins;
  for (std::size_t position = 0; position < operations.size(); ++position) {
    auto& [first, filled] = open[mode_index(operations.modes[position])];
    if (filled == 0) origins.resize((first = origins.size()) + lanes);
    origins[first + filled] = position;
    filled = (filled + 1) % lanes;
  }
  for (const auto [first, filled] : open) {
    for (int lane = filled; lane > 0 && lane < lanes; ++lane) {
      origins[first + lane] = origins[first + lane - filled];
    }
  }
  packets.slots = gather(operations, origins);
  return packets;
}

}  // namespace axfp
