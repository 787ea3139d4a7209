// One dot operation for a tile of sums, in double precision, for any rounding and alignment. The
// SIMD and CUDA kernels both include this file, with the golden reference's lanes as L.
//
// All of it rests on one instruction, fused_down(x, y, z): x y + z, rounded toward minus infinity.
// Adding the terms with it gives a lower bound of their sum, and adding their negatives gives an
// upper one. Adding a term to a large constant cuts it to the constant's last place. plan.hpp says
// which SumMethod uses which. The includer defines it, and also minus(x), absolute(x), and
// is_between(x, low, high), which says whether low < |x| <= high.
//
// A result is a NaN where it can't be trusted, as when its two bounds round differently. The caller
// then recomputes that element on the golden reference.

/// Two doubles whose exact product is a term.
template <class Real>
struct Factors {
  Real x;
  Real y;
};

/// Rounds doubles to a format.
template <class L>
struct SumRounder {
  using Word = typename L::Word;
  using Real = typename L::Real;

  static constexpr std::int64_t binade = std::int64_t{1} << 52;
  static constexpr std::int64_t infinity = 0x7FF * binade;
  static constexpr std::int64_t nan = infinity + binade / 2;
  static constexpr std::int64_t sign = INT64_MIN;

  AXFP_LANES static Word magnitude(Word bits) { return bits & L::word(~sign); }
  AXFP_LANES static Word bits_of(double value) { return as_word(L::real(value)); }

  /// A sum as it is stored, which may be infinite, as the operations hold it.
  AXFP_LANES static Real entered(Real sum) {
    const Word bits = as_word(sum);
    return as_real(select(magnitude(bits) == L::word(infinity),
                          (bits & L::word(sign)) | bits_of(infinite_sum), bits));
  }

  /// The inverse.
  AXFP_LANES static Real stored(Real sum) {
    const Word bits = as_word(sum);
    return as_real(select(magnitude(bits) == bits_of(infinite_sum),
                          (bits & L::word(sign)) | L::word(infinity), bits));
  }

  /// Rounds to the format's precision, with no limits on the exponent.
  AXFP_LANES static Word to_precision(const RoundingRules& rules, Word bits) {
    const RoundingAddends& addends = rules.addends;
    const auto is_clear = (bits & L::word(addends.tested)) == L::word(0);
    return (bits + select(is_clear, L::word(addends.if_clear), L::word(addends.if_set))) &
           L::word(addends.kept);
  }

  /// The result for a sum that lies strictly between two bounds, or is equal to both.
  template <bool is_exact>
  AXFP_LANES static Real between(const RoundingRules& rules, Real low, Real high) {
    const Word result = to_precision(rules, as_word(high));
    auto is_usual = is_between(as_real(result), rules.min_normal, rules.largest);
    if constexpr (!is_exact)
      is_usual = mask_and(is_usual, to_precision(rules, as_word(low)) == result);
    if (!any(mask_not(is_usual))) return as_real(result);
    // A sum that is zero, infinite or in doubt tends to stay so for many operations, as in a tile's
    // padding. These too must be quick.
    const Word zero = L::word(0);
    const auto is_zero = magnitude(as_word(low) | as_word(high)) == zero;
    const auto is_beyond = magnitude(as_word(high)) > bits_of(infinite_sum / 4);
    if (any(mask_not(mask_or(is_usual, mask_or(is_zero, is_beyond)))))
      return as_real(carefully_between(rules, as_word(low), as_word(high)));
    const Word beyond = select(magnitude(as_word(high)) > L::word(infinity - 1), L::word(nan),
                               bits_of(infinite_sum) | (as_word(high) & L::word(sign)));
    const Word signed_zero =
        rules.has_negative_zero ? exact_of(rules, as_word(low), as_word(high)) : zero;
    return as_real(select(is_beyond, beyond, select(is_zero, signed_zero, result)));
  }

  /// The bounds of a zero differ in sign, and each has the sign that its own direction gives.
  AXFP_LANES static Word exact_of(const RoundingRules& rules, Word low, Word high) {
    return rules.mode.rounding == Rounding::down ? low : high;
  }

  /// As between(), also for tiny sums, overflows, and bounds that lie on a rounding boundary.
  AXFP_RARELY static Word carefully_between(const RoundingRules& rules, Word low, Word high) {
    const Word zero = L::word(0);
    const Word one = L::word(1);
    const auto is_exact = mask_or(low == high, magnitude(low | high) == zero);
    const Word exact = exact_of(rules, low, high);
    // No rounding boundary is an odd double, so one stands for all values just inside a bound.
    const Word above_low = (low - keep(low < zero, one)) | one;
    const Word below_high = (high - drop(high < zero, one)) | one;
    const Word result = to_format(rules, select(is_exact, exact, above_low));
    const auto is_sure = mask_or(is_exact, to_format(rules, below_high) == result);
    return select(is_sure, result, L::word(nan));
  }

  AXFP_LANES static Word to_format(const RoundingRules& rules, Word bits) {
    const Word exact = magnitude(bits);
    const Word signs = bits & L::word(sign);
    const Word min_normal = bits_of(rules.min_normal);
    Word result = magnitude(to_precision(rules, bits));
    if (rules.mode.flushes()) {
      result = drop((rules.is_tiny_before_rounding ? exact : result) < min_normal, result);
    } else {
      // Subnormals are spaced as the lowest binade is, so they are rounded there.
      const auto moved = [&](Word from, double by) {
        return magnitude(as_word(fused_down(L::real(by), as_real(min_normal), as_real(from))));
      };
      const Word raised = moved(exact, 1);
      const Word sticky = drop(moved(raised, -1) == exact, L::word(1));
      const Word rounded = magnitude(to_precision(rules, raised | sticky | signs));
      result = select(exact < min_normal, moved(rounded, -1), result);
    }
    const Word overflow = select(bits < L::word(0), bits_of(rules.negative_overflow),
                                 bits_of(rules.positive_overflow));
    result = select(result > bits_of(rules.largest), overflow, result);
    result = select(exact > bits_of(infinite_sum / 4), bits_of(infinite_sum), result);
    const Word kept_signs = rules.has_negative_zero ? signs : drop(result == L::word(0), signs);
    return select(exact > L::word(infinity - 1), L::word(nan), result | kept_signs);
  }
};

/// The factors of a core's product, from two widened operands (widening.hpp). `lookup` maps a table
/// index to P.
template <class L, Form form, class Lookup>
AXFP_LANES Factors<typename L::Real> factors_of(typename L::Real left, typename L::Real right,
                                                const Lookup& lookup) {
  if constexpr (form == Form::multiply) {
    return {left, right};
  } else if constexpr (form != Form::table) {
    constexpr std::int64_t binade = SumRounder<L>::binade;
    const auto is_zero = SumRounder<L>::magnitude(as_word(right)) == L::word(0);
    const auto fraction = drop(is_zero, as_word(left) & L::word(binade - 1));
    auto product = as_word(right) + fraction;
    if constexpr (form == Form::biased_log_add) {
      const auto scale = as_word(right) & L::word(-binade);
      const auto biased =
          as_word(fused_down(as_real(scale), L::real(logarithm_bias), as_real(product)));
      product = select(biased < scale + L::word(2 * binade), biased, product);
    }
    return {as_real(product), as_real(as_word(left) & L::word(-binade))};
  } else {
    const auto scale = [](auto value) { return as_real(as_word(value) & L::word(~widened_index)); };
    return {lookup((as_word(left) | as_word(right)) & L::word(widened_index)),
            scale(left) * scale(right)};
  }
}

/// `rows` by `columns` sums. An operation's Operands give, for its term k:
///
///     load(k, left, right)                  the widened operands of the rows and of the columns
///     factors(k, row, left, right)          the Factors of one pair of those
///     find_tops(tops)                       each sum's highest product's place, as a power of two
template <class L, int rows, int columns>
class BlockSums {
 public:
  using Word = typename L::Word;
  using Real = typename L::Real;
  using Tile = Real[rows][columns];
  using Rounder = SumRounder<L>;

  /// Adds the products to each sum, and rounds it.
  template <SumMethod method, class Operands>
  AXFP_LANES static void operate(const SumRules& rules, const Operands& operands, Tile& sums) {
    if constexpr (method == SumMethod::bounds || method == SumMethod::rounded_products) {
      add_with_bounds<method == SumMethod::rounded_products>(rules, operands, sums);
    } else if constexpr (method == SumMethod::exact_products) {
      add_exact_products(rules, operands, sums);
    } else {
      add_aligned<method == SumMethod::aligned_groups>(rules, operands, sums);
    }
  }

  template <class Body>
  AXFP_LANES static void for_each_sum(const Body& body) {
    AXFP_UNROLLED
    for (int number = 0; number < rows * columns; ++number)
      body(number / columns, number % columns);
  }

 private:
  AXFP_LANES static Word sign_of(Real value) { return as_word(value) & L::word(Rounder::sign); }
  AXFP_LANES static Real flipped(Real value, Word signs) { return as_real(as_word(value) ^ signs); }
  AXFP_LANES static Real sum_down(Real x, Real y) { return fused_down(x, L::real(1), y); }

  /// Calls use(row, column, factors) for each sum and each of `count` terms from `first` on.
  template <class Operands, class Use>
  AXFP_LANES static void for_each_term(const Operands& operands, int first, int count,
                                       const Use& use) {
    AXFP_PARTLY_UNROLLED
    for (int k = first; k < first + count; ++k) {
      Real left[rows];
      Real right[columns];
      operands.load(k, left, right);
      for_each_sum([&](int row, int column) {
        use(row, column, operands.factors(k, row, left[row], right[column]));
      });
    }
  }

  template <bool rounds_products, class Operands>
  AXFP_LANES static void add_with_bounds(const SumRules& rules, const Operands& operands,
                                         Tile& sums) {
    Tile minus_high;
    for_each_sum([&](int row, int column) { minus_high[row][column] = minus(sums[row][column]); });
    for_each_term(operands, 0, rules.terms, [&](int row, int column, Factors<Real> term) {
      if constexpr (rounds_products) {
        // Rounding down, it is +0 that leaves the sign of a zero alone.
        const Real exact = fused_down(term.x, term.y, L::real(0));
        term = {Rounder::template between<true>(rules.products, exact, exact), L::real(1)};
      }
      sums[row][column] = fused_down(term.x, term.y, sums[row][column]);
      minus_high[row][column] = fused_down(term.x, minus(term.y), minus_high[row][column]);
    });
    for_each_sum([&](int row, int column) {
      Real& sum = sums[row][column];
      sum = Rounder::template between<false>(rules.sums, sum, minus(minus_high[row][column]));
    });
  }

  /// Minus the sum of some products. Rounding down then gives a zero the opposite of the sign that
  /// all other directions give it.
  template <class Operands>
  AXFP_LANES static void subtract_products(const Operands& operands, int first, int count,
                                           Tile& negatives) {
    for_each_sum([&](int row, int column) { negatives[row][column] = L::real(0); });
    for_each_term(operands, first, count, [&](int row, int column, Factors<Real> term) {
      negatives[row][column] = fused_down(term.x, minus(term.y), negatives[row][column]);
    });
  }

  template <class Operands>
  AXFP_LANES static void add_exact_products(const SumRules& rules, const Operands& operands,
                                            Tile& sums) {
    Tile negatives;
    subtract_products(operands, 0, rules.terms, negatives);
    for_each_sum([&](int row, int column) {
      Real& sum = sums[row][column];
      const Real negative = negatives[row][column];
      sum = Rounder::template between<false>(rules.sums, sum_down(sum, minus(negative)),
                                             minus(sum_down(minus(sum), negative)));
    });
  }

  /// Adds a term, cut toward zero to the last place of `total`. The total takes the term's sign
  /// meanwhile, so that rounding down cuts a negative term as it cuts a positive one.
  AXFP_LANES static Real add_cut(Real total, Real term) {
    const Word sign = sign_of(term);
    return flipped(sum_down(flipped(term, sign), flipped(total, sign)), sign);
  }

  /// As add_cut() for all products. A total keeps each product's sign until the next product, so
  /// that one change of sign does for both.
  template <class Operands>
  AXFP_LANES static void add_cut_products(const Operands& operands, int count, Tile& totals) {
    Word left_signs[rows];
    Word right_signs[columns];
    for_each_sum([&](int row, int column) { left_signs[row] = right_signs[column] = L::word(0); });
    const auto take_signs = []<int size>(Real(&values)[size], Word(&signs)[size],
                                         Word(&changes)[size]) {
      AXFP_UNROLLED
      for (int number = 0; number < size; ++number) {
        changes[number] = sign_of(flipped(values[number], signs[number]));
        signs[number] = as_word(values[number]);
        values[number] = absolute(values[number]);
      }
    };
    AXFP_PARTLY_UNROLLED
    for (int k = 0; k < count; ++k) {
      Real left[rows];
      Real right[columns];
      Word left_changes[rows];
      Word right_changes[columns];
      operands.load(k, left, right);
      take_signs(left, left_signs, left_changes);
      take_signs(right, right_signs, right_changes);
      for_each_sum([&](int row, int column) {
        const Factors<Real> term = operands.factors(k, row, left[row], right[column]);
        Real& total = totals[row][column];
        total =
            fused_down(term.x, term.y, flipped(total, left_changes[row] ^ right_changes[column]));
      });
    }
    for_each_sum([&](int row, int column) {
      const Word sign = sign_of(as_real(left_signs[row] ^ right_signs[column]));
      totals[row][column] = flipped(totals[row][column], sign);
    });
  }

  template <bool has_groups, class Operands>
  AXFP_LANES static void add_aligned(const SumRules& rules, const Operands& operands, Tile& sums) {
    // Each total starts from an offset whose last place is the one that terms are cut to. Only the
    // top bits of an offset are set, and a GPU keeps it in one register.
    Tile offsets;
    operands.find_tops(offsets);
    for_each_sum([&](int row, int column) {
      Real& sum = sums[row][column];
      const Word binade = as_word(sum) & L::word(Rounder::infinity);
      const Word place =
          drop(binade == L::word(0), larger(binade, Rounder::bits_of(rules.sums.min_normal)));
      const Word top = larger(place, as_word(offsets[row][column])) & L::word(Rounder::infinity);
      const Word offset = top + L::word((52 - rules.align) * Rounder::binade + Rounder::binade / 2);
      offsets[row][column] = as_real(offset & L::word(~widened_index));
      sum = add_cut(offsets[row][column], sum);
    });
    if constexpr (has_groups) {
      for (int first = 0; first < rules.terms; first += rules.group) {
        Tile negatives;
        subtract_products(operands, first, rules.group, negatives);
        for_each_sum([&](int row, int column) {
          sums[row][column] = add_cut(sums[row][column], minus(negatives[row][column]));
        });
      }
    } else {
      add_cut_products(operands, rules.terms, sums);
    }
    for_each_sum([&](int row, int column) {
      const Real sum = sum_down(sums[row][column], minus(offsets[row][column]));
      sums[row][column] = Rounder::template between<true>(rules.sums, sum, sum);
    });
  }
};
