#include "verification/error_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/progress.hpp"
#include "support/text.hpp"
#include "support/workers.hpp"
#include "verification/real.hpp"

namespace axfp {
namespace {

/// The first bit pattern that is x or more.
std::uint64_t pattern_from(double x, Format format) {
  Real value;
  mpfr_set_d(value.get(), x, MPFR_RNDN);
  return round_real(value, format, {Rounding::up, Denormals::allow}).bits;
}

/// One past the last input whose true cosh is no more than the largest finite value.
std::uint64_t cosh_population_end(Format format) {
  Real limit = to_real(format, format.max_finite());
  mpfr_acosh(limit.get(), limit.get(), MPFR_RNDZ);
  return round_real(limit, format, {Rounding::down, Denormals::allow}).bits + 1;
}

std::set<std::uint64_t> coarse_edges(const Design& design) {
  std::set<std::uint64_t> edges;
  for (const double x :
       {0x1p-12, 0x1p-4, 1.0, 8.0, double{std::bit_cast<float>(first_doubled_input)}}) {
    edges.insert(pattern_from(x, design.format));
  }
  if (design.algo == CoshAlgo::intel_ep) edges.insert(last_doubled_input + 1);
  return edges;
}

std::vector<Range> cosh_pieces(const Design& design) {
  std::set<std::uint64_t> edges = coarse_edges(design);
  for (int quarter = -12 * 4; quarter < 7 * 4; ++quarter) {
    edges.insert(pattern_from(std::ldexp(1 + (quarter & 3) / 4.0, quarter >> 2), design.format));
  }
  const std::uint64_t end = cosh_population_end(design.format);
  edges.erase(edges.lower_bound(end), edges.end());
  edges.insert(end);

  std::vector<Range> pieces;
  std::uint64_t first = 0;
  for (const std::uint64_t edge : edges) {
    pieces.push_back({first, edge - first});
    first = edge;
  }
  return pieces;
}

ErrorTally measure_own(Engine& engine, const Population& population, Range range) {
  constexpr std::uint64_t batch_size = 1 << 14;
  const Stimulus& stimulus = population.stimulus;
  const ErrorMeter meter{stimulus.unit, stimulus.format, stimulus.out_format};
  ErrorTally tally;
  for (std::uint64_t number = 0; number < range.block_count(batch_size); ++number) {
    const Range batch = range.block(number, batch_size);
    std::vector<Operation> operations(batch.count);
    std::vector<Result> results(batch.count);
    for (std::uint64_t k = 0; k < batch.count; ++k) operations[k] = population.own(batch.first + k);
    engine.evaluate(operations, results);
    for (std::uint64_t k = 0; k < batch.count; ++k) meter.add(operations[k], results[k], tally);
  }
  return tally;
}

}  // namespace

Population default_population(const Design& design, Mode mode, std::uint64_t samples,
                              std::uint64_t seed) {
  if (design.unit == Unit::cosh) {
    return {make_stimulus(design, Source::all, {mode}), cosh_pieces(design),
            fmt::format("all {} non-negative inputs with a finite cosh",
                        with_commas(cosh_population_end(design.format)))};
  }
  const int bits = 2 * design.format.fraction_bits;
  if (bits <= 32) {
    return {make_stimulus(design, Source::significands, {mode}),
            {{0, std::uint64_t{1} << bits}},
            fmt::format("all 2^{} pairs of values in [1, 2)", bits)};
  }
  return {make_stimulus(design, Source::sampled, {mode}, seed),
          {{0, samples}},
          fmt::format("a sample of {} of the 2^{} pairs of values in [1, 2), from seed {}",
                      with_commas(samples), bits, seed)};
}

ErrorProfile measure_population(EngineKind kind, const Design& design, const Workspace& workspace,
                                const Population& population, int jobs) {
  struct Task {
    std::size_t piece;
    ErrorProfile::Part part;
  };
  const bool on_gpu = kind == EngineKind::gpu && !population.own;
  const std::uint64_t block_size = std::uint64_t{1} << (on_gpu ? 32 : 21);
  ErrorProfile profile;
  std::vector<Task> tasks;
  double size = 0;
  for (const Range piece : population.pieces) {
    for (std::uint64_t number = 0; number < piece.block_count(block_size); ++number) {
      tasks.push_back({profile.parts.size(), {piece.block(number, block_size)}});
    }
    profile.parts.push_back({piece});
    size += static_cast<double>(piece.count);
  }

  Progress progress{size};
  std::atomic<std::size_t> next = 0;
  const auto threads = static_cast<int>(std::min<std::size_t>(on_gpu ? 1 : jobs, tasks.size()));
  run_workers(threads, [&](const std::atomic<bool>& stop) {
    const auto engine = make_engine(kind, design, workspace);
    for (std::size_t number = next++; number < tasks.size() && !stop; number = next++) {
      auto& [range, tally] = tasks[number].part;
      tally = population.own ? measure_own(*engine, population, range)
                             : engine->measure(population.stimulus, range);
      progress.advance(range.count);
    }
  });
  for (const auto& [piece, part] : tasks) {
    profile.parts[piece].tally.merge(part.tally);
    profile.total.merge(part.tally);
  }
  return profile;
}

std::vector<ErrorProfile::Part> coarse_ranges(const Design& design, const ErrorProfile& profile) {
  const std::set<std::uint64_t> edges = coarse_edges(design);
  std::vector<ErrorProfile::Part> ranges;
  for (const auto& [range, tally] : profile.parts) {
    if (ranges.empty() || edges.contains(range.first)) ranges.push_back({{range.first, 0}});
    ranges.back().range.count += range.count;
    ranges.back().tally.merge(tally);
  }
  return ranges;
}

double confidence_margin(const ErrorTally& tally, double mean) {
  return 1.96 * tally.deviation_about(mean) / std::sqrt(static_cast<double>(tally.measured));
}

}  // namespace axfp
