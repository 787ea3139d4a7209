// Stimulus is a pure function of an index, so threads, devices and replays all see the same
// operations. It is constexpr code that host and device both compile.
#pragma once

#include <cstdint>

#include "axfp/format.hpp"
#include "engine/cosh_stimulus.hpp"
#include "engine/mul_stimulus.hpp"
#include "engine/operand_patterns.hpp"
#include "engine/operation.hpp"

namespace axfp {

/// Digests of random stimulus hold only within one version. A test pins what it generates.
inline constexpr int stimulus_version = 1;
inline constexpr std::uint64_t default_seed = 1;

/// `random` aims at corners; `sampled` draws evenly from the multiplier's `significands`.
enum class Source : std::uint8_t { all, significands, corners, random, sampled };

struct Stimulus {
  Source source = Source::random;
  Unit unit = Unit::mul;
  Format format;
  Format out_format;
  int mant = 0;
  ModeSet modes;
  std::uint64_t seed = default_seed;

  constexpr bool is_space() const {
    return source == Source::all || source == Source::significands;
  }
};

/// How an index into `all` or `significands` splits into operands.
class Space {
 public:
  constexpr explicit Space(const Stimulus& stimulus)
      : operand_bits_{stimulus.source == Source::all ? stimulus.format.width()
                                                     : stimulus.format.fraction_bits},
        b_bits_{operand_count(stimulus.unit) == 2 ? operand_bits_ : 0},
        fixed_bits_{stimulus.source == Source::all
                        ? 0
                        : patterns::compose(stimulus.format, false, stimulus.format.bias(), 0)} {}

  /// The space has 2^index_bits() inputs. a() and b() need that to be at most 2^64.
  constexpr int index_bits() const { return operand_bits_ + b_bits_; }
  constexpr int last_operand_bits() const { return operand_bits_; }
  constexpr int b_bits() const { return b_bits_; }

  constexpr std::uint64_t a(std::uint64_t index) const { return fixed_bits_ | index >> b_bits_; }
  constexpr std::uint64_t b(std::uint64_t index) const {
    return fixed_bits_ | (index & ((std::uint64_t{1} << b_bits_) - 1));
  }

 private:
  int operand_bits_;
  int b_bits_;
  std::uint64_t fixed_bits_;
};

constexpr std::uint64_t corner_case_count(Unit unit) {
  return unit == Unit::mul
             ? patterns::corner_count * patterns::corner_count + patterns::edge_pair_count
             : patterns::cosh_corner_count;
}

/// Random stimulus draws a mode from the set; the others have its first.
constexpr Operation operation_at(const Stimulus& stimulus, std::uint64_t index) {
  const bool is_cosh = stimulus.unit == Unit::cosh;
  if (stimulus.source == Source::random) {
    if (is_cosh)
      return patterns::random_cosh(stimulus.format, stimulus.modes, stimulus.seed, index);
    return patterns::random_mul(stimulus.format, stimulus.out_format, stimulus.mant, stimulus.modes,
                                stimulus.seed, index);
  }
  const Mode mode = stimulus.modes.pick(0);
  if (stimulus.source == Source::corners) {
    const auto number = static_cast<std::uint32_t>(index);
    if (is_cosh) return {patterns::cosh_corner(stimulus.format, number), 0, mode};
    if (constexpr unsigned pairs = patterns::corner_count * patterns::corner_count;
        number >= pairs) {
      return patterns::edge_pair(stimulus.format, stimulus.out_format, stimulus.mant,
                                 number - pairs, mode);
    }
    return {patterns::corner(stimulus.format, number / patterns::corner_count),
            patterns::corner(stimulus.format, number % patterns::corner_count), mode};
  }
  if (stimulus.source == Source::sampled) {
    RandomStream stream{stimulus.seed, index};
    const int bias = stimulus.format.bias();
    return {patterns::compose(stimulus.format, false, bias, stream.next()),
            patterns::compose(stimulus.format, false, bias, stream.next()), mode};
  }
  const Space space{stimulus};
  return {space.a(index), space.b(index), mode};
}

}  // namespace axfp
