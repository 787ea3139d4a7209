#include "logic/integer.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "logic/words.hpp"

namespace axfp::logic {
namespace {

std::size_t signed_width(std::int64_t lowest, std::int64_t highest) {
  return 1 + std::bit_width(static_cast<std::uint64_t>(std::max(highest, ~lowest)));
}

}  // namespace

Integer::Integer(Graph& graph, const Bits& bits, std::int64_t lowest, std::int64_t highest)
    : graph_{&graph},
      bits_{resized(lowest == highest ? constant_word(lowest, 64) : bits,
                    signed_width(lowest, highest), true)},
      lowest_{lowest},
      highest_{highest} {
  if (lowest >= 0 || highest < 0) bits_.back() = highest < 0 ? high : low;
}

Integer::Integer(Graph& graph, std::int64_t constant) : Integer{graph, {}, constant, constant} {}

Integer::Integer(Graph& graph, const Bits& word)
    : Integer{graph, resized(word, word.size() + 1), 0, (std::int64_t{1} << word.size()) - 1} {}

Bits Integer::word() const {
  if (lowest_ < 0) throw std::logic_error{"a number that may be negative is no unsigned word"};
  return resized(bits_, bits_.size() - 1);
}

Integer Integer::operator+(const Integer& other) const {
  const std::int64_t lowest = lowest_ + other.lowest_;
  const std::int64_t highest = highest_ + other.highest_;
  const std::size_t width = signed_width(lowest, highest);
  return {*graph_, add(*graph_, resized(bits_, width, true), resized(other.bits_, width, true)),
          lowest, highest};
}

Integer Integer::operator-(const Integer& other) const {
  const std::int64_t lowest = lowest_ - other.highest_;
  const std::int64_t highest = highest_ - other.lowest_;
  const std::size_t width = signed_width(lowest, highest);
  return {
      *graph_,
      add(*graph_, resized(bits_, width, true), inverted(resized(other.bits_, width, true)), high),
      lowest, highest};
}

Literal Integer::is_below(const Integer& other) const { return (*this - other).bits_.back(); }

Literal Integer::equals(const Integer& other) const {
  const std::size_t width = std::max(bits_.size(), other.bits_.size());
  return logic::equals(*graph_, resized(bits_, width, true), resized(other.bits_, width, true));
}

Integer Integer::at_least(std::int64_t floor) const {
  return {*graph_, mux(is_below(floor), {*graph_, floor}, *this).bits_, std::max(lowest_, floor),
          std::max(highest_, floor)};
}

Integer Integer::at_most(std::int64_t ceiling) const {
  return {*graph_, mux(is_below(ceiling + 1), *this, {*graph_, ceiling}).bits_,
          std::min(lowest_, ceiling), std::min(highest_, ceiling)};
}

Integer mux(Literal select, const Integer& if_high, const Integer& if_low) {
  if (is_constant(select)) return select == high ? if_high : if_low;
  const std::size_t width = std::max(if_high.bits_.size(), if_low.bits_.size());
  Graph& graph = *if_high.graph_;
  return {
      graph,
      mux(graph, select, resized(if_high.bits_, width, true), resized(if_low.bits_, width, true)),
      std::min(if_high.lowest_, if_low.lowest_), std::max(if_high.highest_, if_low.highest_)};
}

}  // namespace axfp::logic
