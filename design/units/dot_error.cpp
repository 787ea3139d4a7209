#include "design/units/dot_error.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "design/real.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr Mode unflushed{Rounding::nearest, Denormals::allow};

double as_double(const detail::Value& value) {
  if (value.kind == detail::Kind::zero) return 0;
  const double magnitude =
      std::ldexp(static_cast<double>(value.significand), value.exponent - detail::point);
  return value.sign ? -magnitude : magnitude;
}

double draw(Distribution distribution, RandomStream stream) {
  const auto above_zero = [&] { return static_cast<double>((stream.next() >> 11) + 1) * 0x1p-53; };
  const double first = above_zero();
  switch (distribution) {
    case Distribution::uniform: return 2 * first - 1;
    case Distribution::positive: return first;
    case Distribution::normal: break;
  }
  // Box and Muller's transform.
  return std::sqrt(-2 * std::log(first)) * std::cos(2 * std::numbers::pi * above_zero());
}

}  // namespace

void TrueSum::add_product(std::uint64_t a, std::uint64_t b) {
  detail::Factors pair =
      detail::factors(detail::read(in_, unflushed, a), detail::read(in_, unflushed, b));
  pair.value.significand = detail::exact_product(pair.a, pair.b).significand;
  add(pair.value);
}

void TrueSum::add_addend(std::uint64_t c) { add(detail::read(out_, unflushed, c)); }

void TrueSum::add(const detail::Value& value) {
  if (value.kind == detail::Kind::finite) {
    sum_.add(detail::term_of(value, 0));
    magnitudes_ += std::abs(as_double(value));
  } else if (value.kind != detail::Kind::zero) {
    is_finite_ = false;
  }
}

void TrueSum::count(Result result, Mode mode, std::uint64_t number, ErrorTally& tally) const {
  detail::Value found = detail::read(out_, unflushed, result.bits);
  // NOLINTNEXTLINE(bugprone-branch-clone): the order of these tests decides the class.
  if ((result.flags & flag::overflow) != 0) {
    ++tally.overflowed;
  } else if (found.kind == detail::Kind::nan || (result.flags & flag::invalid) != 0) {
    ++tally.nan;
  } else if (!is_finite_ || magnitudes_ == 0) {
    ++tally.trivial;
  } else if (found.kind == detail::Kind::infinity) {
    ++tally.overflowed;  // A DUT may not flag it.
  } else {
    const detail::Value truth = sum_.value();
    const std::uint64_t rounded =
        detail::round(out_, {mode.rounding, Denormals::allow}, truth).bits;
    const bool are_zeros = ((rounded | result.bits) & out_.magnitude_mask()) == 0;

    detail::ExactSum shortfall = sum_;
    found.sign = !found.sign;
    if (found.kind == detail::Kind::finite) shortfall.add(detail::term_of(found, 0));
    const double excess = (truth.sign ? 1 : -1) * as_double(shortfall.value());
    const double relative = excess / magnitudes_;
    const int place = std::max(std::ilogb(magnitudes_), out_.min_exponent()) - out_.fraction_bits;
    tally.add(relative, rounded == result.bits || are_zeros);
    tally.note_worst(std::abs(std::ldexp(excess, -place)), number, 0);
  }
}

Population drawn_sums(const Design& design, Mode mode, const Sampling& sampling) {
  const Distribution distribution = sampling.sums.distribution.value_or(Distribution::normal);
  Population population = sampled_sums(design, mode, sampling, describe(distribution));
  population.own = [distribution, format = design.format, is_saturated = saturates(design),
                    seed = sampling.seed](std::uint64_t index, int column) {
    return nearest_value(format, draw(distribution, {seed, 2 * index + column}), is_saturated);
  };
  return population;
}

}  // namespace axfp
