// A signal's signature is its value in a few hundred simulated runs. Signals with the same function
// have the same signature, so a look-up finds where a graph may compute a given function. That is
// only ever a guess, which a proof must confirm.
#pragma once

#include <array>
#include <boost/container_hash/hash.hpp>
#include <random>
#include <unordered_map>
#include <vector>

#include "logic/simulator.hpp"

namespace axfp::logic {

struct Signature {
  static constexpr int words = 8;
  static constexpr int runs = words * lane_count;

  std::array<Lanes, words> lanes{};

  static Signature random(std::mt19937_64& generator);

  bool operator[](int run) const { return (lanes[run / lane_count] >> run % lane_count & 1) != 0; }
  void set(int run) { lanes[run / lane_count] |= Lanes{1} << run % lane_count; }
  /// The runs in which it is high.
  int count() const;
  bool is_constant() const { return count() % runs == 0; }

  Signature operator^(Signature other) const;
  Signature operator&(Signature other) const;
  Signature operator~() const;
  friend auto operator<=>(const Signature&, const Signature&) = default;
  friend std::size_t hash_value(const Signature& signature) {
    return boost::hash_value(signature.lanes);
  }
};

class Signatures {
 public:
  /// Signatures for some nodes, which may be gates. Every other input is low.
  using Given = std::unordered_map<std::uint32_t, Signature>;

  Signatures(const Graph& graph, const Given& given);
  static Signatures on_random_inputs(const Graph& graph);

  Signature operator[](Literal literal) const {
    return is_inverted(literal) ? ~of_nodes_[node_of(literal)] : of_nodes_[node_of(literal)];
  }

  /// The literals that have this signature, from the lowest node up.
  Bits find(const Signature& wanted) const;

 private:
  std::vector<Signature> of_nodes_;
  /// Each node is there in the polarity that is low in the first run.
  std::unordered_map<Signature, Bits, boost::hash<Signature>> literals_;
};

}  // namespace axfp::logic
