#include "sim/rtl_engine.hpp"

#include "sim/rtl_parameters.hpp"
#include "sim/simulator.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

class RtlEngine final : public Engine {
 public:
  RtlEngine(const Design& design, const Workspace& workspace)
      : simulator_{design, workspace}, stages_{design.stages} {}

  void evaluate(std::span<const Operation> operations, std::span<Result> results) override {
    drive_at_full_rate(operations, stages_, inputs_);
    outputs_.resize(inputs_.size());
    if (const auto stop = simulator_.run(inputs_, outputs_)) {
      throw RtlError{"an assertion failed at " + stop->place + "; 'axfp verify' records it"};
    }
    for (std::size_t k = 0; k < operations.size(); ++k) {
      const Outputs& out = outputs_[k + 1 + stages_];
      if (!outputs_[k + 1].ready || !out.valid || out.tag != inputs_[k + 1].tag) {
        throw RtlError{
            fmt::format("the RTL does not take an operation each clock and return it {} clocks "
                        "later; 'axfp verify' shows where its handshake differs",
                        stages_)};
      }
      results[k] = {out.result, out.flags};
    }
  }

 private:
  Simulator simulator_;
  int stages_;
  std::vector<Inputs> inputs_;
  std::vector<Outputs> outputs_;
};

}  // namespace

void drive_at_full_rate(std::span<const Operation> operations, int stages,
                        std::vector<Inputs>& inputs) {
  inputs.assign(1 + operations.size() + stages + 1, {});
  inputs.front().rst_n = false;
  for (std::size_t k = 0; k < operations.size(); ++k) {
    const auto& [a, b, mode] = operations[k];
    inputs[k + 1] = {.a = a,
                     .b = b,
                     .tag = k % (1U << simulated_tag_bits),
                     .rm = static_cast<std::uint8_t>(mode.rounding),
                     .ftz = mode.flushes(),
                     .valid = true};
  }
}

std::unique_ptr<Engine> make_rtl_engine(const Design& design, const Workspace& workspace) {
  return std::make_unique<RtlEngine>(design, workspace);
}

}  // namespace axfp
