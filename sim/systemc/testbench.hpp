// A worker process: it drives modules on one clock with the inputs that axfp sends.
// SystemC elaborates only once and owns main(), so it can't live inside axfp.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <optional>
#include <vector>

#include "axfp/systemc/modules.hpp"
#include "protocol.hpp"

namespace axfp::systemc {

/// Standard input and output. Whatever else is printed goes to standard error.
class Link {
 public:
  Link() : answers_{::fdopen(::dup(STDOUT_FILENO), "w")} { ::dup2(STDERR_FILENO, STDOUT_FILENO); }

  template <class T>
  bool read(T* items, std::size_t count) const {
    return std::fread(items, sizeof(T), count, stdin) == count;
  }

  void write(const std::vector<Outputs>& outputs) const {
    std::fwrite(outputs.data(), sizeof(Outputs), outputs.size(), answers_);
    std::fflush(answers_);
  }

 private:
  std::FILE* answers_;
};

struct Setup {
  explicit Setup(const Link& link) {
    if (!link.read(&design, 1)) std::exit(EXIT_FAILURE);
    if (design.mode_is_fixed) fixed_mode = design.fixed_mode;
    if (design.core != CoreKind::table) {
      core = {design.core, design.mant};
      return;
    }
    std::vector<std::uint32_t> products(std::size_t{1} << 2 * design.mant);
    if (!link.read(products.data(), products.size())) std::exit(EXIT_FAILURE);
    core = Core{Table{design.mant, products}};
  }

  MulPipeline mul() const {
    return MulPipeline{{design.format, core, design.out_format}, design.stages, fixed_mode};
  }
  CoshPipeline cosh() const {
    return CoshPipeline{Cosh{design.format, design.algo, core}, design.stages, fixed_mode};
  }

  WorkerDesign design;
  Core core{CoreKind::exact, 1};
  std::optional<Mode> fixed_mode;
};

template <class Product, class Flags>
struct OutputWires {
  sc_core::sc_signal<bool> ready, valid;
  sc_core::sc_signal<Product> result;
  sc_core::sc_signal<Flags> flags;
  sc_core::sc_signal<std::uint32_t> tag;

  template <class Unit>
  void connect(Unit& unit) {
    unit.ready_o(ready);
    unit.valid_o(valid);
    unit.result_o(result);
    unit.flags_o(flags);
    unit.tag_o(tag);
  }

  void sample(const WorkerDesign& design, std::vector<Outputs>& outputs) const {
    for (int lane = 0; lane < design.lanes; ++lane) {
      outputs.push_back({detail::lane_of(result.read(), lane, design.out_format.width()),
                         tag.read(),
                         static_cast<std::uint8_t>(detail::lane_of(flags.read(), lane, 5)),
                         valid.read(), ready.read()});
    }
  }
};

template <class Operand, class Product, class Flags>
class Testbench : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(Testbench);

  /// Each of `units` gets output wires of its own.
  template <class... Units>
  Testbench(const sc_core::sc_module_name& module_name, const Link& link,
            const WorkerDesign& design, Units&... units)
      : sc_module{module_name}, outputs(sizeof...(units)), link_{link}, design_{design} {
    std::size_t number = 0;
    (connect(units, outputs[number++]), ...);
    SC_THREAD(serve);
  }

  std::vector<OutputWires<Product, Flags>> outputs;
  /// Called whenever all has settled, with the time at which the half clock began.
  std::function<void(std::uint64_t nanoseconds)> on_settled;

 private:
  template <class Unit>
  void connect(Unit& unit, OutputWires<Product, Flags>& wires) {
    unit.clk_i(clock_);
    unit.rst_ni(reset_n_);
    unit.valid_i(valid_);
    unit.ready_i(ready_);
    unit.a_i(a_);
    if constexpr (requires { unit.b_i; }) unit.b_i(b_);
    unit.rm_i(rm_);
    unit.ftz_i(ftz_);
    unit.tag_i(tag_);
    wires.connect(unit);
  }

  void drive(const Inputs* lanes) {
    Operand a{};
    Operand b{};
    for (int lane = 0; lane < design_.lanes; ++lane) {
      detail::set_lane(a, lane, design_.format.width(), lanes[lane].a);
      detail::set_lane(b, lane, design_.format.width(), lanes[lane].b);
    }
    a_ = a;
    b_ = b;
    reset_n_ = lanes->rst_n;
    valid_ = lanes->valid;
    ready_ = lanes->ready;
    rm_ = lanes->rm;
    ftz_ = lanes->ftz;
    tag_ = static_cast<std::uint32_t>(lanes->tag);
  }

  void half_clock(bool level) {
    clock_ = level;
    wait(half_period_);
    if (on_settled) on_settled(nanoseconds_);
    nanoseconds_ += 5;
  }

  void serve() {
    std::vector<Inputs> inputs;
    std::vector<std::vector<Outputs>> seen(outputs.size());
    for (std::uint64_t count = 0; link_.read(&count, 1);) {
      inputs.resize(count);
      if (!link_.read(inputs.data(), count)) break;
      for (std::size_t first = 0; first < count; first += design_.lanes) {
        drive(&inputs[first]);
        half_clock(false);
        for (std::size_t k = 0; k < outputs.size(); ++k) outputs[k].sample(design_, seen[k]);
        half_clock(true);
      }
      for (std::vector<Outputs>& each : seen) {
        link_.write(each);
        each.clear();
      }
    }
  }

  const Link& link_;
  WorkerDesign design_;
  const sc_core::sc_time half_period_{5, sc_core::SC_NS};
  std::uint64_t nanoseconds_ = 0;
  sc_core::sc_signal<bool> clock_, reset_n_, valid_, ready_, ftz_;
  sc_core::sc_signal<Operand> a_, b_;
  sc_core::sc_signal<std::uint32_t> rm_, tag_;
};

}  // namespace axfp::systemc
