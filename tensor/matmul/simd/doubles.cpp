#include "tensor/matmul/simd/doubles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "design/reference/simd/rounding_scope.hpp"
#include "tensor/matmul/widening.hpp"

// Highway includes this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tensor/matmul/simd/doubles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define AXFP_LANES HWY_INLINE
#define AXFP_RARELY HWY_NOINLINE
#define AXFP_UNROLLED HWY_UNROLL(16)
#define AXFP_PARTLY_UNROLLED

HWY_BEFORE_NAMESPACE();
namespace axfp::matmul::simd::HWY_NAMESPACE {

// clang-format off
#include "design/reference/simd/lanes.inc"
// The thread rounds down meanwhile. Every product fits a double, so it need not be fused.
AXFP_FOR_BOTH(fused_down, hn::MulAdd)
// clang-format on

using Doubles = Lanes<double>;
using Real = Doubles::Real;

HWY_INLINE Real minus(Real x) { return as_real(as_word(x) ^ Doubles::word(INT64_MIN)); }
HWY_INLINE Real absolute(Real x) { return as_real(as_word(x) & Doubles::word(INT64_MAX)); }
HWY_INLINE auto is_between(Real x, double low, double high) {
  const auto bits = as_word(absolute(x));
  return mask_and_not(bits > as_word(Doubles::real(low)), bits > as_word(Doubles::real(high)));
}

#include "tensor/matmul/block_sum.inc"

using Sums = BlockSums<Doubles, strip_rows, 1>;

/// Up to so many index bits, a strip's products are written out, and loads replace the lookups.
inline constexpr int most_expanded_bits = 3;

HWY_INLINE Real load_doubles(const double* from) {
  return {hn::LoadU(Doubles::RealTag{}, from), hn::LoadU(Doubles::RealTag{}, from + Doubles::half)};
}

HWY_INLINE Real load_widened(const float* from) {
  const hn::Rebind<float, Doubles::RealTag> narrow;
  return {hn::PromoteTo(Doubles::RealTag{}, hn::LoadU(narrow, from)),
          hn::PromoteTo(Doubles::RealTag{}, hn::LoadU(narrow, from + Doubles::half))};
}

HWY_INLINE void store_narrowed(Real values, float* to) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  // Highway's portable DemoteTo turns an infinity into the largest float.
  for (std::size_t lane = 0; lane < Doubles::half; ++lane) {
    to[lane] = static_cast<float>(hn::ExtractLane(values.first, lane));
    to[Doubles::half + lane] = static_cast<float>(hn::ExtractLane(values.second, lane));
  }
#else
  const hn::Rebind<float, Doubles::RealTag> narrow;
  hn::StoreU(hn::DemoteTo(narrow, values.first), narrow, to);
  hn::StoreU(hn::DemoteTo(narrow, values.second), narrow, to + Doubles::half);
#endif
}

/// Widens one strip of `width` lines. `scales` has one for each line and block, or is null.
template <Form form, int width>
HWY_NOINLINE void widen(const SumRules rules, const OperandRules side,
                        const std::uint32_t* __restrict words, const float* scales, int depth,
                        double* __restrict values, std::int16_t* __restrict places) {
  // Several steps of a narrow strip are widened together, so that they fill a vector.
  const int steps = scales != nullptr ? rules.block : depth;
  std::array<float, strip_columns> factors{};
  factors.fill(1);
  for (int k = 0; k < depth; k += steps) {
    for (int lane = 0; scales != nullptr && lane < strip_columns; ++lane)
      factors[lane] = scales[k / steps * width + lane % width];
    for (int first = k * width; first < (k + steps) * width; first += strip_columns) {
      const int count = std::min(strip_columns, (k + steps) * width - first);
      for (int lane = 0; lane < count; ++lane)
        values[first + lane] = widened<form>(side, words[first + lane], factors[lane]);
      if (rules.align == 0) continue;
      for (int lane = 0; lane < count; ++lane)
        places[first + lane] = place_of(rules, side, words[first + lane], factors[lane]);
    }
  }
}

/// Writes each right operand times each P of its column of the table: [step][left index][column].
/// Cut products take their signs apart, so for them these are magnitudes.
HWY_NOINLINE void expand(const SumRules& rules, const Panels& panels, const double* right,
                         double* __restrict products) {
  const std::int64_t kept = ~widened_index & (rules.method == SumMethod::aligned ? INT64_MAX : -1);
  const int side = 1 << rules.index_bits;
  for (int k = 0; k < panels.depth; ++k, right += strip_columns) {
    for (int column = 0; column < strip_columns; ++column) {
      const auto bits = std::bit_cast<std::int64_t>(right[column]);
      const float* entries = panels.transposed_table + (bits & widened_index) * side;
      for (int index = 0; index < side; ++index) {
        products[(k * side + index) * strip_columns + column] =
            entries[index] * std::bit_cast<double>(bits & kept);
      }
    }
  }
}

HWY_INLINE std::uint32_t significand_of(double operand, int mant) {
  const std::uint64_t fraction = std::bit_cast<std::uint64_t>(operand) & fraction_bits;
  return static_cast<std::uint32_t>((fraction + fraction_bits + 1) << mant >> 23);
}

/// Lays out a strip of columns for call_core(), which every strip of rows shares.
HWY_NOINLINE void prepare_calls(const Panels& panels, WidenedPanels& wide) {
  const std::size_t count = panels.depth * std::size_t{strip_rows} * strip_columns;
  wide.of_rows.resize(count);
  wide.of_columns.resize(count);
  wide.integers.resize(count);
  wide.products.resize(count);
  for (int line = 0; line < panels.depth * strip_rows; ++line) {
    const double* const right = &wide.right[line / strip_rows * strip_columns];
    std::transform(right, right + strip_columns, &wide.of_columns[line * strip_columns],
                   [mant = panels.called_core->mant()](double operand) {
                     return significand_of(operand, mant);
                   });
  }
}

/// Writes P for each row of one strip with each of those columns: [step][row][column].
HWY_NOINLINE void call_core(const Panels& panels, const double* left, WidenedPanels& wide) {
  const int mant = panels.called_core->mant();
  for (int line = 0; line < panels.depth * strip_rows; ++line)
    std::fill_n(&wide.of_rows[line * strip_columns], strip_columns,
                significand_of(left[line], mant));
  panels.called_core->wide()->multiply(panels.is_transposed ? wide.of_columns : wide.of_rows,
                                       panels.is_transposed ? wide.of_rows : wide.of_columns,
                                       wide.integers);
  std::ranges::transform(wide.integers, wide.products.begin(),
                         [unit = power_of_two(-2 * mant)](std::int64_t product) {
                           return static_cast<double>(product) * unit;
                         });
}

/// Where Form::table finds P: in the plan's table, or in what expand() or call_core() wrote.
enum class Lookup : std::uint8_t { table, expanded, called };

/// The Operands of BlockSums, for one operation of one tile.
template <Form form, Lookup lookup>
struct TileOperands {
  HWY_INLINE void load(int k, Real (&rows)[strip_rows], Real (&columns)[1]) const {
    HWY_UNROLL(4)
    for (int row = 0; row < strip_rows; ++row)
      rows[row] = Doubles::real(left[k * strip_rows + row]);
    columns[0] = load_doubles(right + k * strip_columns);
  }

  HWY_INLINE Factors<Real> factors(int k, int row, Real of_row, Real of_column) const {
    if constexpr (lookup == Lookup::called) {
      return factors_of<Doubles, form>(of_row, of_column, [&](Doubles::Word /*entries*/) {
        return load_doubles(products + (k * strip_rows + row) * strip_columns);
      });
    } else if constexpr (lookup == Lookup::expanded) {
      const auto index = std::bit_cast<std::int64_t>(left[k * strip_rows + row]) & widened_index;
      const std::int64_t line = (k << rules.index_bits) + (index >> rules.index_bits);
      return {load_doubles(products + line * strip_columns),
              as_real(as_word(of_row) & Doubles::word(~widened_index))};
    } else {
      return factors_of<Doubles, form>(of_row, of_column, [&](Doubles::Word entries) {
        std::array<std::uint64_t, Doubles::count> numbers;
        Doubles::store(entries, numbers.data());
        std::array<float, Doubles::count> found;
        for (std::size_t lane = 0; lane < Doubles::count; ++lane)
          found[lane] = table[numbers[lane]];
        return load_widened(found.data());
      });
    }
  }

  HWY_INLINE void find_tops(Sums::Tile& tops) const {
    const hn::CappedTag<std::int16_t, Doubles::count> tag;
    std::array<std::array<std::int16_t, Doubles::count>, strip_rows> places;
    for (std::size_t first = 0; first < Doubles::count; first += hn::Lanes(tag)) {
      const auto floor = hn::Set(tag, static_cast<std::int16_t>(rules.floor));
      decltype(hn::Zero(tag)) highest[strip_rows] = {floor, floor, floor, floor};
      for (int k = 0; k < rules.terms; ++k) {
        const auto columns = hn::LoadU(tag, right_places + k * strip_columns + first);
        HWY_UNROLL(4)
        for (int row = 0; row < strip_rows; ++row) {
          const auto sums = hn::Add(columns, hn::Set(tag, left_places[k * strip_rows + row]));
          highest[row] = hn::Max(highest[row], sums);
        }
      }
      HWY_UNROLL(4)
      for (int row = 0; row < strip_rows; ++row) hn::StoreU(highest[row], tag, &places[row][first]);
    }
    std::array<std::array<double, Doubles::count>, strip_rows> powers;
    for (int row = 0; row < strip_rows; ++row) {
      for (std::size_t lane = 0; lane < Doubles::count; ++lane)
        powers[row][lane] = power_of_two(places[row][lane]);
    }
    Sums::for_each_sum([&](int row, int) { tops[row][0] = load_doubles(powers[row].data()); });
  }

  const SumRules& rules;
  const double* left;
  const double* right;
  const std::int16_t* left_places;
  const std::int16_t* right_places;
  const double* products;
  const float* table;
};

template <Form form, SumMethod method, Lookup lookup>
HWY_NOINLINE HWY_FLATTEN void sum_strip(const SumRules rules, const Panels& panels,
                                        WidenedPanels& wide, float* strip_of_sums) {
  const int lines_each_step = lookup == Lookup::called ? strip_rows : 1 << rules.index_bits;
  for (int first = 0; first < panels.rows; first += strip_rows) {
    if constexpr (lookup == Lookup::called)
      call_core(panels, &wide.left[first * panels.depth], wide);
    for (std::size_t column = 0; column < strip_columns; column += Doubles::count) {
      float* const stored = strip_of_sums + first * strip_columns + column;
      Sums::Tile sums;
      Sums::for_each_sum([&](int row, int) {
        sums[row][0] = Sums::Rounder::entered(load_widened(stored + row * strip_columns));
      });
      for (int k = 0; k < panels.depth; k += rules.terms) {
        const std::size_t left = first * panels.depth + k * strip_rows;
        const std::size_t right = k * strip_columns + column;
        const double* const products =
            lookup == Lookup::table ? nullptr
                                    : &wide.products[k * lines_each_step * strip_columns + column];
        const TileOperands<form, lookup> operands{rules,
                                                  &wide.left[left],
                                                  &wide.right[right],
                                                  &wide.left_places[left],
                                                  &wide.right_places[right],
                                                  products,
                                                  panels.table};
        Sums::operate<method>(rules, operands, sums);
      }
      Sums::for_each_sum([&](int row, int) {
        store_narrowed(Sums::Rounder::stored(sums[row][0]), stored + row * strip_columns);
      });
    }
  }
}

template <Form form, SumMethod method>
void sum_panels(const SumRules& rules, const Panels& panels, WidenedPanels& wide) {
  const int depth = panels.depth;
  const auto scales_from = [&](const float* scales, int line) {
    return scales != nullptr ? scales + line * (depth / rules.block) : nullptr;
  };
  for (int row = 0; row < panels.rows; row += strip_rows) {
    widen<form, strip_rows>(rules, rules.left, panels.left + row * depth,
                            scales_from(panels.left_scales, row), depth, &wide.left[row * depth],
                            &wide.left_places[row * depth]);
  }
  for (int strip = 0; strip < panels.columns; strip += strip_columns) {
    widen<form, strip_columns>(rules, rules.right, panels.right + strip * depth,
                               scales_from(panels.right_scales, strip), depth, wide.right.data(),
                               wide.right_places.data());
    float* const sums = panels.sums + strip * panels.rows;
    if constexpr (form == Form::table) {
      if (panels.called_core != nullptr) {
        prepare_calls(panels, wide);
        sum_strip<form, method, Lookup::called>(rules, panels, wide, sums);
        continue;
      }
      if (rules.index_bits <= most_expanded_bits) {
        wide.products.resize(wide.right.size() << rules.index_bits);
        expand(rules, panels, wide.right.data(), wide.products.data());
        sum_strip<form, method, Lookup::expanded>(rules, panels, wide, sums);
        continue;
      }
    }
    sum_strip<form, method, Lookup::table>(rules, panels, wide, sums);
  }
}

void sum_doubles(const SumRules& rules, const Panels& panels, WidenedPanels& wide) {
  with_form_and_method(rules, [&](auto form, auto method) {
    return &sum_panels<decltype(form)::value, decltype(method)::value>;
  })(rules, panels, wide);
}

}  // namespace axfp::matmul::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace axfp::matmul::simd {

HWY_EXPORT(sum_doubles);

void accumulate_doubles(const SumRules& rules, const Panels& panels, WidenedPanels& buffers) {
  const auto depth = static_cast<std::size_t>(panels.depth);
  buffers.left.resize(panels.rows * depth);
  buffers.left_places.resize(panels.rows * depth);
  buffers.right.resize(strip_columns * depth);
  buffers.right_places.resize(strip_columns * depth);
  const reference::simd::RoundingScope scope{Rounding::down};
  HWY_DYNAMIC_DISPATCH(sum_doubles)(rules, panels, buffers);
}

}  // namespace axfp::matmul::simd
#endif
