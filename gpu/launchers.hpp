// Launching the kernels. Every pointer is to device memory, and no call waits.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "design/bit_slices.hpp"
#include "design/error_tally.hpp"
#include "design/float_codec.hpp"
#include "design/gate_program.hpp"
#include "design/match_rule.hpp"
#include "design/reference/spec.hpp"
#include "design/stimulus.hpp"
#include "gpu/table_memory.hpp"

namespace axfp::gpu {

struct DeviceTable {
  TableMemory memory = TableMemory::texture;
  const float* entries = nullptr;
  int count = 0;
  cudaTextureObject_t texture = 0;
  /// In place of the entries, for a core that is too wide for a table.
  GateProgram gates;
};

struct DeviceDesign {
  reference::Spec spec;
  DeviceTable table;
};

/// Whether the current device can run the code in this build.
cudaError_t probe_kernels(cudaFuncAttributes& attributes);

inline constexpr int max_blocks = 2048;

/// Where a netlist's kernel left the results of the indices from `first` on, which is a multiple of
/// four if they are a space's. Word w of result k is words[w stride + k], but a word that has only
/// flags is cut to a byte.
struct NetlistResults {
  ResultLayout layout;
  const std::uint32_t* words = nullptr;
  std::uint64_t stride = 0;
  std::uint64_t first = 0;
  /// What counts as a match. Only `sift` and classify_results leave classes out.
  Format format;
  MatchRule rule;

  __host__ __device__ bool matches(std::uint64_t index, Result wanted) const {
    const Result found = at(index);
    return found == wanted || rule.matches(format, found, wanted);
  }

  __host__ __device__ const std::uint8_t* flags() const {
    return reinterpret_cast<const std::uint8_t*>(words + (layout.words() - 1) * stride);
  }

  __host__ __device__ Result at(std::uint64_t index) const {
    const std::uint64_t k = index - first;
    if (layout.words() == 1) return layout.result_at(words + k, stride);
    return {words[k] | (layout.words() == 3 ? std::uint64_t{words[stride + k]} << 32 : 0),
            flags()[k]};
  }
};

struct DeviceTotals {
  std::uint64_t digest = 0;
  std::uint64_t mismatches = 0;
  std::uint64_t lowest = UINT64_MAX;
  std::uint64_t ignored = 0;
};

struct ClassTotals {
  std::uint64_t ignored = 0;
  /// Their digests stay 0.
  std::array<DeviceTotals, operation_class_count> classes{};
  /// Only Kernels::judge adds to it.
  std::uint64_t digest = 0;
};

/// The result with the largest Rating::share. That is negative if no result was rated.
struct DeviceWorst {
  double share = -1;
  std::uint64_t index = 0;
  std::uint64_t bits = 0;

  constexpr void merge(const DeviceWorst& other) {
    if (other.share > share || (other.share == share && other.index < index)) *this = other;
  }
};

/// The types of an operation's operands, port by port. Ports past the last have a count of 0.
struct PortTypes {
  static constexpr int max_ports = 6;

  std::array<OperandType, max_ports> types{};
  std::array<int, max_ports> counts{};
};

/// Where to write the columns of an OperationSpan.
struct OperationSink {
  std::uint64_t* operands = nullptr;
  Mode* modes = nullptr;
  std::size_t stride = 0;
};

/// Where to write a netlist's input words, and the results that it should give, in its own layout.
struct NetlistCases {
  SliceLayout layout;
  std::uint32_t* inputs = nullptr;
  std::uint32_t* wanted = nullptr;
  std::uint64_t stride = 0;

  /// The inverse of NetlistResults::at.
  __device__ void put_wanted(std::uint64_t k, Result result) const {
    const auto low = static_cast<std::uint32_t>(result.bits);
    if (layout.words() == 1) {
      wanted[k] = low | std::uint32_t{result.flags} << ResultLayout::narrow_bits;
      return;
    }
    wanted[k] = low;
    if (layout.words() == 3) wanted[stride + k] = static_cast<std::uint32_t>(result.bits >> 32);
    reinterpret_cast<std::uint8_t*>(wanted + (layout.words() - 1) * stride)[k] = result.flags;
  }
};

struct Kernels {
  void (*generate)(const DeviceDesign&, const Stimulus&, Range, OperationSink, cudaStream_t);
  void (*batch)(const DeviceDesign&, OperationSpan, Result*, cudaStream_t);
  /// Adds the range's digest to *sum.
  void (*digest)(const DeviceDesign&, const Stimulus&, Range, std::uint64_t* sum, cudaStream_t);
  /// Adds a range of a space to *totals: where the netlist differs, and perhaps the digest.
  void (*compare)(const DeviceDesign&, const Stimulus&, Range, const NetlistResults&,
                  bool with_digest, DeviceTotals* totals, cudaStream_t);
  /// Merges the range's errors into max_blocks tallies. Null for a unit that makes sums, or has no
  /// Meter.
  void (*measure)(const DeviceDesign&, const Stimulus&, Range, ErrorTally* tallies, cudaStream_t);
  /// Writes a range's cases, in an order of its own, and adds their digest to *sum unless that is
  /// null.
  void (*prepare)(const DeviceDesign&, const Stimulus&, Range, const NetlistCases&,
                  std::uint64_t* sum, cudaStream_t);
  /// For a rule that leaves classes out, on a range of a space or the cases of `prepare`. Adds to
  /// *totals how many it leaves out, how many others differ, and perhaps the digest. A unit has
  /// both of these two or neither.
  void (*sift)(const DeviceDesign&, const Stimulus&, Range, const NetlistResults&, const PortTypes&,
               bool with_digest, DeviceTotals* totals, cudaStream_t);
  /// For a rule with bounds or a domain. Adds a range to *totals, and merges its worst results into
  /// max_blocks slots. Null for a unit that has no Truth.
  void (*judge)(const DeviceDesign&, const Stimulus&, Range, const NetlistResults&,
                bool with_digest, ClassTotals* totals, DeviceWorst* worst, cudaStream_t) = nullptr;
  /// Null for a unit with more than two operands.
  void (*apply)(const DeviceDesign&, Mode, const FloatArrays&, cudaStream_t) = nullptr;
};

/// Each unit's kernels for a design, as mul_kernels(design).
#define AXFP_DECLARE_KERNELS(name) Kernels name##_kernels(const DeviceDesign& design);
AXFP_UNITS(AXFP_DECLARE_KERNELS, AXFP_DECLARE_KERNELS)
#undef AXFP_DECLARE_KERNELS

}  // namespace axfp::gpu
