#include "sim/verilator/port_monitor.hpp"

#include <algorithm>

namespace axfp {
namespace {

std::optional<PortMismatch> compare_ports(std::size_t clock, const Outputs& model,
                                          const Outputs& rtl) {
  if (model.ready != rtl.ready) return PortMismatch{clock, "ready_o", model.ready, rtl.ready};
  if (model.valid != rtl.valid) return PortMismatch{clock, "valid_o", model.valid, rtl.valid};
  if (model.tag != rtl.tag && model.valid) return PortMismatch{clock, "tag_o", model.tag, rtl.tag};
  return std::nullopt;
}

/// Fills one lane's slots, and returns how many packets were taken.
std::size_t observe_lane(const Traffic& traffic, std::span<const Outputs> outputs,
                         std::size_t clocks, std::size_t lane, Observation& seen) {
  const std::size_t lanes = traffic.lanes;
  std::size_t taken = 0;
  std::optional<std::size_t> last_wrong;
  for (std::size_t clock = 0; clock < clocks; ++clock) {
    const Outputs& model = traffic.outputs[clock * lanes + lane];
    const Outputs& rtl = outputs[clock * lanes + lane];
    if (auto different = compare_ports(clock, model, rtl)) {
      seen.port = std::move(different);
      break;
    }
    if (last_wrong != taken) {
      seen.wanted[taken * lanes + lane] = {model.result, model.flags};
      seen.found[taken * lanes + lane] = {rtl.result, rtl.flags};
      const bool differs = (model.result != rtl.result) | (model.flags != rtl.flags);
      if (differs & model.valid) last_wrong = taken;
    }
    taken += result_is_taken(traffic.inputs.controls(clock), model) ? 1 : 0;
  }
  return taken;
}

/// From slots to operations, up to the first operation that is not in the slots that were taken.
void unpack(const Traffic& traffic, Observation& seen) {
  const std::vector<std::size_t>& origins = traffic.origins;
  const auto rest = origins.begin() + std::ssize(seen.found);
  const std::size_t count =
      rest == origins.end() ? traffic.operations : *std::min_element(rest, origins.end());
  Observation all{seen.port, std::vector<Result>(count), std::vector<Result>(count),
                  std::vector<int>(count)};
  for (std::size_t slot = 0; slot < seen.found.size(); ++slot) {
    const std::size_t origin = origins[slot];
    if (origin >= count || all.found[origin] != all.wanted[origin]) continue;
    all.wanted[origin] = seen.wanted[slot];
    all.found[origin] = seen.found[slot];
    all.lanes[origin] = static_cast<int>(slot % traffic.lanes);
  }
  seen = std::move(all);
}

}  // namespace

void observe(const Traffic& traffic, std::span<const Outputs> outputs,
             const std::optional<RtlStop>& stop, Observation& observation) {
  observation.port.reset();
  if (stop) {
    observation.port =
        PortMismatch{.clock = stop->clock, .port = "assertion", .place = stop->place};
  }
  const std::size_t slots = std::max(traffic.operations, traffic.origins.size()) + traffic.lanes;
  observation.wanted.resize(slots);
  observation.found.resize(slots);
  std::size_t taken = 0;
  // What the ports show in the clock of an assertion says more than the assertion does. One that
  // fails at time 0 stops the simulation before they show anything.
  std::size_t clocks = traffic.clocks();
  if (stop) clocks = stop->clock == 0 ? 0 : stop->clock + 1;
  for (std::size_t lane = 0; lane < traffic.lanes; ++lane)
    taken = observe_lane(traffic, outputs, clocks, lane, observation);
  observation.wanted.resize(taken * traffic.lanes);
  observation.found.resize(taken * traffic.lanes);
  if (traffic.lanes > 1) unpack(traffic, observation);
}

}  // namespace axfp
