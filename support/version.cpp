#include "support/version.hpp"

namespace axfp {

const char* program_version() { return AXFP_VERSION; }

}  // namespace axfp
