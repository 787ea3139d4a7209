#include "verification/traffic.hpp"

#include <array>

#include "axfp/packed_pipeline.hpp"
#include "engine/dice.hpp"
#include "engine/model_engine.hpp"
#include "sim/packets.hpp"
#include "sim/rtl_parameters.hpp"
#include "verification/any_latency.hpp"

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

/// Nearest also travels as the reserved codes, 4 to 7, if the port has one as its noise.
void offer_mode(Mode mode, Inputs& in) {
  const auto code = static_cast<std::uint8_t>(mode.rounding);
  in.rm = code + static_cast<int>(code == 0) * (in.rm >> 2) * in.rm;
  in.ftz = mode.flushes();
}

/// What `drive` clocks. step() returns false to end the run.
template <class Model>
struct ScalarModel {
  static constexpr std::size_t lanes = 1;
  Model model;

  std::size_t drain_clocks() const { return model.stages() + 1; }
  bool step(const Inputs* in, Outputs* out) {
    *out = model.step(*in);
    return true;
  }
};

template <class Model>
struct PackedModel {
  std::size_t lanes;
  PackedPipeline<Model> model;

  std::size_t drain_clocks() const { return model.lane(0).stages() + 1; }
  bool step(const Inputs* in, Outputs* out) {
    model.step({in, lanes}, {out, lanes});
    return true;
  }
};

template <class Clocked>
[[gnu::flatten]] void drive(Clocked unit, const Design& design, std::span<const Operation> slots,
                            Traffic& traffic) {
  const std::size_t lanes = unit.lanes;
  const std::size_t packets = slots.size() / lanes;
  const std::uint64_t operand_mask = design.format.mask();
  const bool mode_is_fixed = design.fixed_mode.has_value();
  const auto add_clock = [&](auto& ports) {
    for (std::size_t lane = 0; lane < lanes; ++lane) ports.emplace_back();
    return &ports[ports.size() - lanes];
  };
  RandomStream random{seed_of(slots), 0};
  Weather weather;
  std::size_t accepted = 0;
  std::size_t taken = 0;
  bool waiting = false;

  for (std::size_t now = 0; taken < packets; ++now) {
    const std::uint64_t noise = random.next();
    Dice dice{noise};
    if (now % clocks_per_spell == 0) weather = weathers[dice.take(5)];

    Inputs* const all = add_clock(traffic.inputs);
    Inputs& in = *all;
    if (waiting) {
      std::copy_n(all - lanes, lanes, all);  // An offer stands unchanged until it is accepted.
    } else {
      in.valid = dice.take(3) >= weather.bubbles && accepted < packets;
      in.rm = dice.take(3);
      in.ftz = dice.take(1) != 0;
      in.tag = in.valid ? tag_at(accepted) : dice.take(simulated_tag_bits);
      if (in.valid && !mode_is_fixed) offer_mode(slots[accepted * lanes].mode, in);
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        all[lane].a = in.valid ? slots[accepted * lanes + lane].a
                               : (noise + lane) * first_mixer & operand_mask;
        all[lane].b = in.valid ? slots[accepted * lanes + lane].b
                               : (noise + lane) * second_mixer & operand_mask;
      }
    }
    in.rst_n = now != 0 && dice.take(reset_odds_bits) != 0;
    in.ready = dice.take(3) >= weather.stalls;

    Outputs* const out = add_clock(traffic.outputs);
    if (!unit.step(all, out)) return;
    taken += std::size_t{result_is_taken(in, *out)};
    accepted = in.rst_n ? accepted + (std::size_t{in.valid} & std::size_t{out->ready}) : taken;
    waiting = in.rst_n && in.valid && !out->ready;
  }
  // Idle clocks show a result that should not be there.
  for (std::size_t idle = 0; idle < unit.drain_clocks(); ++idle) {
    if (!unit.step(add_clock(traffic.inputs), add_clock(traffic.outputs))) return;
  }
}

/// Empties the traffic, and returns the operations as `packets` or they themselves have them.
std::span<const Operation> start(const Design& design, std::span<const Operation> operations,
                                 Packets& packets, Traffic& traffic) {
  if (design.lanes > 1) packets = pack(operations, design.lanes);
  traffic.inputs.clear();
  traffic.outputs.clear();
  traffic.operations = operations.size();
  traffic.lanes = design.lanes;
  traffic.origins = packets.origins;
  return design.lanes > 1 ? packets.slots : operations;
}

}  // namespace

void drive_model(const Design& design, std::span<const Operation> operations, Traffic& traffic) {
  Packets packets;
  const std::span<const Operation> slots = start(design, operations, packets, traffic);
  std::visit(
      [&]<class Model>(const Model& model) {
        if (design.lanes == 1) return drive(ScalarModel<Model>{model}, design, slots, traffic);
        drive(PackedModel<Model>{traffic.lanes, {model, design.lanes}}, design, slots, traffic);
      },
      make_pipeline(design));
}

std::optional<RtlStop> drive_rtl(const Design& design, std::span<const Operation> operations,
                                 Simulator& rtl, Traffic& traffic,
                                 std::vector<Outputs>& rtl_outputs) {
  Packets packets;
  const std::span<const Operation> slots = start(design, operations, packets, traffic);
  std::optional<RtlStop> stop;
  drive(AnyLatency{design, slots, rtl, rtl_outputs, stop}, design, slots, traffic);
  return stop;
}

}  // namespace axfp
