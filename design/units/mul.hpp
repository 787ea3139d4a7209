#pragma once

#include "design/unit.hpp"

namespace axfp {

const Unit& mul_unit();

}  // namespace axfp
