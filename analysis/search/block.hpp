// The unit of the search's simulation: a signal's value on 512 pairs of operands, a bit for each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace axfp::search {

struct alignas(64) Block {
  static constexpr std::size_t pairs = 512;

  std::array<std::uint64_t, pairs / 64> words{};

  void set(std::size_t pair) { words[pair / 64] |= std::uint64_t{1} << pair % 64; }

  Block inverted_if(bool condition) const {
    Block result;
    for (std::size_t k = 0; k < words.size(); ++k)
      result.words[k] = words[k] ^ -std::uint64_t{condition};
    return result;
  }
  friend Block operator&(const Block& x, const Block& y) {
    Block result;
    for (std::size_t k = 0; k < x.words.size(); ++k) result.words[k] = x.words[k] & y.words[k];
    return result;
  }
  friend Block operator^(const Block& x, const Block& y) {
    Block result;
    for (std::size_t k = 0; k < x.words.size(); ++k) result.words[k] = x.words[k] ^ y.words[k];
    return result;
  }
  bool any() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) all |= word;
    return all != 0;
  }
};

/// A number for each pair of a block.
template <class T>
struct alignas(64) PerPair : std::array<T, Block::pairs> {};

/// A signal on several blocks of pairs, which lie one after another and may be read inverted.
struct Signal {
  const Block* blocks = nullptr;
  bool is_inverted = false;

  Block operator[](std::size_t block) const { return blocks[block].inverted_if(is_inverted); }
};

}  // namespace axfp::search
