// Lets the model use a wide core at a bearable speed.
//
// The model asks for one product at a time, but a call to a wide core costs as much as hundreds of
// products. So the model first "rehearses": it runs with zeros for the unknown products, and all
// that it asked for is then fetched in one call.
#pragma once

#include <functional>

#include "design/design.hpp"

namespace axfp {

/// Calls `work` again and again until it asks for no unknown product, so only the last call's
/// results count. For a core that is not wide, that is one call. Returns a core that has those
/// products stored.
Core with_known_products(const Core& core, const std::function<void(const Core&)>& work);

/// The design, with a core that has stored every product that these operations need.
Design with_known_products(Design design, OperationSpan operations);

}  // namespace axfp
