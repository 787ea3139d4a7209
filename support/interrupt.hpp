#pragma once

#include <cstdint>

namespace axfp {

/// For main() alone, since signals belong to the whole process. From now on SIGINT, SIGTERM and
/// SIGHUP end the children and remove every ScratchFolder and StagedFile before they end the
/// program. One that is ignored, as under nohup, stays so. A write past the limit on a file's size
/// fails, rather than ending the program.
void clean_up_on_signals();

/// Never returns once such a signal has come, so that a child which it ended, or a folder which it
/// removed, is not taken for a failure.
void halt_if_interrupted();

/// How many writes went past the limit on a file's size since clean_up_on_signals().
std::uint64_t oversized_writes();

}  // namespace axfp
