#include "engine/model_engine.hpp"

#include <algorithm>
#include <utility>

namespace axfp {
namespace {

template <class Function>
class ModelEngine final : public Engine {
 public:
  explicit ModelEngine(Function function) : function_{std::move(function)} {}

  void evaluate(std::span<const Operation> operations, std::span<Result> results) override {
    // A copy that no store to `results` can alias, so the format's masks stay in registers.
    const Function function = function_;
    std::transform(operations.begin(), operations.end(), results.begin(), function);
  }

 private:
  Function function_;
};

template <class Function>
std::unique_ptr<Engine> engine_of(Function function) {
  return std::make_unique<ModelEngine<Function>>(std::move(function));
}

Multiplier multiplier_of(const Design& design) {
  return {design.format, design.core, design.out_format};
}

Cosh cosh_of(const Design& design) { return Cosh{design.format, design.algo, design.core}; }

}  // namespace

std::unique_ptr<Engine> make_model_engine(const Design& design) {
  if (design.unit == Unit::cosh) {
    return engine_of([unit = cosh_of(design)](const Operation& operation) {
      return cosh(unit, operation.a, operation.mode);
    });
  }
  return engine_of([unit = multiplier_of(design)](const Operation& operation) {
    return multiply(unit, operation.a, operation.b, operation.mode);
  });
}

AnyPipeline make_pipeline(const Design& design) {
  if (design.unit == Unit::cosh)
    return CoshPipeline{cosh_of(design), design.stages, design.fixed_mode};
  return MulPipeline{multiplier_of(design), design.stages, design.fixed_mode};
}

StageLimits stage_limits(Unit unit) {
  if (unit == Unit::cosh) return {CoshPipeline::default_stages, CoshPipeline::max_stages};
  return {MulPipeline::default_stages, MulPipeline::max_stages};
}

}  // namespace axfp
