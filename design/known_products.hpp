#pragma once

#include <functional>

#include "design/design.hpp"

// The model asks for one product at a time, but a call to a wide core costs as much as hundreds of
// products. So the model rehearses, and all that it asked for is then fetched in one call.

namespace axfp {

/// Calls `work` until it needs no product that is still unknown, so only its last call counts. A
/// core that is not wide takes one call. Returns the same core, with those products at hand.
Core with_known_products(const Core& core, const std::function<void(const Core&)>& work);

/// The same design, whose model is quick on these operations.
Design with_known_products(Design design, OperationSpan operations);

}  // namespace axfp
