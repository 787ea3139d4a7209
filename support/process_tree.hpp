// Ends a process together with its descendants, which it finds through /proc.
#pragma once

#include <sys/types.h>

#include <set>

namespace axfp {

/// Ends these processes and all that they started, and waits for that. They get SIGTERM, on which
/// a compiler removes its temporary files, and a second later SIGKILL.
void end_process_trees(std::set<pid_t> processes);

}  // namespace axfp
