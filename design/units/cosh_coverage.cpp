#include "design/units/cosh_coverage.hpp"

#include <bit>
#include <mutex>

#include "design/units/cosh_stimulus.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"

namespace axfp {
namespace {

OperandClass cosh_class(Format format, std::uint64_t bits) {
  if (const OperandClass plain = class_of(format, bits); plain != OperandClass::normal)
    return plain;
  const Mode keeping{Rounding::nearest, Denormals::allow};
  const detail::Value value = detail::read(format, keeping, bits & format.magnitude_mask());
  constexpr int lowest_exponent_that_matters = -13;
  if (value.exponent < lowest_exponent_that_matters) return OperandClass::tiny;
  const std::uint64_t x = detail::round(fp32, keeping, value).bits;
  return x < patterns::first_high_input   ? OperandClass::normal
         : x <= patterns::last_high_input ? OperandClass::high
                                          : OperandClass::huge;
}

/// The magnitudes that cosh computes with, a chunk at a time.
class CoshSearch {
 public:
  CoshSearch(Format format, const ChunkEvaluator& evaluate)
      : format_{format}, evaluate_{evaluate} {}

  void add(Range chunk, std::set<OperationBin>& bins) {
    for (int mode = 0; mode < mode_count; ++mode)
      evaluate_(mode_at(mode), chunk.first, results_[mode]);
    for (std::size_t row = 0, end = 0; row < chunk.count; row = end) {
      const OperandClass operand = cosh_class(format_, chunk.first + row);
      end = operand == cosh_class(format_, chunk.first + chunk.count - 1) ? chunk.count : row + 1;
      for (int mode = 0; mode < mode_count; ++mode) add_rows(operand, mode, row, end, bins);
    }
  }

 private:
  void add_rows(OperandClass operand, int mode, std::size_t row, std::size_t end,
                std::set<OperationBin>& bins) const {
    const auto& own = results_[mode];
    const auto& toward_zero = results_[mode_index({Rounding::zero, mode_at(mode).denormals})];
    // A finite operand raises only the three lowest flags.
    constexpr int flag_values = 8;
    std::uint32_t seen = 0;
    for (; row < end; ++row) {
      const int rounding =
          int{own.bits[row] != toward_zero.bits[row]} + int{own.bits[row] < toward_zero.bits[row]};
      seen |= 1U << (rounding * flag_values + own.flags[row]);
    }
    for (; seen != 0; seen &= seen - 1) {
      const int place = std::countr_zero(seen);
      const int rounding = static_cast<int>(RoundingCase::as_toward_zero) + place / flag_values;
      bins.insert({operand,
                   {},
                   static_cast<std::uint8_t>(mode),
                   static_cast<RoundingCase>(rounding),
                   static_cast<std::uint8_t>(place % flag_values)});
    }
  }

  Format format_;
  const ChunkEvaluator& evaluate_;
  std::array<ResultChunk<std::uint32_t>, mode_count> results_;
};

}  // namespace

ReachableBins reachable_cosh_bins(const Design& design, const ChunkEvaluator& evaluate,
                                  const Context& context) {
  // Every huge operand has the same result, so one of them will do.
  const Range computed{
      0, 1 + std::min(design.format.max_finite(), patterns::narrowed(design.format, 0x43000000) |
                                                      design.format.fraction_mask())};
  std::set<OperationBin> bins = bins_of_first(design, Source::corners, design.unit->corner_count);
  std::mutex mutex;
  Progress progress{context, static_cast<double>(computed.count)};
  parallel_for(computed.block_count(chunk_rows), context.jobs, [&](TaskQueue& queue) {
    const auto search = std::make_unique<CoshSearch>(design.format, evaluate);
    std::set<OperationBin> own;
    while (const auto chunk = queue.take()) {
      search->add(computed.block(*chunk, chunk_rows), own);
      progress.advance(chunk_rows);
    }
    const std::lock_guard lock{mutex};
    bins.merge(own);
  });
  return {bins, "every magnitude below 256, and each class above"};
}

OperationBin cosh_bin(const Cosh& unit, std::uint64_t x, Mode mode) {
  const Result result = cosh(unit, x, mode);
  const std::uint64_t toward_zero = cosh(unit, x, {Rounding::zero, mode.denormals}).bits;
  const RoundingCase rounding = result.bits == toward_zero  ? RoundingCase::as_toward_zero
                                : result.bits > toward_zero ? RoundingCase::larger
                                                            : RoundingCase::smaller;
  return {cosh_class(unit.format(), x),
          {},
          static_cast<std::uint8_t>(mode_index(mode)),
          rounding,
          result.flags};
}

}  // namespace axfp
