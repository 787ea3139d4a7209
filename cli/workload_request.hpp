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
  /// The operands as they were typed. They are parsed later, once the design's formats are known.
  Words operands;

  /// Takes an optional unit, and then operands.
  void complete(const Words& positionals);
  bool operator==(const WorkloadRequest&) const = default;
};

/// If the request names no unit, generated stimulus runs on each of the default units.
Workload load_workload(const WorkloadRequest& request, const StimulusChoice& fallback,
                       DesignSource& designs);

/// Reads the vector file. `request` supplies what the command line says about its cases' design.
VectorFile load_vector_file(const VectorsOption& vectors, const DesignRequest& request,
                            DesignSource& designs);

/// The words go in groups of as many as the unit takes. Each group gives an operation for every
/// lane.
Operations parse_operands(const Words& words, const Design& design, Mode mode,
                          const Context& context);

}  // namespace axfp::cli
