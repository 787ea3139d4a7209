// Three ways through a space in one mode, for any unit and any sink (see sinks.cuh).
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <type_traits>

#include "design/digest.hpp"
#include "gpu/evaluator.cuh"
#include "gpu/grid.cuh"
#include "gpu/sinks.cuh"

namespace axfp::gpu {

template <class E>
AXFP_LANES auto operands_at(const Space& space, std::uint64_t index) {
  std::array<typename E::Bits, E::columns> operands;
  for (int column = 0; column < E::columns; ++column)
    operands[column] = static_cast<typename E::Bits>(space.operand(column, index));
  return operands;
}

/// The terms of results whose indices follow one another, from the first one's salt.
template <std::size_t count>
AXFP_LANES std::uint64_t salted_terms(std::uint64_t salt,
                                      const std::array<Result, count>& results) {
  std::uint64_t sum = 0;
#pragma unroll
  for (std::size_t k = 0; k < count; ++k) sum += salted_term(salt + k * golden_gamma, results[k]);
  return sum;
}

/// Any range, an index at a time.
template <class E, class Sink>
__global__ void singles_kernel(DeviceDesign design, Space space, Mode mode, Range range,
                               Sink sink) {
  const typename E::Table table{design.table};
  const E evaluate{design, table, mode};
  take_singly(range, sink,
              [&](std::uint64_t index) { return evaluate(operands_at<E>(space, index)); });
}

/// A comparison has only a chunk's tiles to share out evenly, and so wants smaller ones.
template <class Sink>
inline constexpr int max_tile_bits = Sink::width > 1 ? 11 : 13;

/// Whole tiles. A warp takes one at a time, in which only the low bits of the last operand change,
/// so the inner loop is spared all that depends on anything else. A comparison waits for memory,
/// and so must leave registers for three blocks.
template <class E, class Sink>
__global__ void __launch_bounds__(block_threads, Sink::width > 1 ? 3 : 0)
    tiles_kernel(DeviceDesign design, Space space, Mode mode, int tile_bits, Range range,
                 Sink sink) {
  constexpr unsigned width = Sink::width;
  constexpr unsigned step = warp_threads * width;
  const typename E::Table table{design.table};
  const E evaluate{design, table, mode};
  const unsigned count = 1U << tile_bits;
  const unsigned own = threadIdx.x % warp_threads * width;
  const unsigned last = count - step + own;
  std::uint64_t sum = 0;
  for (std::uint64_t tile = thread_number() / warp_threads; tile < range.count >> tile_bits;
       tile += thread_count() / warp_threads) {
    const std::uint64_t first = range.first + (tile << tile_bits);
    const std::uint32_t place = sink.place_of(first);
    const auto operands = operands_at<E>(space, first);
    const auto take_all = [&](auto results_from) {
      std::uint64_t salt = digest_salt(first + own);
      auto next = sink.template look<width>(place + own);
#pragma unroll 1
      for (unsigned k = own; k < count; k += step, salt += step * golden_gamma) {
        const auto seen = next;
        next = sink.template look<width>(place + min(k + step, last));
        const std::array<Result, width> results = results_from(operands.back() + k);
        sink.take(seen, first + k, results);
        if (sink.with_digest) sum += salted_terms(salt, results);
      }
    };

    if (evaluate.are_alike(operands, count - 1)) {
      std::array<Result, width> results;
      results.fill(evaluate(operands));
      take_all([&](auto /*last_operand*/) { return results; });
      continue;
    }
    if constexpr (E::has_ordinary) {
      const auto [a, lowest] = operands;
      if (evaluate.unit().are_ordinary(a, lowest, lowest + count - 1)) {
        take_all([&, a = a](auto b) {
          std::array<Result, width> results;
#pragma unroll
          for (unsigned n = 0; n < width; ++n)
            results[n] = E::result_of(evaluate.unit().ordinary(a, b + n));
          return results;
        });
        continue;
      }
    }
    take_all([&](auto last_operand) {
      auto these = operands;
      these.back() = last_operand;
      std::array<Result, width> results{};
#pragma unroll 1
      for (unsigned n = 0; n < width; ++n, ++these.back()) shift_in(results, evaluate(these));
      return results;
    });
  }
  sink.finish(sum);
}

/// Whole rows of the `all` space, a row being one a with every b. A thread keeps a and a few of b's
/// fractions, and goes through b's exponents with both signs. It evaluates only the first results
/// of each run.
template <class E, class Sink>
__global__ void runs_kernel(DeviceDesign design, Mode mode, Range rows, Sink sink) {
  using Bits = typename E::Bits;
  constexpr unsigned width = Sink::width;
  const typename E::Table table{design.table};
  const E evaluate{design, table, mode};
  const Format format = design.spec.in;
  const int fraction_bits = format.fraction_bits;
  const auto sign = static_cast<Bits>(format.sign_mask());
  const auto binade = static_cast<Bits>(format.min_normal());
  const std::uint64_t salt_step = binade * golden_gamma;
  const std::uint64_t sign_salt = sign * golden_gamma;

  // -a times b is a times -b, so a digest of the whole space has half of its rows for nothing.
  const bool mirrors = std::is_same_v<Sink, DigestAlone> && rows.count == 2 * format.sign_mask() &&
                       !format.is_fnuz();
  const std::uint64_t mirror_salt = sign_salt << format.width();
  const std::uint64_t pairs = (mirrors ? rows.count / 2 : rows.count) << fraction_bits;

  std::uint64_t sum = 0;
  for (std::uint64_t pair = thread_number() * width; pair < pairs; pair += thread_count() * width) {
    const auto a = static_cast<Bits>(rows.first + (pair >> fraction_bits));
    const std::uint64_t row = std::uint64_t{a} << format.width();
    const std::uint32_t place = sink.place_of(row);
    const auto look = [&](Bits b) {
      return std::array{sink.template look<width>(place + b),
                        sink.template look<width>(place + (b | sign))};
    };
    auto b = static_cast<Bits>(pair & (binade - 1));
    std::uint64_t salt = digest_salt(row + b);
    auto next = look(b);
    while (b < sign) {
      std::array<Result, width> positive;
      std::array<Result, width> negative;
      std::array<Bits, width> steps;
      int length = std::numeric_limits<int>::max();
#pragma unroll
      for (unsigned n = 0; n < width; ++n) {
        const auto run = evaluate.unit().run_from(a, b + n);
        positive[n] = evaluate(std::array{a, b + n});
        negative[n] = evaluate(std::array{a, (b + n) | sign});
        steps[n] = run.step;
        length = min(length, run.length);
      }
#pragma unroll 1
      for (int left = least_in_warp(length); left > 0; --left, b += binade, salt += salt_step) {
        const std::array seen = next;
        next = look((b + binade) & (sign - 1));
        sink.take(seen[0], row + b, positive);
        sink.take(seen[1], row + (b | sign), negative);
        if (sink.with_digest)
          sum += salted_terms(salt, positive) + salted_terms(salt + sign_salt, negative);
        if (mirrors) {
          sum += salted_terms(salt + mirror_salt, negative) +
                 salted_terms(salt + mirror_salt + sign_salt, positive);
        }
#pragma unroll
        for (unsigned n = 0; n < width; ++n) {
          positive[n].bits = static_cast<Bits>(positive[n].bits + steps[n]);
          negative[n].bits = static_cast<Bits>(negative[n].bits + steps[n]);
        }
      }
    }
  }
  sink.finish(sum);
}

}  // namespace axfp::gpu
