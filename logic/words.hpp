// Operations on words of bits, built from a graph's gates: Verilog's operators, as plain circuits.
//
// These gates are simulated and proved, and never timed. So each circuit has the fewest gates, and
// not the shortest paths: carries ripple, and a product is summed row by row. Words are unsigned
// and equally wide unless a function says otherwise.
#pragma once

#include <cstddef>
#include <cstdint>

#include "logic/graph.hpp"

namespace axfp::logic {

/// Cut to `width`, or extended with zeros or with copies of the sign.
Bits resized(Bits word, std::size_t width, bool is_signed = false);
Bits inverted(Bits word);
Bits constant_word(std::uint64_t value, std::size_t width);
/// `count` bits from `first` up.
Bits slice(const Bits& word, std::size_t first, std::size_t count);
Bits joined(Bits lower, const Bits& upper);
/// The highest `count` bits, with zeros below them if the word has fewer.
Bits top_bits(const Bits& word, std::size_t count);

/// Bit by bit.
Bits and_of(Graph& graph, Bits a, const Bits& b);
Bits or_of(Graph& graph, Bits a, const Bits& b);
Bits xor_of(Graph& graph, Bits a, const Bits& b);
Bits mux(Graph& graph, Literal select, const Bits& if_high, Bits if_low);

/// Of all of a word's bits.
Literal reduce_and(Graph& graph, const Bits& word);
Literal reduce_or(Graph& graph, const Bits& word);
Literal reduce_xor(Graph& graph, const Bits& word);

Literal equals(Graph& graph, const Bits& a, const Bits& b);
Literal equals(Graph& graph, const Bits& word, std::uint64_t value);
Literal is_at_least(Graph& graph, Bits a, Bits b, bool are_signed);
Literal is_at_least(Graph& graph, const Bits& word, std::uint64_t value);

/// a + b + carry. It is one bit wider than the operands.
Bits add(Graph& graph, Bits a, const Bits& b, Literal carry = low);
/// The two's complement of `word` while `condition` is high, and else `word`.
Bits negated_if(Graph& graph, Literal condition, const Bits& word);
/// The low half of the product, which is as wide as the operands.
Bits multiply(Graph& graph, const Bits& a, const Bits& b);

struct Division {
  Bits quotient;
  Bits remainder;
};
/// A divisor of 0 gives a quotient of all ones, and the dividend as the remainder.
Division divide(Graph& graph, const Bits& dividend, const Bits& divisor);

/// `amount` may have any width. A right shift brings in copies of `fill`.
Bits shift_left(Graph& graph, const Bits& word, const Bits& amount);
Bits shift_right(Graph& graph, const Bits& word, const Bits& amount, Literal fill = low);

struct Normalised {
  Bits word;
  Bits places;
};
/// Shifts a word left until its top bit is set, which must take no more than `most_places`.
Normalised normalise(Graph& graph, Bits word, std::size_t most_places);

}  // namespace axfp::logic
