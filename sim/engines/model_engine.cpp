#include "sim/engines/model_engine.hpp"

#include <utility>

namespace axfp {
namespace {

class ModelEngine final : public Engine {
 public:
  explicit ModelEngine(Design design) : design_{std::move(design)} {}

  void evaluate(OperationSpan operations, std::span<Result> results) override {
    design_.unit->compute(design_, operations, results);
  }

 private:
  Design design_;
};

}  // namespace

std::unique_ptr<Engine> make_model_engine(const Design& design) {
  return std::make_unique<ModelEngine>(design);
}

}  // namespace axfp
