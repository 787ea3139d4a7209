// Units with several lanes, clock by clock.
#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "axfp/ports.hpp"

namespace axfp {

inline constexpr int max_lanes = 32;

/// Throws std::invalid_argument unless a packed unit can have this many lanes.
inline void validate_lanes(int lanes) {
  if (lanes >= 1 && lanes <= max_lanes && std::has_single_bit(static_cast<unsigned>(lanes))) return;
  throw std::invalid_argument{std::to_string(lanes) +
                              " lanes don't exist: use 1, 2, 4, 8, 16 or 32"};
}

/// The cycle-level model of a packed unit, such as axfp_mul_lanes: copies of a Pipeline behind one
/// handshake.
///
/// One clock has an Inputs and an Outputs for each lane. Only the operands are read from each
/// lane's own Inputs; all other ports are lane 0's.
template <class Scalar>
class PackedPipeline {
 public:
  using Inputs = typename Scalar::Inputs;

  PackedPipeline(const Scalar& scalar, int lanes) {
    validate_lanes(lanes);
    lanes_.assign(lanes, scalar);
  }

  int lanes() const { return static_cast<int>(lanes_.size()); }
  const Scalar& lane(int number) const { return lanes_.at(number); }

  void step(std::span<const Inputs> in, std::span<Outputs> out) {
    for (std::size_t k = 0; k < lanes_.size(); ++k) out[k] = lanes_[k].step(ports_of(in, k));
  }

  void peek(std::span<const Inputs> in, std::span<Outputs> out) const {
    for (std::size_t k = 0; k < lanes_.size(); ++k) out[k] = lanes_[k].peek(ports_of(in, k));
  }

 private:
  static Inputs ports_of(std::span<const Inputs> in, std::size_t lane) {
    Inputs ports = in[lane];
    ports.tag = in[0].tag;
    ports.rm = in[0].rm;
    ports.ftz = in[0].ftz;
    ports.valid = in[0].valid;
    ports.ready = in[0].ready;
    ports.rst_n = in[0].rst_n;
    return ports;
  }

  std::vector<Scalar> lanes_;
};

}  // namespace axfp
