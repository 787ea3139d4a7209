#pragma once

#include "cli/command.hpp"
#include "design/stimulus_options.hpp"
#include "verification/workload.hpp"

namespace axfp::cli {

/// --vectors, with what the command line says of its cases.
VectorFile read_vector_file(const Invocation& invocation);

/// Generated stimulus, --vectors or operands. With no unit, generated stimulus runs on every unit.
Workload read_workload(const Invocation& invocation, const StimulusChoice& fallback);

}  // namespace axfp::cli
