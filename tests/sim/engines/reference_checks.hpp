// What the golden references and the netlist engines must do.
#pragma once

#include "sim/engines/model_engine.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {

/// Ranges that start and end off every boundary, the space's last index included.
inline void expect_digests_like_the_model(Engine& engine, const Design& design, Mode mode) {
  const auto model = make_model_engine(design);
  for (const Source source : {Source::all, Source::significands, Source::random}) {
    const Stimulus stimulus = make_stimulus(design, source, {mode});
    const int bits = source == Source::random ? 64 : stimulus.space.index_bits();
    if (bits > 64 || (source == Source::significands && !design.unit->core_sees_operands)) continue;
    const std::uint64_t last = UINT64_MAX >> (64 - bits);
    const std::uint64_t count = std::min<std::uint64_t>(last / 2, 70'001);
    for (const Range range : {Range{last / 4 - count / 3, count}, Range{last - count + 1, count}}) {
      EXPECT_EQ(engine.digest(stimulus, range), model->digest(stimulus, range))
          << describe(design, {mode}) << ", source " << static_cast<int>(source);
    }
  }
}

/// Whole rows of a multiplier's space, in which the references skip along runs of exponents.
template <class MakeEngine>
void expect_runs_like_the_model(MakeEngine make_engine) {
  for (const char* options :
       {"fp16", "bf16", "e7m5 --core lmul --round all --tininess before",
        "e6m6 --out-format e4m3fn --overflow saturate", "e5m9 --out-format e5m2fnuz",
        "e4m11 --out-format e2m1fn", "bf16 --out-format fp16 --lut drum_8x8.bin"}) {
    Design design = design_of(std::string{"mul --format "} + options);
    if (design.core.table() != nullptr) design.core = rough_core();
    const ModeSet modes = live_modes(design);
    for (int number = 0; number < modes.size(); ++number) {
      const Stimulus stimulus = make_stimulus(design, Source::all, {modes.pick(number)});
      // Each mode gets another sixteenth of the space, from its lowest exponents on.
      const Range range{(std::uint64_t{1} << stimulus.space.index_bits()) / 16 * number + 1000,
                        1'100'000};
      EXPECT_EQ(make_engine(design)->digest(stimulus, range),
                make_model_engine(design)->digest(stimulus, range))
          << describe(design, stimulus.modes);
    }
  }
}

template <class MakeEngine>
void expect_reference_like_the_model(MakeEngine make_engine) {
  int number = 0;
  for (const Design& design : varied_designs()) {
    const auto engine = make_engine(design);
    EXPECT_TRUE(agrees_with_model(*engine, design, 100'003));
    expect_digests_like_the_model(*engine, design, live_modes(design).pick(number++));
  }
}

}  // namespace axfp::test
