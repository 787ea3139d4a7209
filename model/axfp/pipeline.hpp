// The cycle-level model that all units share: an elastic pipeline with a valid/ready handshake.
//
// An operation is computed whole as it enters, and waits in a ring buffer. A bit mask says which of
// the RTL's registers hold an operation, and so when each result reaches the output. A Datapath,
// such as MulDatapath in mul_pipeline.hpp, supplies the arithmetic, the stages' names, the
// registers' places and the probes.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axfp/mode.hpp"
#include "axfp/ports.hpp"
#include "axfp/result.hpp"

namespace axfp {

/// The expected value of one signal at a stage's output. The RTL calls it `<stage>_q.<name>`.
struct Probe {
  std::string_view name;
  /// Two's complement in 64 bits, where the field is signed.
  std::uint64_t value = 0;
  /// The signal's width in the RTL.
  int width = 1;
};

/// A stage's output during one clock. Signals whose values don't matter in that clock are left out.
struct StageProbes {
  std::string_view stage;
  bool valid = false;
  std::uint64_t tag = 0;
  std::vector<Probe> fields;
};

/// A unit, clock by clock: the RTL's registers, handshake and reset around a Datapath.
///
/// Stages are pure functions, so all of them run as an operation enters, and the registers
/// decide only when each outcome shows.
template <class Datapath, class InputPorts = Inputs>
class Pipeline {
 public:
  /// `Inputs` of ports.hpp, or a struct with other operand ports and the same control ports.
  using Inputs = InputPorts;

  static constexpr int default_stages = Datapath::default_stages;
  static constexpr int max_stages = Datapath::max_stages;

  /// With a fixed mode the rm and ftz ports are ignored.
  /// Throws std::invalid_argument unless `stages` is 0 to max_stages, and the unit has that mode.
  explicit Pipeline(typename Datapath::Unit unit, int stages = default_stages,
                    std::optional<Mode> fixed_mode = std::nullopt)
      : unit_{std::move(unit)}, stages_{stages}, fixed_mode_{fixed_mode} {
    if (stages < 0 || stages > max_stages) {
      throw std::invalid_argument{std::to_string(stages) + " stages are out of range: 0 to " +
                                  std::to_string(max_stages)};
    }
    if (fixed_mode && static_cast<int>(fixed_mode->rounding) >= directions() && !is_stochastic()) {
      throw std::invalid_argument{"this unit's rm port has no code for " +
                                  std::string{to_string(fixed_mode->rounding)}};
    }
  }

  const typename Datapath::Unit& unit() const { return unit_; }
  int stages() const { return stages_; }
  /// Bit k is set while register k, counted from the input, holds an operation.
  std::uint32_t occupied() const { return full_; }

  /// Runs one clock, and returns the outputs as they stood just before its rising edge.
  Outputs step(const Inputs& in) {
    if (!in.rst_n) {  // The reset is asynchronous: it shows before the edge.
      full_ = 0;
      oldest_ = next_;
    }
    // The ring has more places than there are registers, so this one is free even if the operation
    // is not accepted.
    if (in.valid) enter(in, tokens_[next_ % capacity]);
    if (stages_ == 0) return outputs(in.valid, in.ready, in_flight(0));

    const std::uint32_t advancing = advancing_registers(full_, in.ready);
    const Outputs out = outputs((full_ >> (stages_ - 1)) != 0, advancing != 0, in_flight(0));

    if (!in.rst_n) return out;
    next_ += std::size_t{in.valid} & std::size_t{out.ready};
    oldest_ += std::size_t{out.valid} & std::size_t{in.ready};
    full_ = ((full_ << 1 | std::uint32_t{in.valid}) & advancing) | (full_ & ~advancing);
    return out;
  }

  /// What step() would return, without advancing the clock.
  Outputs peek(const Inputs& in) const {
    if (stages_ == 0) {
      Token token;
      if (in.valid) enter(in, token);
      return outputs(in.valid, in.ready, token);
    }
    const std::uint32_t full = in.rst_n ? full_ : 0;
    return outputs((full >> (stages_ - 1)) != 0, advancing_registers(full, in.ready) != 0,
                   in_flight(0));
  }

  /// Every stage, first to last, as it stands with these inputs before the next edge.
  std::vector<StageProbes> probes(const Inputs& in) const {
    const std::uint32_t full = in.rst_n ? full_ : 0;
    std::vector<StageProbes> all;
    for (std::size_t stage = 0; stage < Datapath::stage_names.size(); ++stage) {
      const int registers = Datapath::registers_through(stage, stages_);
      StageProbes& probes = all.emplace_back();
      probes.stage = Datapath::stage_name(unit_, stage);
      probes.valid = registers == 0 ? in.valid : (full >> (registers - 1) & 1) != 0;
      if (!probes.valid) continue;
      Token token = in_flight(std::popcount(full >> registers));
      if (registers == 0) enter(in, token);
      probes.tag = token.tag;
      probes.fields = Datapath::probes(unit_, token.trace, stage);
    }
    return all;
  }

 private:
  struct Token {
    typename Datapath::Trace trace;
    std::uint64_t tag = 0;
  };

  static constexpr std::size_t capacity = std::bit_ceil(std::size_t{max_stages} + 1);

  /// A mask of the registers that load at the next edge. A register loads if the output is taken,
  /// or if it or a later register is empty.
  std::uint32_t advancing_registers(std::uint32_t full, bool ready) const {
    const std::uint32_t all = (1U << stages_) - 1;
    return std::bit_floor((all & ~full) << 1 | std::uint32_t{ready} << stages_ | 1) - 1;
  }

  /// How many of the rm port's codes select a direction. The others act as nearest.
  int directions() const {
    if constexpr (requires { unit_.rules(); }) return unit_.rules().more_rounding ? 6 : 4;
    return 4;
  }

  bool is_stochastic() const {
    if constexpr (requires { unit_.random_bits(); }) return unit_.random_bits() > 0;
    return false;
  }

  void enter(const Inputs& in, Token& token) const {
    const Mode live{in.rm < directions() ? static_cast<Rounding>(in.rm) : Rounding::nearest,
                    in.ftz ? Denormals::ftz : Denormals::allow};
    token.tag = in.tag;
    Datapath::run(unit_, in, fixed_mode_.value_or(live), token.trace);
  }

  /// Operations keep their order, so one is found by how many are ahead of it.
  const Token& in_flight(int ahead) const { return tokens_[(oldest_ + ahead) % capacity]; }

  static Outputs outputs(bool valid, bool ready, const Token& token) {
    return {token.trace.result.bits, token.tag, token.trace.result.flags, valid, ready};
  }

  typename Datapath::Unit unit_;
  int stages_;
  std::optional<Mode> fixed_mode_;
  std::uint32_t full_ = 0;
  std::array<Token, capacity> tokens_{};
  std::size_t oldest_ = 0;
  std::size_t next_ = 0;
};

}  // namespace axfp
