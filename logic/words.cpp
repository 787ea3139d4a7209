#include "logic/words.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace axfp::logic {
namespace {

using BinaryGate = Literal (Graph::*)(Literal, Literal);

Bits bitwise(Graph& graph, BinaryGate gate, Bits a, const Bits& b) {
  for (std::size_t k = 0; k < a.size(); ++k) a[k] = (graph.*gate)(a[k], b[k]);
  return a;
}

Literal reduce(Graph& graph, BinaryGate gate, Literal so_far, const Bits& word) {
  for (const Literal bit : word) so_far = (graph.*gate)(so_far, bit);
  return so_far;
}

/// A barrel shifter, with a row of multiplexers for each bit of the amount that leaves some of the
/// word in place.
Bits shift(Graph& graph, Bits word, const Bits& amount, bool is_left, Literal fill) {
  Literal is_past_end = low;
  for (std::size_t k = amount.size(); k-- > 0;) {
    if (std::cmp_greater_equal(k, std::bit_width(word.size() - 1))) {
      is_past_end = graph.or_of(is_past_end, amount[k]);
      continue;
    }
    const std::size_t distance = std::size_t{1} << k;
    Bits moved(word.size(), fill);
    std::copy_n(word.begin() + (is_left ? 0 : distance), word.size() - distance,
                moved.begin() + (is_left ? distance : 0));
    word = mux(graph, amount[k], moved, word);
  }
  return mux(graph, is_past_end, Bits(word.size(), fill), word);
}

}  // namespace

Bits resized(Bits word, std::size_t width, bool is_signed) {
  word.resize(width, is_signed && !word.empty() ? word.back() : low);
  return word;
}

Bits inverted(Bits word) {
  for (Literal& bit : word) bit = inverse(bit);
  return word;
}

Bits constant_word(std::uint64_t value, std::size_t width) {
  Bits word(width, low);
  for (std::size_t k = 0; k < std::min<std::size_t>(width, 64); ++k) word[k] = value >> k & 1;
  return word;
}

Bits slice(const Bits& word, std::size_t first, std::size_t count) {
  return {word.begin() + first, word.begin() + first + count};
}

Bits joined(Bits lower, const Bits& upper) {
  lower.insert(lower.end(), upper.begin(), upper.end());
  return lower;
}

Bits top_bits(const Bits& word, std::size_t count) {
  return slice(joined(Bits(count, low), word), word.size(), count);
}

Bits and_of(Graph& graph, Bits a, const Bits& b) {
  return bitwise(graph, &Graph::and_of, std::move(a), b);
}

Bits or_of(Graph& graph, Bits a, const Bits& b) {
  return bitwise(graph, &Graph::or_of, std::move(a), b);
}

Bits xor_of(Graph& graph, Bits a, const Bits& b) {
  return bitwise(graph, &Graph::xor_of, std::move(a), b);
}

Bits mux(Graph& graph, Literal select, const Bits& if_high, Bits if_low) {
  for (std::size_t k = 0; k < if_high.size(); ++k)
    if_low[k] = graph.mux(select, if_high[k], if_low[k]);
  return if_low;
}

Literal reduce_and(Graph& graph, const Bits& word) {
  return reduce(graph, &Graph::and_of, high, word);
}

Literal reduce_or(Graph& graph, const Bits& word) {
  return reduce(graph, &Graph::or_of, low, word);
}

Literal reduce_xor(Graph& graph, const Bits& word) {
  return reduce(graph, &Graph::xor_of, low, word);
}

Literal equals(Graph& graph, const Bits& a, const Bits& b) {
  return inverse(reduce_or(graph, xor_of(graph, a, b)));
}

Literal equals(Graph& graph, const Bits& word, std::uint64_t value) {
  Literal so_far = high;
  for (const Literal bit : word) {
    so_far = graph.and_of(so_far, (value & 1) != 0 ? bit : inverse(bit));
    value >>= 1;
  }
  return value == 0 ? so_far : low;
}

Literal is_at_least(Graph& graph, Bits a, Bits b, bool are_signed) {
  // A sign bit counts against its word, which is the same as counting for the other one.
  if (are_signed && !a.empty()) std::swap(a.back(), b.back());
  return add(graph, std::move(a), inverted(std::move(b)), high).back();
}

Literal is_at_least(Graph& graph, const Bits& word, std::uint64_t value) {
  Literal so_far = high;
  for (const Literal bit : word) {
    so_far = (value & 1) != 0 ? graph.and_of(bit, so_far) : graph.or_of(bit, so_far);
    value >>= 1;
  }
  return value == 0 ? so_far : low;
}

Bits add(Graph& graph, Bits a, const Bits& b, Literal carry) {
  for (std::size_t k = 0; k < a.size(); ++k) {
    const Literal propagates = graph.xor_of(a[k], b[k]);
    const Literal generates = graph.and_of(a[k], b[k]);
    a[k] = graph.xor_of(propagates, carry);
    carry = graph.or_of(generates, graph.and_of(propagates, carry));
  }
  a.push_back(carry);
  return a;
}

Bits negated_if(Graph& graph, Literal condition, const Bits& word) {
  const Bits flipped = xor_of(graph, word, Bits(word.size(), condition));
  return resized(add(graph, flipped, Bits(word.size(), low), condition), word.size());
}

Bits multiply(Graph& graph, const Bits& a, const Bits& b) {
  Bits total(a.size(), low);
  for (std::size_t row = 0; row < b.size(); ++row) {
    Bits addend(a.size(), low);
    for (std::size_t k = row; k < a.size(); ++k) addend[k] = graph.and_of(a[k - row], b[row]);
    total = resized(add(graph, total, addend), a.size());
  }
  return total;
}

/// Restoring division, one bit of the quotient at a time.
Division divide(Graph& graph, const Bits& dividend, const Bits& divisor) {
  const std::size_t width = dividend.size();
  Bits quotient(width);
  Bits remainder(width, low);
  for (std::size_t k = width; k-- > 0;) {
    remainder.insert(remainder.begin(), dividend[k]);
    const Bits difference = add(graph, remainder, inverted(resized(divisor, width + 1)), high);
    quotient[k] = difference.back();
    remainder = mux(graph, quotient[k], resized(difference, width), resized(remainder, width));
  }
  return {quotient, remainder};
}

Bits shift_left(Graph& graph, const Bits& word, const Bits& amount) {
  return shift(graph, word, amount, true, low);
}

Bits shift_right(Graph& graph, const Bits& word, const Bits& amount, Literal fill) {
  return shift(graph, word, amount, false, fill);
}

Normalised normalise(Graph& graph, Bits word, std::size_t most_places) {
  Bits places(std::bit_width(std::min(most_places, word.size() - 1)));
  for (std::size_t k = places.size(); k-- > 0;) {
    const std::size_t distance = std::size_t{1} << k;
    places[k] = inverse(reduce_or(graph, top_bits(word, distance)));
    word = mux(graph, places[k], resized(joined(Bits(distance, low), word), word.size()), word);
  }
  return {word, places};
}

}  // namespace axfp::logic
