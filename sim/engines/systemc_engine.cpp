#include "sim/engines/systemc_engine.hpp"

#include <algorithm>

#include "sim/systemc_worker.hpp"
#include "sim/verilator/port_monitor.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

class SystemcEngine final : public Engine {
 public:
  SystemcEngine(const Design& design, const Context& context)
      : design_{design}, worker_{design, context} {}

  void evaluate(OperationSpan operations, std::span<Result> results) override {
    drive_model(design_, operations, traffic_);
    worker_.run(traffic_.inputs);
    observe(traffic_, worker_.model_outputs, std::nullopt, seen_);
    if (seen_.port) {
      throw RtlError{fmt::format("the SystemC module's {} is not the model's in clock {}",
                                 seen_.port->port, seen_.port->clock)};
    }
    std::copy(seen_.found.begin(), seen_.found.end(), results.begin());
  }

 private:
  Design design_;
  SystemcWorker worker_;
  Traffic traffic_;
  Observation seen_;
};

}  // namespace

std::unique_ptr<Engine> make_systemc_engine(const Design& design, const Context& context) {
  return std::make_unique<SystemcEngine>(design, context);
}

}  // namespace axfp
