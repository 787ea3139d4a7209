#include "sim/verilator/traffic.hpp"

#include <array>
#include <bit>

#include "design/clocked_model.hpp"
#include "design/known_products.hpp"
#include "design/random.hpp"
#include "design/rtl_parameters.hpp"
#include "design/unit_rtl.hpp"
#include "sim/verilator/any_latency.hpp"
#include "sim/verilator/packets.hpp"
#include "sim/verilator/traffic_mix.hpp"

namespace axfp {
namespace {

static_assert(simulated_tag_bits == 16, "tag_at fills 16 bits");

/// `noise` is a random code. If it is a reserved one, nearest travels as that. A stochastic unit
/// must ignore any.
std::uint8_t code_of(Rounding rounding, std::uint8_t noise, int first_reserved) {
  if (rounding == Rounding::stochastic) return noise;
  const std::uint8_t code_of_nearest = noise >= first_reserved ? noise : 0;
  return rounding == Rounding::nearest ? code_of_nearest : static_cast<std::uint8_t>(rounding);
}

/// What `drive` clocks. step() returns false to end the run.
struct ModelUnderTraffic {
  std::unique_ptr<ClockedModel> model;
  std::size_t drain_clocks;

  static bool may_be_ready() { return true; }

  bool step(const PortInputs& inputs, std::size_t clock, Outputs* out) const {
    model->step(inputs.controls(clock), inputs.operands(clock), out);
    return true;
  }
};

template <class Clocked>
[[gnu::flatten]] void drive(Clocked unit, const Design& design, OperationSpan slots,
                            Traffic& traffic) {
  const std::size_t lanes = traffic.lanes;
  const std::size_t packets = slots.size() / lanes;
  const bool mode_is_fixed = design.fixed_mode.has_value();
  const int first_reserved = design.rules.more_rounding ? 6 : 4;
  std::vector<std::uint64_t> masks;
  for (const OperandColumn& column : operand_columns(design)) masks.push_back(column.type.mask());
  PortInputs& inputs = traffic.inputs;
  inputs.reset(lanes, masks.size());

  const auto add_outputs = [&] {
    for (std::size_t lane = 0; lane < lanes; ++lane) traffic.outputs.emplace_back();
    return &traffic.outputs[traffic.outputs.size() - lanes];
  };
  const auto set_noise = [&](std::uint64_t* operands, std::uint64_t noise) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::uint64_t bits = noise + lane;
      for (const std::uint64_t mask : masks)
        *operands++ = (bits = std::rotr(bits * first_mixer, 29)) & mask;
    }
  };

  RandomStream random{seed_of(slots), 0};
  TrafficMix odds;
  std::size_t accepted = 0;
  std::size_t taken = 0;
  bool waiting = false;
  while (taken < packets) {
    const std::size_t now = inputs.add_clock();
    const std::uint64_t noise = random.next();
    RandomBits choices{noise};
    if (now % clocks_per_mix == 0) odds = traffic_mixes[choices.take(5)];

    Controls in;
    if (waiting) {  // An offer stands unchanged until it is accepted.
      in = inputs.controls(now - 1);
    } else {
      in.valid = choices.take(3) >= odds.bubbles && accepted < packets;
      in.rm = choices.take(3);
      in.ftz = choices.take(1) != 0;
      in.tag = in.valid ? tag_at(accepted) : choices.take(simulated_tag_bits);
      if (in.valid && !mode_is_fixed) {
        const Mode mode = slots.modes[accepted * lanes];
        in.rm = code_of(mode.rounding, in.rm, first_reserved);
        in.ftz = mode.flushes();
      }
    }
    if (in.valid) {
      inputs.set_operands(now, slots, accepted * lanes);
    } else {
      set_noise(inputs.operands(now), noise);
    }
    in.rst_n = now != 0 && choices.take(reset_odds_bits) != 0;
    in.ready = choices.take(3) >= odds.stalls && unit.may_be_ready();
    inputs.controls(now) = in;

    Outputs* const out = add_outputs();
    if (!unit.step(inputs, now, out)) return;
    taken += std::size_t{result_is_taken(in, *out)};
    accepted = in.rst_n ? accepted + (std::size_t{in.valid} & std::size_t{out->ready}) : taken;
    waiting = in.rst_n && in.valid && !out->ready;
  }
  // Idle clocks show a result that should not be there.
  for (std::size_t idle = 0; idle < unit.drain_clocks; ++idle) {
    inputs.add_idle_clock();
    if (!unit.step(inputs, inputs.clocks() - 1, add_outputs())) return;
  }
}

/// Empties the traffic, and returns a slot for each lane of each packet. `packets` keeps them
/// alive.
OperationSpan start(const Design& design, OperationSpan operations, Packets& packets,
                    Traffic& traffic) {
  if (design.lanes > 1) packets = pack(operations, design.lanes);
  traffic.outputs.clear();
  traffic.operations = operations.size();
  traffic.lanes = design.lanes;
  traffic.origins = packets.origins;
  return design.lanes > 1 ? packets.slots.view() : operations;
}

}  // namespace

void drive_model(const Design& design, OperationSpan operations, Traffic& traffic) {
  Packets packets;
  const OperationSpan slots = start(design, operations, packets, traffic);
  const Design prepared = with_known_products(design, slots);
  drive(ModelUnderTraffic{design.unit->rtl().clocked_model(prepared), design.stages + 1U}, design,
        slots, traffic);
}

std::optional<RtlStop> drive_rtl(const Design& design, OperationSpan operations, Simulator& rtl,
                                 Traffic& traffic, std::vector<Outputs>& rtl_outputs) {
  Packets packets;
  const OperationSpan slots = start(design, operations, packets, traffic);
  std::optional<RtlStop> stop;
  drive(AnyLatency{design, slots, rtl, rtl_outputs, stop}, design, slots, traffic);
  return stop;
}

}  // namespace axfp
