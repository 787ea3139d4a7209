#include "luts/gate_core.hpp"

#include <array>

#include "luts/multiplier.hpp"

namespace axfp {
namespace {

using frontend::node_of;

/// Entry i * 2^M + j. Each pass takes 64 pairs, one in each bit of a word.
std::vector<std::uint32_t> products_of(const GateCore& core) {
  const std::size_t count = std::size_t{1} << 2 * core.mant;
  const int lowest_bit = 2 * core.mant + 2 - core.output_count();
  std::vector<std::uint32_t> products(count);
  std::vector<std::uint64_t> words(core.first_gate() + core.gates.size());
  const auto word_of = [&](GateCore::Literal literal) {
    return words[node_of(literal)] ^ -std::uint64_t{literal & 1};
  };
  constexpr std::array<std::uint64_t, 6> counting{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                                  0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                                  0xffff0000ffff0000, 0xffffffff00000000};
  for (std::size_t first = 0; first < count; first += 64) {
    for (int bit = 0; bit < 2 * core.mant; ++bit) {
      words[1 + (bit + core.mant) % (2 * core.mant)] =
          bit < std::ssize(counting) ? counting[bit] : -(first >> bit & 1);
    }
    std::uint32_t node = core.first_gate();
    for (const GateCore::Gate& gate : core.gates) words[node++] = word_of(gate.a) & word_of(gate.b);
    for (int bit = 0; bit < core.output_count(); ++bit) {
      const std::uint64_t word = word_of(core.outputs[bit]);
      for (std::size_t k = 0; k < std::min<std::size_t>(64, count); ++k)
        products[first + k] |= (word >> k & 1) << (lowest_bit + bit);
    }
  }
  return products;
}

}  // namespace

int depth_of(const GateCore& core) {
  std::vector<int> depths(core.first_gate());
  for (const GateCore::Gate& gate : core.gates)
    depths.push_back(1 + std::max(depths[node_of(gate.a)], depths[node_of(gate.b)]));
  return std::ranges::max(depths);
}

SharedMultiplier multiplier_of(const GateCore& core) {
  const std::vector<std::uint32_t> products = products_of(core);
  const int bits = core.mant + 1;
  const std::size_t fraction = low_ones(core.mant);
  std::vector<std::uint32_t> entries(std::size_t{1} << 2 * bits);
  for (std::size_t k = 0; k < entries.size(); ++k)
    entries[k] = products[(k >> bits & fraction) << core.mant | (k & fraction)];
  return stored_multiplier({bits, bits}, std::move(entries));
}

}  // namespace axfp
