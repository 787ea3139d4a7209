// The model engine, which runs the C++ model with no clock.
#pragma once

#include <memory>

#include "design/design.hpp"
#include "sim/engines/engine.hpp"

namespace axfp {

/// The model's plain functions.
std::unique_ptr<Engine> make_model_engine(const Design& design);

}  // namespace axfp
