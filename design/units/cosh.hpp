#pragma once

#include "design/unit.hpp"

namespace axfp {

const Unit& cosh_unit();

}  // namespace axfp
