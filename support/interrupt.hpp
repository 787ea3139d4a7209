// Cleans up when a signal ends the program, so that no child process or scratch file stays behind.
#pragma once

#include <cstdint>

namespace axfp {

/// Makes SIGINT, SIGTERM and SIGHUP end all child processes and remove every ScratchFolder and
/// StagedFile before they end the program. A signal that is ignored, as under nohup, stays ignored.
/// A write past the limit on a file's size fails, rather than ending the program. Only main() may
/// call this, since signals belong to the whole process.
void clean_up_on_signals();

/// Blocks for ever if one of those signals has arrived, so that the loss of a child or a folder to
/// the clean-up is not reported as a failure.
void halt_if_interrupted();

/// How many writes went past the limit on a file's size since clean_up_on_signals().
std::uint64_t oversized_writes();

}  // namespace axfp
