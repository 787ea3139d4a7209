#include "verification/coverage/reachable.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "engine/model_engine.hpp"
#include "support/progress.hpp"
#include "support/workers.hpp"
#include "verification/simd/kernels.hpp"

namespace axfp {
namespace {

using Bins = std::set<OperationBin>;
using detail::Product;

void add_every(const Design& design, Source source, std::uint64_t count, Bins& bins) {
  for (int mode = 0; mode < mode_count; ++mode) {
    const Stimulus stimulus = make_stimulus(design, source, {mode_at(mode)});
    for (std::uint64_t index = 0; index < count; ++index)
      bins.insert(bin_of(design, operation_at(stimulus, index)));
  }
}

/// The corners have every class. A zero, an infinity or a NaN decides its result whatever else.
Bins corner_bins(const Design& design) {
  Bins bins;
  add_every(design, Source::corners, corner_case_count(design.unit), bins);
  return bins;
}

int seen_bits(const Design& design) {
  return std::min(design.core.mant(), design.format.fraction_bits);
}

std::vector<Product> every_product(const Design& design) {
  const std::uint64_t step = detail::one >> seen_bits(design);
  std::set<std::pair<std::uint64_t, int>> distinct;
  for (std::uint64_t a = detail::one; a < 2 * detail::one; a += step) {
    for (std::uint64_t b = detail::one; b < 2 * detail::one; b += step) {
      const auto [significand, scale] = detail::core_product(design.core, a, b);
      distinct.emplace(significand, scale);
    }
  }
  std::vector<Product> products;
  products.reserve(distinct.size());
  for (const auto& [significand, scale] : distinct) products.push_back({significand, scale});
  return products;
}

/// Wherever Round cuts a significand, a bin depends only on whether the kept bits are all ones, on
/// the last of them, on the next bit and on whether any follows. Four runs of equal bits make every
/// such shape that fits the core's width.
std::vector<Product> every_shape(const Design& design) {
  const CoreKind kind = design.core.kind();
  const bool multiplies = kind == CoreKind::exact || kind == CoreKind::drum;
  std::vector<Product> products;
  for (int scale = 0; scale <= (kind == CoreKind::lmul ? 2 : 1); ++scale) {
    const int bits =
        std::min(multiplies ? 2 * design.core.mant() + scale : design.core.mant(), detail::point);
    const auto ones_below = [&](int place) {
      return detail::low_bits(place) << (detail::point - bits);
    };
    // The product of drum's two odd factors is odd.
    const std::uint64_t forced = kind == CoreKind::drum ? ones_below(1) : 0;
    std::set<std::uint64_t> shapes;
    for (int first = 0; first <= bits; ++first) {
      for (int second = 0; second <= first; ++second) {
        for (int third = 0; third <= second; ++third) {
          shapes.insert(
              (ones_below(bits + 1) ^ ones_below(first) ^ ones_below(second) ^ ones_below(third)) |
              forced);
        }
      }
    }
    for (const std::uint64_t shape : shapes) {
      // From M = 8 on mbm adds even numbers. Only its halved sums, all below 1.5, end in a one.
      const bool is_odd_and_large = (shape & ones_below(1)) != 0 && shape >= detail::one / 2 * 3;
      if (kind != CoreKind::mbm || bits < 8 || !is_odd_and_large)
        products.push_back({shape, scale});
    }
  }
  return products;
}

/// The bins, less their classes, of these products where the operands' exponents add up to `sum`.
Bins bins_at(const Design& design, const std::vector<Product>& products, int sum) {
  Bins bins;
  for (int number = 0; number < 2 * mode_count; ++number) {
    std::optional<OperationBin> last;
    for (const auto [significand, scale] : products) {
      const auto kind = significand == 0 ? detail::Kind::zero : detail::Kind::finite;
      const OperationBin bin =
          bin_of_product(design.out_format, mode_at(number / 2),
                         {kind, number % 2 != 0, false, sum + scale, significand});
      if (bin != last) bins.insert(*(last = bin));
    }
  }
  return bins;
}

void add_finite_operands(const Design& design, const std::vector<Product>& products, Bins& bins) {
  const auto highest_of = [](Format format) {
    return format.exponent_field(format.max_finite()) - format.bias();
  };
  const Format in = design.format;
  const Format out = design.out_format;
  const auto ends = std::minmax_element(products.begin(), products.end(),
                                        [](Product x, Product y) { return x.scale < y.scale; });
  const int lowest_scale = ends.first->scale;
  const int highest_scale = ends.second->scale;
  // Far below the subnormals, well inside the normal range and far above it, the sum is all one.
  const int all_lost = out.min_exponent() - out.fraction_bits - 4 - highest_scale;
  const int all_normal = out.min_exponent() - lowest_scale;
  const int last_all_normal = highest_of(out) - 3 - highest_scale;
  const auto representative = [&](int sum) {
    if (sum > all_normal && sum <= last_all_normal) return all_normal;
    return std::clamp(sum, all_lost, highest_of(out) + 1 - lowest_scale);
  };

  std::map<int, Bins> by_sum;
  for (const OperandClass a : {OperandClass::subnormal, OperandClass::normal}) {
    for (const OperandClass b : {OperandClass::subnormal, OperandClass::normal}) {
      const int subnormals = int{a == OperandClass::subnormal} + int{b == OperandClass::subnormal};
      const int lowest = 2 * in.min_exponent() - subnormals * in.fraction_bits;
      const int highest = subnormals * (in.min_exponent() - 1) + (2 - subnormals) * highest_of(in);
      for (int sum = lowest; sum <= highest; ++sum) {
        const auto [place, is_new] = by_sum.try_emplace(representative(sum));
        if (is_new) place->second = bins_at(design, products, place->first);
        for (const OperationBin& bin : place->second) {
          if (subnormals == 0 || !mode_at(bin.mode).flushes())
            bins.insert({a, b, bin.mode, bin.rounding, bin.flags});
        }
      }
    }
  }
}

/// The magnitudes that cosh computes with, on the SIMD reference.
class CoshSearch {
 public:
  explicit CoshSearch(const Design& design) : design_{design}, job_{design} {}

  void add(Range chunk, Bins& bins) {
    const Space space{make_stimulus(design_, Source::all, {})};
    for (int mode = 0; mode < mode_count; ++mode) {
      reference::simd::evaluate_space(job_, mode_at(mode), space, chunk.first, results_[mode]);
    }
    for (std::size_t row = 0, end = 0; row < chunk.count; row = end) {
      const OperandClass operand = class_of(design_, chunk.first + row);
      end = operand == class_of(design_, chunk.first + chunk.count - 1) ? chunk.count : row + 1;
      for (int mode = 0; mode < mode_count; ++mode) add_rows(operand, mode, row, end, bins);
    }
  }

 private:
  void add_rows(OperandClass operand, int mode, std::size_t row, std::size_t end,
                Bins& bins) const {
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

  const Design& design_;
  reference::simd::Job job_;
  std::array<reference::simd::Columns<std::uint32_t>, mode_count> results_;
};

ReachableBins reachable_cosh_bins(const Design& design, int jobs) {
  constexpr std::uint64_t chunk_size = reference::simd::Columns<std::uint32_t>::capacity;
  // Every huge operand has the same result, so one of them will do.
  const Range computed{
      0, 1 + std::min(design.format.max_finite(), patterns::narrowed(design.format, 0x43000000) |
                                                      design.format.fraction_mask())};
  Bins bins = corner_bins(design);
  std::mutex mutex;
  std::atomic<std::uint64_t> next = 0;
  Progress progress{static_cast<double>(computed.count)};
  run_workers(jobs, [&](const std::atomic<bool>& /*stop*/) {
    const auto search = std::make_unique<CoshSearch>(design);
    Bins own;
    for (std::uint64_t chunk = next++; chunk < computed.block_count(chunk_size); chunk = next++) {
      search->add(computed.block(chunk, chunk_size), own);
      progress.advance(chunk_size);
    }
    const std::lock_guard lock{mutex};
    bins.merge(own);
  });
  return {bins, "every magnitude below 256, and each class above"};
}

}  // namespace

ReachableBins reachable_mul_bins(const Design& design, ProductSearch search) {
  Bins bins = corner_bins(design);
  if (search == ProductSearch::operands) {
    add_every(design, Source::all, std::uint64_t{1} << 2 * design.format.width(), bins);
    return {bins, "every input"};
  }
  const bool has_all = search == ProductSearch::products;
  add_finite_operands(design, has_all ? every_product(design) : every_shape(design), bins);
  return {bins, has_all ? "every product of the core, at every exponent"
                        : "every shape of product, at every exponent"};
}

ReachableBins reachable_operation_bins(const Design& design, int jobs) {
  if (design.unit == Unit::cosh) return reachable_cosh_bins(design, jobs);
  if (design.format.width() <= 10) return reachable_mul_bins(design, ProductSearch::operands);
  const bool is_small = seen_bits(design) <= 10 || design.core.table() != nullptr;
  return reachable_mul_bins(design, is_small ? ProductSearch::products : ProductSearch::shapes);
}

std::set<HandshakeBin> reachable_handshake_bins(const Design& design) {
  std::set<HandshakeBin> bins;
  std::visit(
      [&]<class Model>(const Model& empty) {
        std::vector<bool> is_known(std::size_t{1} << design.stages);
        for (std::deque<Model> open{empty}; !open.empty(); open.pop_front()) {
          for (int ports = 0; ports < 8; ++ports) {
            const Inputs in{
                .valid = (ports & 1) != 0, .ready = (ports & 2) != 0, .rst_n = (ports & 4) != 0};
            Model model = open.front();
            const int inside = std::popcount(model.occupied());
            bins.insert(bin_of(inside, design.stages, in, model.step(in)));
            if (!is_known[model.occupied()]) open.push_back(model);
            is_known[model.occupied()] = true;
          }
        }
      },
      make_pipeline(design));
  return bins;
}

}  // namespace axfp
