// Lanes in and out of a port that Verilator keeps as an integer or as an array of words.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace axfp {

/// Lane 0 is the low bits. The host is little-endian.
template <class Port, int width>
class LanePort {
 public:
  LanePort() = default;
  explicit LanePort(const Port& port) { std::memcpy(words_.data(), &port, sizeof port); }

  std::uint64_t get(int lane) const {
    const int shift = lane * width % 64;
    const std::uint64_t* word = &words_[lane * width / 64];
    return (word[0] >> shift | word[1] << 1 << (63 - shift)) & ~std::uint64_t{0} >> (64 - width);
  }

  void set(int lane, std::uint64_t value) {
    const int shift = lane * width % 64;
    std::uint64_t* word = &words_[lane * width / 64];
    word[0] |= value << shift;
    word[1] |= value >> 1 >> (63 - shift);
  }

  void drive(Port& port) const { std::memcpy(&port, words_.data(), sizeof port); }

 private:
  std::array<std::uint64_t, sizeof(Port) / 8 + 2> words_{};
};

}  // namespace axfp
