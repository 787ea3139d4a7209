// The work of one thread of the GPU's evaluator: a core's errors on 32 pairs. It is plain C++, so a
// test can run it on the host too.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "analysis/search/pair_error.hpp"

namespace axfp::search {

inline constexpr int pairs_in_word = 32;

struct WordJob {
  /// A row of `words` words for each node. The caller fills the rows of the constant and the
  /// inputs.
  std::uint32_t* rows = nullptr;
  std::size_t words = 0;
  const std::uint32_t* reciprocals = nullptr;
  const logic::Graph::Gate* gates = nullptr;
  std::uint32_t first_gate = 0;
  std::uint32_t gate_count = 0;
  /// The literal of each bit of the Q2.14 product, lowest first.
  logic::Literal outputs[GateCore::value_bits] = {};
};

/// What a job's `gates` point to.
inline std::span<const logic::Graph::Gate> gates_in(const GateCore& core) {
  return core.graph.nodes().subspan(core.first_gate());
}

/// A job for a core, whose pointers the caller has yet to set.
inline WordJob word_job(const GateCore& core, std::size_t pairs) {
  WordJob job{.words = pairs / pairs_in_word,
              .first_gate = core.first_gate(),
              .gate_count = static_cast<std::uint32_t>(core.gate_count())};
  std::copy_backward(core.graph.outputs.begin(), core.graph.outputs.end(), std::end(job.outputs));
  return job;
}

/// The errors on the 32 pairs of one word. It writes only that word of each row, so calls can run
/// in parallel.
constexpr ErrorSums word_errors(const WordJob& job, std::size_t word) {
  const auto read = [&](logic::Literal literal) {
    return job.rows[logic::node_of(literal) * job.words + word] ^ (0U - (literal & 1));
  };
  for (std::uint32_t gate = 0; gate < job.gate_count; ++gate) {
    job.rows[(job.first_gate + gate) * job.words + word] =
        read(job.gates[gate].x) & read(job.gates[gate].y);
  }
  std::uint32_t bits[GateCore::value_bits] = {};
  for (int bit = 0; bit < GateCore::value_bits; ++bit) bits[bit] = read(job.outputs[bit]);

  ErrorSums sums;
  for (int k = 0; k < pairs_in_word; ++k) {
    std::uint32_t value = 0;
    for (int bit = 0; bit < GateCore::value_bits; ++bit) value |= (bits[bit] >> k & 1) << bit;
    const auto pair = static_cast<std::uint32_t>(word * pairs_in_word + k);
    sums.add(pair_error(value, job.reciprocals[pair]), pair);
  }
  return sums;
}

}  // namespace axfp::search
