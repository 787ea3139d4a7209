#pragma once

#include <memory>

#include "design/design.hpp"
#include "sim/engines/comparison.hpp"

namespace axfp {

/// The same gates, but compared with cpu's results for `design`, wherever they run.
std::unique_ptr<NetlistEngine> checked_on_host(std::unique_ptr<Engine> gates, const Design& design);

}  // namespace axfp
