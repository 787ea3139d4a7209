#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axfp/format.hpp"
#include "axfp/result.hpp"
#include "design/error_tally.hpp"
#include "design/operation_bins.hpp"
#include "design/population.hpp"
#include "design/result_chunk.hpp"
#include "design/stimulus.hpp"
#include "design/unit_kind.hpp"
#include "support/context.hpp"
#include "support/option.hpp"

namespace axfp {

class ClockedModel;
struct Design;
struct DesignRequest;
class Real;
struct UnitOptions;

/// An input port that carries operands. Its `count` operands, from the low bits up, are the next
/// columns of an operation.
struct OperandPort {
  /// The port is this plus "_i".
  std::string role;
  /// Of its column in a vector file.
  std::string heading;
  Format format;
  int count = 1;
  /// The model takes it as a span, even if that holds one operand.
  bool is_list = false;

  std::string name() const { return role + "_i"; }
  int bits() const { return count * format.width(); }
};

struct RtlParameter {
  std::string name;
  int value;
};

/// How C++ that has only the public headers computes a design, for an export.
struct ModelSource {
  std::string header;
  /// Declares `unit`.
  std::string declaration;
  /// The Result, from `unit`, `mode` and the ports' roles.
  std::string call;
};

/// Magnitudes of the first operand at which a design is wrong on purpose.
struct KnownFault {
  Range magnitudes;
  /// "the two doubled inputs".
  std::string name;
  std::string warning;
};

/// The steps between an operation's operands and its result: a label and a text for each.
using Explanation = std::vector<std::pair<std::string, std::string>>;

struct UnitFacts {
  UnitKind kind;
  std::string_view name;
  int usual_stages = 0;
  int max_stages = 0;
  std::uint64_t corner_count = 0;
  /// The core gets the two operands' own significands. Then the `significands` space exists, a
  /// pair of a core's inputs can be aimed at, and a table of the core describes the whole unit.
  bool core_sees_operands = false;
  /// Its netlist takes many seconds to make.
  bool is_slow_to_synthesise = false;
  /// It has a result format of its own, the directions away and odd, and Rules.
  bool has_later_arithmetic = false;
  /// Its RTL has the parameters Core and Mant.
  bool has_core_parameters = true;
  /// A command that names no unit takes this one. Scripts rely on which those are.
  bool runs_unnamed = false;
  /// Where it is not the operands' format.
  std::optional<Format> usual_out_format;
  /// It adds products as the design's Summation says. Its error is that of longer sums, and its
  /// cost is also given for each product.
  bool makes_sums = false;
  /// The newest version of its random stimulus. It can generate every earlier one too.
  int stimulus_version = 1;
};

/// A unit's descriptor: all that the rest of axfp knows of it. Each is in design/units/.
class Unit : public UnitFacts {
 public:
  explicit Unit(const UnitFacts& facts) : UnitFacts{facts} {}
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;
  virtual ~Unit() = default;

  // Options

  /// Those among the units' own options that apply to this one.
  virtual ConstOptionList own_options(const UnitOptions& /*options*/) const { return {}; }
  /// Replaces an option that stands for several others, such as --like.
  virtual void expand_shorthands(DesignRequest& /*request*/) const {}
  /// Puts what its own options say into a design that has its formats.
  virtual void read_own_options(const UnitOptions& /*options*/, Design& /*design*/) const {}
  /// The inverse: sets its own options to those that ask for the design.
  virtual void write_own_options(const Design& /*design*/, UnitOptions& /*options*/) const {}
  /// What those options add to a record's key. Records store it, so it never changes.
  virtual std::string record_key(const Design& design) const = 0;
  /// For a unit that has several.
  virtual std::optional<std::string> algorithm(const Design& /*design*/) const { return {}; }
  virtual bool takes_core(const Design& /*design*/) const { return true; }
  /// The fraction bits of what reaches the core: a built-in core's largest and usual M.
  virtual int core_fraction_bits(const Design& design) const = 0;
  /// Throws std::invalid_argument, with the cause, if the unit does not exist in this design.
  virtual void validate(const Design& design) const = 0;

  // RTL

  virtual std::vector<OperandPort> operand_ports(const Design& design) const = 0;
  /// Inputs that the RTL has, one bit to a lane, but that this design ignores.
  virtual std::vector<std::string> idle_ports(const Design& /*design*/) const { return {}; }
  /// Those between the formats' and Core.
  virtual std::vector<RtlParameter> own_parameters(const Design& /*design*/) const { return {}; }
  /// Where its stages' signals are inside the scalar unit: empty, or ending in a dot.
  virtual std::string stage_scope(const Design& /*design*/) const { return ""; }

  // The model

  virtual void compute(const Design& design, OperationSpan operations,
                       std::span<Result> results) const = 0;
  virtual std::unique_ptr<ClockedModel> clocked_model(const Design& design) const = 0;
  /// The same, with probes that follow how this design's RTL is built. That can take a moment.
  virtual std::unique_ptr<ClockedModel> probed_model(const Design& design) const;
  /// `core` is an expression for the design's Core.
  virtual ModelSource model_source(const Design& design, const std::string& core) const = 0;
  virtual Explanation explain(const Design& /*design*/, const Operation& /*operation*/) const {
    return {};
  }

  // Stimulus

  /// Fills every row, from index `first` on, for a source that is no space.
  virtual void generate(const Stimulus& stimulus, std::uint64_t first,
                        Operations& operations) const = 0;

  // Error

  /// The mathematical result on the operands as they are, neither flushed nor truncated. It is
  /// infinite where it is beyond even MPFR's range.
  virtual Real true_value(const Design& design, const Operation& operation) const = 0;
  virtual void add_errors(const Stimulus& stimulus, OperationSpan operations,
                          std::span<const Result> results, ErrorTally& tally) const = 0;
  /// What its error is measured on if the user brings no operands.
  virtual Population population(const Design& design, Mode mode, Sampling sampling) const = 0;
  /// The indices at which a report starts a new range of that population's pieces.
  virtual std::set<std::uint64_t> report_edges(const Design& /*design*/) const { return {}; }
  virtual std::optional<KnownFault> known_fault(const Design& /*design*/) const { return {}; }

  // Coverage

  virtual OperationBin bin_of(const Design& design, OperationSpan operations,
                              std::size_t row) const = 0;
  /// Counts each operation's bin, and any others that it falls in too.
  virtual void count_bins(const Design& design, OperationSpan operations, BinHits& hits) const;
  virtual std::string bin_name(const Design& design, const OperationBin& bin) const;
  /// `evaluate` goes through the `all` space quickly, for a unit that must search it.
  virtual ReachableBins reachable_bins(const Design& design, const ChunkEvaluator& evaluate,
                                       const Context& context) const = 0;
};

std::span<const Unit* const> all_units();

/// Joined as alternatives, for a message.
std::string unit_names();
const Unit& parse_unit(std::string_view text);

}  // namespace axfp
