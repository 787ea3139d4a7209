#include "verification/simd/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "engine/digest.hpp"
#include "verification/simd/rounding_scope.hpp"

// Highway includes this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "verification/simd/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define AXFP_LANES HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace axfp::reference::simd::HWY_NAMESPACE {

// clang-format off
#include "verification/simd/lanes.inc"
#include "verification/simd/digest.inc"
#include "gpu/reference/number.inc"
#include "gpu/reference/cores.inc"
#include "gpu/reference/mul.inc"
#include "gpu/reference/cosh.inc"
#include "gpu/reference/cosh_cr.inc"
// clang-format on

template <class Bits>
using LanesFor = Lanes<hwy::MakeFloat<Bits>>;

template <class Bits>
struct MulColumns {
  template <CoreKind kind>
  HWY_NOINLINE void operator()(CoreTag<kind> /*core*/) const {
    using L = LanesFor<Bits>;
    const Mul<L, kind, Gather> unit{job.spec, mode, Gather{job.table}};
    Columns<Bits>& rows = columns;
    const std::size_t count = rows.count;
    for (std::size_t row = 0; row < count; row += L::count) {
      const Outcome<L> outcome = unit(L::load(&rows.a[row]), L::load(&rows.b[row]));
      L::store(outcome.bits, &rows.bits[row]);
      L::store(outcome.flags, &rows.flags[row]);
    }
  }

  const Job& job;
  Mode mode;
  Columns<Bits>& columns;
};

/// Three passes, each in its own direction. They are never inlined, so that no arithmetic can move
/// across a change of direction.
template <CoreKind kind>
class CoshPasses {
 public:
  CoshPasses(const Job& job, Mode mode, Columns<std::uint32_t>& columns)
      : unit_{job.spec, mode, Gather{job.table}}, rows_{columns} {
    {
      const RoundingScope inner{unit_.inner_rounding()};
      prepare();
    }
    {
      const RoundingScope last{mode.rounding};
      combine();
    }
    finish();
  }

 private:
  using L = Lanes<float>;
  using Unit = Cosh<L, kind, Gather>;

  HWY_NOINLINE void prepare() {
    const Unit unit = unit_;
    for (std::size_t row = 0, count = rows_.count; row < count; row += L::count) {
      const auto pending = unit.prepare(L::load(&rows_.a[row]));
      L::store(as_word(pending.x), &x_[row]);
      L::store(as_word(pending.y), &y_[row]);
      L::store(as_word(pending.addend), &sum_[row]);
      L::store(pending.scale, &scale_[row]);
    }
  }

  HWY_NOINLINE void combine() {
    for (std::size_t row = 0, count = rows_.count; row < count; row += L::count) {
      const auto sum = unit_.combine({as_real(L::load(&x_[row])), as_real(L::load(&y_[row])),
                                      as_real(L::load(&sum_[row])), L::word(0)});
      L::store(as_word(sum), &sum_[row]);
    }
  }

  HWY_NOINLINE void finish() {
    const Unit unit = unit_;
    Columns<std::uint32_t>& rows = rows_;
    for (std::size_t row = 0, count = rows.count; row < count; row += L::count) {
      const Outcome<L> outcome =
          unit.finish(L::load(&rows.a[row]), as_real(L::load(&sum_[row])), L::load(&scale_[row]));
      L::store(outcome.bits, &rows.bits[row]);
      L::store(outcome.flags, &rows.flags[row]);
    }
  }

  Unit unit_;
  Columns<std::uint32_t>& rows_;
  alignas(64) std::array<std::uint32_t, Columns<std::uint32_t>::capacity> x_, y_, sum_, scale_;
};

/// Its patterns fit the narrow columns, but it works in double precision.
HWY_NOINLINE void correct_cosh(const Job& job, Mode mode, Columns<std::uint32_t>& columns) {
  using L = Lanes<double>;
  const CorrectCosh<L> unit{job.spec, mode, Gather{}};
  alignas(64) std::array<std::uint64_t, Columns<std::uint32_t>::capacity> bits;
  alignas(64) std::array<std::uint64_t, Columns<std::uint32_t>::capacity> flags;
  const std::size_t count = (columns.count + L::count - 1) / L::count * L::count;
  std::copy_n(columns.a.begin(), count, bits.begin());
  for (std::size_t row = 0; row < count; row += L::count) {
    const Outcome<L> outcome = unit(L::load(&bits[row]), L::word(0));
    L::store(outcome.bits, &bits[row]);
    L::store(outcome.flags, &flags[row]);
  }
  std::copy_n(bits.begin(), count, columns.bits.begin());
  std::copy_n(flags.begin(), count, columns.flags.begin());
}

void evaluate_columns(const Job& job, Mode mode, Columns<std::uint32_t>& columns) {
  if (job.spec.algo == CoshAlgo::cr) return correct_cosh(job, mode, columns);
  if (job.spec.unit == Unit::cosh) {
    return with_core(job.spec.core, [&](auto core) {
      CoshPasses<decltype(core)::value>{job, mode, columns};
    });
  }
  with_core(job.spec.core, MulColumns<std::uint32_t>{job, mode, columns});
}

void evaluate_columns(const Job& job, Mode mode, Columns<std::uint64_t>& columns) {
  with_core(job.spec.core, MulColumns<std::uint64_t>{job, mode, columns});
}

template <class Bits>
void fill_operands(const Space& space, Range chunk, Columns<Bits>& columns) {
  // Within a chunk only the low bits of the index change, so narrow arithmetic is enough.
  const auto b_mask = static_cast<Bits>((std::uint64_t{1} << space.b_bits()) - 1);
  const auto first_a = static_cast<Bits>(space.a(chunk.first));
  const auto first_b = static_cast<Bits>(space.b(chunk.first));
  const int b_bits = std::min(space.b_bits(), 31);
  for (Bits row = 0; row < Columns<Bits>::capacity; ++row) {
    columns.a[row] =
        first_a + (((first_b & b_mask & (Columns<Bits>::capacity - 1)) + row) >> b_bits);
    columns.b[row] = (first_b & ~b_mask) | ((first_b + row) & b_mask);
  }
  columns.count = chunk.count;
}

template <class Bits>
std::uint64_t digest_in(const Job& job, Mode mode, const Space& space, Range range) {
  constexpr std::uint64_t capacity = Columns<Bits>::capacity;
  Columns<Bits> columns;
  std::uint64_t sum = 0;
  while (range.count > 0) {
    const Range chunk{range.first, std::min(range.count, capacity - range.first % capacity)};
    fill_operands(space, chunk, columns);
    evaluate_columns(job, mode, columns);
    sum += digest_columns(columns, chunk.first);
    range = {range.first + chunk.count, range.count - chunk.count};
  }
  return sum;
}

void evaluate_single(const Job& job, Mode mode, Columns<std::uint32_t>& columns) {
  evaluate_columns(job, mode, columns);
}

void evaluate_double(const Job& job, Mode mode, Columns<std::uint64_t>& columns) {
  evaluate_columns(job, mode, columns);
}

std::uint64_t digest_range(const Job& job, Mode mode, const Space& space, Range range) {
  return job.spec.fits_single() ? digest_in<std::uint32_t>(job, mode, space, range)
                                : digest_in<std::uint64_t>(job, mode, space, range);
}

void evaluate_chunk(const Job& job, Mode mode, const Space& space, std::uint64_t first,
                    Columns<std::uint32_t>& columns) {
  fill_operands(space, {first, Columns<std::uint32_t>::capacity}, columns);
  evaluate_columns(job, mode, columns);
}

std::uint64_t digest_chunk(const Columns<std::uint32_t>& columns, std::uint64_t first) {
  return digest_columns(columns, first);
}

const char* name_of_target() { return hwy::TargetName(HWY_TARGET); }

}  // namespace axfp::reference::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace axfp::reference::simd {

HWY_EXPORT(evaluate_single);
HWY_EXPORT(evaluate_double);
HWY_EXPORT(evaluate_chunk);
HWY_EXPORT(digest_chunk);
HWY_EXPORT(digest_range);
HWY_EXPORT(name_of_target);

void evaluate(const Job& job, Mode mode, Columns<std::uint32_t>& columns) {
  HWY_DYNAMIC_DISPATCH(evaluate_single)(job, mode, columns);
}

void evaluate(const Job& job, Mode mode, Columns<std::uint64_t>& columns) {
  HWY_DYNAMIC_DISPATCH(evaluate_double)(job, mode, columns);
}

void evaluate_space(const Job& job, Mode mode, const Space& space, std::uint64_t first,
                    Columns<std::uint32_t>& columns) {
  HWY_DYNAMIC_DISPATCH(evaluate_chunk)(job, mode, space, first, columns);
}

std::uint64_t digest_of(const Columns<std::uint32_t>& columns, std::uint64_t first) {
  return HWY_DYNAMIC_DISPATCH(digest_chunk)(columns, first);
}

std::uint64_t digest_space(const Job& job, Mode mode, const Space& space, Range range) {
  return HWY_DYNAMIC_DISPATCH(digest_range)(job, mode, space, range);
}

std::string target_name() { return HWY_DYNAMIC_DISPATCH(name_of_target)(); }

}  // namespace axfp::reference::simd
#endif
