#include "sim/systemc_worker.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "design/hardware.hpp"
#include "design/rtl_parameters.hpp"
#include "sim/systemc/protocol.hpp"
#include "sim/verilator/fst_file.hpp"
#include "sim/verilator/verilator_build.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"

#ifndef AXFP_SYSTEMC_STANDARD
#define AXFP_SYSTEMC_STANDARD "201703L"
#endif

namespace axfp {
namespace {

constexpr const char* no_banner = "SYSTEMC_DISABLE_COPYRIGHT_MESSAGE";

fs::path model_worker(const Context& context) {
  if (const auto path = context.find_shipped(systemc_worker)) return *path;
  throw ToolError{
      "the systemc engine can't run: {} is missing (Debian and Ubuntu: apt install libsystemc-dev "
      "pkg-config, and build again)",
      systemc_worker};
}

fs::path obtain_side_by_side(const Design& design, const Context& context, Tracing tracing) {
  model_worker(context);
  if (design.core.wide() != nullptr) {
    throw InputError{
        "the systemc engine runs in a process of its own, which can't call a core that is too wide "
        "for a table: use model or cpu"};
  }
  const std::string model_ports = fmt::format(
      "input logic model_ready_o, model_valid_o, input logic [{}:0] model_result_o,\n"
      "    input logic [{}:0] model_flags_o, input logic [{}:0] model_tag_o",
      design.lanes * design.out_format.width() - 1, design.lanes * 5 - 1, simulated_tag_bits - 1);
  // Verilator 5.032 can assign a wide value in parts, which does not compile for an sc_bv port. It
  // keeps a public signal, so the port is assigned whole from that.
  const std::string whole_result =
      "  /*verilator tracing_off*/\n"
      "  wire [$bits(result_o)-1:0] whole_result /*verilator public_flat_rd*/;\n"
      "  /*verilator tracing_on*/\n"
      "  assign result_o = whole_result;\n";
  const std::string connections =
      boost::replace_first_copy(port_connections(design, " "), "(result_o)", "(whole_result)");
  const RtlSnapshot rtl = snapshot_of(design).with(
      {{"side_by_side.sv",
        fmt::format(
            "`default_nettype wire\nmodule side_by_side (\n{},\n    {}\n);\n{}  {} #({}) {} "
            "({});\nendmodule\n",
            port_declarations(design, std::to_string(simulated_tag_bits - 1)), model_ports,
            whole_result, top_module(design), parameter_overrides(design, simulated_tag_bits, " "),
            top_module(design), connections)}});

  Recipe recipe = basic_recipe(rtl, "side_by_side", embedded_side_by_side());
  recipe.is_users = !design.hardware->is_built_in;
  add_tracing(recipe, tracing);
  recipe.verilator.emplace_back("--sc");
  recipe.compiler = recipe.compiler + Words{"-std=c++20", "-O0", "-fvisibility=default",
                                            fmt::format("-DAXFP_UNIT={}", design.unit->name)};
  recipe.runtime_flags = {"-DVM_SC=1", "-DSC_CPLUSPLUS=" AXFP_SYSTEMC_STANDARD};
  std::erase(recipe.linker, "-shared");
  recipe.linker.emplace_back("-lsystemc");
  return obtain_build(recipe, "the SystemC testbench of " + describe(design), context);
}

WorkerPorts worker_ports(const Design& design) {
  WorkerPorts ports;
  std::size_t next = 0;
  for (const OperandPort& port : design.unit->operand_ports(design))
    ports.at(next++) = {port.type.width(), port.count};
  return ports;
}

template <class T>
std::span<const std::byte> message_of(const T& item) {
  return std::as_bytes(std::span{&item, 1});
}

}  // namespace

SystemcWorker::SystemcWorker(const Design& design, const Context& context)
    : child_{model_worker(context), {}, ".", no_banner} {
  introduce(design);
}

SystemcWorker::SystemcWorker(const Design& design, const Context& context, Tracing tracing,
                             const fs::path& waveform)
    : has_rtl_{true},
      child_{obtain_side_by_side(design, context, tracing),
             {fs::absolute(waveform).string()},
             folder_.path(),
             no_banner} {
  write_sources(snapshot_with_table(design).data_files(), folder_.path());
  if (tracing == Tracing::fst) fst_file_ = waveform;
  introduce(design);
}

void SystemcWorker::finish() {
  child_.finish();
  if (!fst_file_.empty()) require_whole_fst(fst_file_);
}

void SystemcWorker::introduce(const Design& design) {
  design.unit->rtl();  // Only a unit with RTL has a SystemC module.
  child_.send(message_of(
      WorkerDesign{design.unit->kind, worker_ports(design), design.format, b_format(design),
                   design.out_format, design.core.kind(), design.core.mant(), design.stages,
                   design.lanes, design.fixed_mode.has_value(), design.fixed_mode.value_or(Mode{}),
                   design.rules, design.random_bits, design.settings}));
  if (const Table* table = design.core.table()) child_.send(std::as_bytes(table->products()));
}

void SystemcWorker::run(const PortInputs& inputs) {
  const std::size_t clocks = inputs.clocks();
  child_.send(message_of(std::uint64_t{clocks}));
  child_.send(std::as_bytes(std::span{&inputs.controls(0), clocks}));
  child_.send(std::as_bytes(std::span{inputs.operands(0), clocks * inputs.operands_per_clock()}));
  model_outputs.resize(clocks * inputs.lanes());
  rtl_outputs.resize(has_rtl_ ? model_outputs.size() : 0);
  child_.receive(std::as_writable_bytes(std::span{model_outputs}));
  child_.receive(std::as_writable_bytes(std::span{rtl_outputs}));
}

}  // namespace axfp
