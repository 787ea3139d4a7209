// axfp's own version, which project() sets in the top CMakeLists.txt.
#pragma once

namespace axfp {

/// Such as "1.2.3".
const char* program_version();

}  // namespace axfp
