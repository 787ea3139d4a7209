#pragma once

#include <memory>
#include <variant>

#include "axfp/cosh_pipeline.hpp"
#include "axfp/mul_pipeline.hpp"
#include "engine/design.hpp"
#include "engine/engine.hpp"

namespace axfp {

/// The model's plain functions.
std::unique_ptr<Engine> make_model_engine(const Design& design);

/// The model, clock by clock.
using AnyPipeline = std::variant<MulPipeline, CoshPipeline>;
AnyPipeline make_pipeline(const Design& design);

struct StageLimits {
  int usual;
  int most;
};

StageLimits stage_limits(Unit unit);

}  // namespace axfp
