// The SIMD kernel for designs that are not a plain fused multiply-add. It works in double precision
// (block_sum.inc), on one row and one pair of vectors at a time.

using Doubles = Lanes<double>;

HWY_INLINE Doubles::Real load_widened(const float* from) {
  const hn::Rebind<float, Doubles::RealTag> narrow;
  return {hn::PromoteTo(Doubles::RealTag{}, hn::LoadU(narrow, from)),
          hn::PromoteTo(Doubles::RealTag{}, hn::LoadU(narrow, from + Doubles::half))};
}

HWY_INLINE void store_narrowed(Doubles::Real values, float* to) {
  const hn::Rebind<float, Doubles::RealTag> narrow;
  hn::StoreU(hn::DemoteTo(narrow, values.first), narrow, to);
  hn::StoreU(hn::DemoteTo(narrow, values.second), narrow, to + Doubles::half);
}

struct TableLookup {
  HWY_INLINE Doubles::Real operator()(Doubles::Word entries) const {
    std::array<std::uint64_t, Doubles::count> numbers;
    Doubles::store(entries, numbers.data());
    std::array<float, Doubles::count> products;
    for (std::size_t lane = 0; lane < Doubles::count; ++lane) products[lane] = table[numbers[lane]];
    return load_widened(products.data());
  }

  const float* table;
};

/// One dot operation for one row of a strip.
HWY_INLINE void operate(const SumRules& rules, const std::uint32_t* left, const float* right,
                        TableLookup lookup, float* sums) {
  for (std::size_t column = 0; column < strip_columns; column += Doubles::count) {
    const auto sum = BlockSum<Doubles>::operate(
        rules, load_widened(sums + column), [&](int k) { return left[k * strip_rows]; },
        [&](int k) { return load_widened(right + k * strip_columns + column); }, lookup);
    store_narrowed(sum, sums + column);
  }
}

HWY_FLATTEN void accumulate_doubles(const SumRules rules, const Panels panels) {
  for (int strip = 0; strip < panels.columns; strip += strip_columns) {
    const auto* right = reinterpret_cast<const float*>(panels.right + strip * panels.depth);
    for (int first = 0; first < panels.rows; first += strip_rows) {
      for (int k = 0; k < panels.depth; k += rules.terms) {
        for (int row = 0; row < strip_rows; ++row) {
          operate(rules, panels.left + first * panels.depth + k * strip_rows + row,
                  right + k * strip_columns, {panels.table},
                  panels.sums + strip * panels.rows + (first + row) * strip_columns);
        }
      }
    }
  }
}
