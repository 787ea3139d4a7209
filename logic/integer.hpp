// A signed whole number made of a graph's signals, for writing a specification as formulas.
//
// It knows the range of its values, and every operation makes its result just wide enough. So
// nothing overflows, and no caller chooses a width.
#pragma once

#include <cstdint>

#include "logic/graph.hpp"

namespace axfp::logic {

class Integer {
 public:
  Integer(Graph& graph, std::int64_t constant);
  /// An unsigned word of fewer than 63 bits.
  Integer(Graph& graph, const Bits& word);

  std::int64_t lowest() const { return lowest_; }
  std::int64_t highest() const { return highest_; }
  /// As an unsigned word. It must have no negative values.
  Bits word() const;

  Integer operator+(const Integer& other) const;
  Integer operator-(const Integer& other) const;
  Integer operator+(std::int64_t constant) const { return *this + Integer{*graph_, constant}; }
  Integer operator-(std::int64_t constant) const { return *this + -constant; }
  Integer operator-() const { return Integer{*graph_, 0} - *this; }

  Literal is_below(const Integer& other) const;
  Literal is_below(std::int64_t constant) const { return is_below({*graph_, constant}); }
  Literal equals(const Integer& other) const;
  Literal equals(std::int64_t constant) const { return equals({*graph_, constant}); }

  Integer at_least(std::int64_t floor) const;
  Integer at_most(std::int64_t ceiling) const;

  friend Integer mux(Literal select, const Integer& if_high, const Integer& if_low);

 private:
  Integer(Graph& graph, const Bits& bits, std::int64_t lowest, std::int64_t highest);

  Graph* graph_;
  /// Two's complement.
  Bits bits_;
  std::int64_t lowest_;
  std::int64_t highest_;
};

inline Integer larger(const Integer& a, const Integer& b) { return mux(a.is_below(b), b, a); }

}  // namespace axfp::logic
