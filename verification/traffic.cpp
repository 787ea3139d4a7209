#include "verification/traffic.hpp"

#include <array>

#include "engine/dice.hpp"
#include "engine/model_engine.hpp"
#include "sim/rtl_parameters.hpp"

namespace axfp {
namespace {

static_assert(simulated_tag_bits == 16, "tag_at fills 16 bits");

/// The odds of a bubble and of a stall in each clock, out of 8. They change every spell, so that
/// the pipeline runs full, empty and jammed, yet mostly does useful work.
struct Weather {
  std::uint32_t bubbles = 0;
  std::uint32_t stalls = 0;
};

constexpr std::size_t clocks_per_spell = 16;
constexpr std::array<Weather, 32> weathers{
    {{1, 1}, {1, 1}, {0, 4}, {4, 0}, {4, 4}, {1, 7}, {6, 6}}};

/// One clock in 2^10 has a reset.
constexpr int reset_odds_bits = 10;

std::uint64_t seed_of(std::span<const Operation> operations) {
  std::uint64_t seed = 0;
  for (const Operation& operation : operations) seed = seed * 5 + operation.a + 3 * operation.b;
  return seed;
}

/// Nearest also travels as the reserved codes, 4 to 7; a unit with a fixed mode gets any at all.
void offer(const Operation& operation, bool mode_is_fixed, Inputs& in) {
  in.a = operation.a;
  in.b = operation.b;
  if (mode_is_fixed) return;
  const auto code = static_cast<std::uint8_t>(operation.mode.rounding);
  in.rm = code + static_cast<int>(code == 0) * (in.rm >> 2) * in.rm;
  in.ftz = operation.mode.flushes();
}

template <class Model>
[[gnu::flatten]] void drive(Model model, const Design& design,
                            std::span<const Operation> operations, Traffic& traffic) {
  const std::uint64_t operand_mask = design.format.mask();
  const bool mode_is_fixed = design.fixed_mode.has_value();
  RandomStream random{seed_of(operations), 0};
  Weather weather;
  std::size_t accepted = 0;
  std::size_t taken = 0;
  bool waiting = false;

  for (std::size_t now = 0; taken < operations.size(); ++now) {
    const std::uint64_t noise = random.next();
    Dice dice{noise};
    if (now % clocks_per_spell == 0) weather = weathers[dice.take(5)];

    Inputs& in = traffic.inputs.emplace_back();
    if (waiting) {
      in = traffic.inputs[now - 1];  // An offer stands unchanged until it is accepted.
    } else {
      in.valid = dice.take(3) >= weather.bubbles && accepted < operations.size();
      in.rm = dice.take(3);
      in.ftz = dice.take(1) != 0;
      in.a = noise * first_mixer & operand_mask;
      in.b = noise * second_mixer & operand_mask;
      in.tag = in.valid ? tag_at(accepted) : dice.take(simulated_tag_bits);
      if (in.valid) offer(operations[accepted], mode_is_fixed, in);
    }
    in.rst_n = now != 0 && dice.take(reset_odds_bits) != 0;
    in.ready = dice.take(3) >= weather.stalls;

    const Outputs& out = traffic.outputs.emplace_back() = model.step(in);
    taken += std::size_t{result_is_taken(in, out)};
    accepted = in.rst_n ? accepted + (std::size_t{in.valid} & std::size_t{out.ready}) : taken;
    waiting = in.rst_n && in.valid && !out.ready;
  }

  // Idle clocks show a result that should not be there.
  for (int idle = 0; idle <= design.stages; ++idle) {
    traffic.outputs.push_back(model.step(traffic.inputs.emplace_back()));
  }
}

}  // namespace

void drive_model(const Design& design, std::span<const Operation> operations, Traffic& traffic) {
  traffic.inputs.clear();
  traffic.outputs.clear();
  std::visit([&](const auto& model) { drive(model, design, operations, traffic); },
             make_pipeline(design));
}

}  // namespace axfp
