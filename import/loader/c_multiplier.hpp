// Runs a user's C function in worker processes, so that a crash or a hang in it can't harm axfp.
#pragma once

#include <filesystem>
#include <string>

#include "luts/multiplier.hpp"

namespace axfp {

/// Runs `worker`, a build of c_worker.c, once for each thread that multiplies. A crash, a hang, a
/// result that depends on earlier calls and one that does not fit are InputErrors that name `who`.
SharedMultiplier c_multiplier(std::filesystem::path worker, MultiplierShape shape, std::string who);

}  // namespace axfp
