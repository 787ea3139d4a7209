#include "sim/engines/rtl_engine.hpp"

#include "design/hardware.hpp"
#include "sim/verilator/dut_driver.hpp"
#include "sim/verilator/packets.hpp"
#include "sim/verilator/simulator.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

class RtlEngine final : public Engine {
 public:
  RtlEngine(const Design& design, const Context& context)
      : simulator_{design, context}, design_{design} {}

  void evaluate(OperationSpan operations, std::span<Result> results) override {
    const Packets packets = pack(operations, design_.lanes);
    drive_at_full_rate(packets.slots, design_, inputs_);
    if (const auto stop = simulator_.run(inputs_, outputs_)) {
      throw RtlError{"an assertion failed at " + stop->place + "; 'axfp verify' records it"};
    }
    // Backwards, so that an operation that ran several times keeps its first result.
    for (std::size_t k = packets.slots.size(); k-- > 0;) {
      const std::size_t offered = k + design_.lanes;
      const Outputs& out = outputs_[offered + design_.stages * design_.lanes];
      if (!outputs_[offered].ready || !out.valid ||
          out.tag != inputs_.controls(offered / design_.lanes).tag) {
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
  PortInputs inputs_;
  std::vector<Outputs> outputs_;
};

class DutEngine final : public Engine {
 public:
  DutEngine(const Design& design, const Context& context)
      : name_{design.hardware->name}, driver_{design, context} {}

  void evaluate(OperationSpan operations, std::span<Result> results) override {
    const DutRun& run = driver_.run(operations);
    if (run.fault) {
      throw RtlError{fmt::format("{} fails in clock {}: {}; 'axfp verify' records it", name_,
                                 run.fault->clock, run.cause_of_fault())};
    }
    std::copy(run.results.begin(), run.results.end(), results.begin());
  }

 private:
  std::string name_;
  DutDriver driver_;
};

}  // namespace

std::unique_ptr<Engine> make_rtl_engine(const Design& design, const Context& context) {
  if (!design.hardware->follows_model) return std::make_unique<DutEngine>(design, context);
  return std::make_unique<RtlEngine>(design, context);
}

}  // namespace axfp
