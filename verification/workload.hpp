// The operations that a command runs: generated, listed by the user, or read from a vector file.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "design/stimulus_choice.hpp"
#include "verification/compare_job.hpp"
#include "verification/vector_source.hpp"

namespace axfp {

struct GeneratedWork {
  std::vector<LoadedDesign> designs;
  StimulusChoice stimulus = default_verify_stimulus;
};

struct ListedWork {
  LoadedDesign loaded;
  /// Each runs in all of the design's modes, whichever mode it has itself.
  Operations operands;
};

/// Which operations run on which designs.
using Workload = std::variant<GeneratedWork, ListedWork, VectorFile>;

/// A workload that is ready to be read, a block at a time.
struct OpenWorkload {
  std::unique_ptr<BlockSource> source;
  std::string description;
  /// The vector file's name, if there is one.
  std::optional<std::string> file;
  /// The source's operations as ranges of stimulus, if they are all generated.
  std::vector<GeneratedPart> parts;
  std::shared_ptr<const UserCore> user_core;
  /// One design with the run's hardware and core. It has no unit if only @ lines name one.
  Design design;
  /// The design with a DUT, if there is one; there is then no other.
  std::optional<LoadedDesign> with_dut;
  /// The highest version of random stimulus in `parts`.
  int stimulus_version = 1;
};

/// Validates the designs. The context must outlive the source.
OpenWorkload open_workload(const Workload& workload, VectorSource::Need need,
                           const Context& context);

/// Hands each block to `use`, in order, with one engine's results, and which engine that is.
void evaluate_workload(
    const Workload& workload, std::optional<EngineKind> named, const Context& context,
    const std::function<void(const Block&, const std::vector<Result>&, EngineKind)>& use);

}  // namespace axfp
