#include "sim/rtl_engine.hpp"

#include "sim/rtl_parameters.hpp"
#include "sim/simulator.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

class RtlEngine final : public Engine {
 public:
  RtlEngine(const Design& design, const Workspace& workspace)
      : simulator_{design, workspace}, design_{design} {}

  void evaluate(std::span<const Operation> operations, std::span<Result> results) override {
    const Packets packets = pack(operations, design_.lanes);
    drive_at_full_rate(packets, design_, inputs_);
    outputs_.resize(inputs_.size());
    if (const auto stop = simulator_.run(inputs_, outputs_)) {
      throw RtlError{"an assertion failed at " + stop->place + "; 'axfp verify' records it"};
    }
    // From the back, so that of an operation's repeats the first counts.
    for (std::size_t k = packets.slots.size(); k-- > 0;) {
      const std::size_t offered = k + design_.lanes;
      const Outputs& out = outputs_[offered + design_.stages * design_.lanes];
      if (!outputs_[offered].ready || !out.valid || out.tag != inputs_[offered].tag) {
        throw RtlError{
            fmt::format("the RTL does not take an operation each clock and return it {} clocks "
                        "later; 'axfp verify' shows where its handshake differs",
                        design_.stages)};
      }
      results[packets.origins[k]] = {out.result, out.flags};
    }
  }

 private:
  Simulator simulator_;
  Design design_;
  std::vector<Inputs> inputs_;
  std::vector<Outputs> outputs_;
};

}  // namespace

void drive_at_full_rate(const Packets& packets, const Design& design, std::vector<Inputs>& inputs) {
  const std::size_t lanes = design.lanes;
  inputs.assign(packets.slots.size() + (1 + design.stages + 1) * lanes, {});
  inputs.front().rst_n = false;
  for (std::size_t k = 0; k < packets.slots.size(); ++k) {
    const auto& [a, b, mode] = packets.slots[k];
    inputs[k + lanes] = {.a = a,
                         .b = b,
                         .tag = k / lanes % (1U << simulated_tag_bits),
                         .rm = static_cast<std::uint8_t>(mode.rounding),
                         .ftz = mode.flushes(),
                         .valid = true};
  }
}

std::unique_ptr<Engine> make_rtl_engine(const Design& design, const Workspace& workspace) {
  return std::make_unique<RtlEngine>(design, workspace);
}

}  // namespace axfp
