// The part of a request that says which operations run on which design: generated stimulus,
// operands on the command line, or a vector file.
#pragma once

#include <optional>

#include "cli/design_source.hpp"
#include "verification/workload.hpp"

namespace axfp::cli {

struct VectorsOption : Option<InputPath> {
  VectorsOption() : VectorsOption{"a vector file; - is standard input"} {}
  explicit VectorsOption(const char* help) : Option{"vectors", "FILE", help} {}
};

struct WorkloadRequest {
  DesignRequest design;
  StimulusOptions stimulus;
  VectorsOption vectors;
  /// As they were typed, since only the design's formats say what they are.
  Words operands;

  /// Takes an optional unit, and then operands.
  void complete(const Words& positionals);
  bool operator==(const WorkloadRequest&) const = default;
};

/// With no unit, generated stimulus runs on each unit that runs unnamed.
Workload load_workload(const WorkloadRequest& request, const StimulusChoice& fallback,
                       DesignSource& designs);

/// The file, with what the command line says of its cases.
VectorFile load_vector_file(const VectorsOption& vectors, const DesignRequest& request,
                            DesignSource& designs);

/// The words go in groups of as many as the unit takes. Each group gives an operation for every
/// lane.
Operations parse_operands(const Words& words, const Design& design, Mode mode,
                          const Context& context);

}  // namespace axfp::cli
