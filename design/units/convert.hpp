#pragma once

#include "design/unit.hpp"

namespace axfp {

const Unit& convert_unit();

}  // namespace axfp
