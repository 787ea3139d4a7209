// Compares gates on a GPU with the reference on the host, which alone can call a wide core.
#pragma once

#include <memory>

#include "design/design.hpp"
#include "sim/engines/comparison.hpp"

namespace axfp {

/// An engine that runs `gates`, and compares their results with cpu's for `design`.
std::unique_ptr<NetlistEngine> checked_on_host(std::unique_ptr<Engine> gates, const Design& design);

}  // namespace axfp
