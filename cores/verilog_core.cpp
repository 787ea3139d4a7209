#include "cores/verilog_core.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/json/parse.hpp>
#include <set>

#include "sim/netlist/datapath.hpp"
#include "sim/netlist/plane_program.hpp"
#include "sim/yosys.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

namespace json = boost::json;
using Names = std::vector<std::string>;

constexpr unsigned max_reading_seconds = 120;

Names ports_of(const json::value& module, std::string_view direction) {
  Names names;
  for (const auto& [name, port] : module.at("ports").as_object()) {
    if (port.at("direction").as_string() == direction) names.emplace_back(name);
  }
  return names;
}

int width_of(const json::value& module, const std::string& port) {
  return static_cast<int>(module.at("ports").at(port).at("bits").as_array().size());
}

std::string find_top(const json::object& modules, const std::optional<std::string>& wanted,
                     const fs::path& path) {
  std::set<std::string> instantiated;
  for (const auto& module : modules) {
    for (const auto& cell : module.value().at("cells").as_object())
      instantiated.emplace(cell.value().at("type").as_string());
  }
  Names outermost;
  Names wide;
  for (const auto& module : modules) {
    std::string name{module.key()};
    if (name == wanted) return name;
    if (instantiated.contains(name)) continue;
    outermost.push_back(name);
    // Libraries leave unused one-bit cells in their files.
    const Names outputs = ports_of(module.value(), "output");
    const auto is_wide = [&](const std::string& port) {
      return width_of(module.value(), port) > 1;
    };
    if (std::any_of(outputs.begin(), outputs.end(), is_wide)) wide.push_back(name);
  }
  if (outermost.empty()) throw InputError{"{} has no top module", path.string()};
  if (wide.empty()) wide = outermost;
  if (!wanted && wide.size() == 1) return wide.front();
  if (!wanted && std::find(wide.begin(), wide.end(), path.stem()) != wide.end()) return path.stem();
  throw InputError{"{} has the top modules {}: name one of them with --core-top", path.string(),
                   fmt::join(wide, ", ")};
}

std::array<std::string, 3> find_ports(const json::value& module,
                                      const std::optional<std::string>& wanted,
                                      const std::string& who) {
  const Names inputs = ports_of(module, "input");
  const Names outputs = ports_of(module, "output");
  const std::string listed = fmt::format("{} has the inputs {} and the outputs {}", who,
                                         fmt::join(inputs, ", "), fmt::join(outputs, ", "));
  if (inputs.size() != 2)
    throw InputError{"{}: a core has two inputs, so wrap it in a module that ties the others",
                     listed};
  const Names names = wanted ? split(*wanted, ',')
                             : Names{inputs[0], inputs[1], outputs.size() == 1 ? outputs[0] : ""};
  if (names.size() != 3 || !std::is_permutation(inputs.begin(), inputs.end(), names.begin()) ||
      std::find(outputs.begin(), outputs.end(), names[2]) == outputs.end()) {
    throw InputError{"{}: name the operands and the product with --core-ports X,Y,PRODUCT", listed};
  }
  return {names[0], names[1], names[2]};
}

}  // namespace

VerilogCore::VerilogCore(const fs::path& path, const std::optional<std::string>& top,
                         const std::optional<std::string>& ports, const Context& context)
    : path_{path}, context_{context}, text_{read_file(path, 64 << 20)} {
  boost::replace_first(text_, "\xEF\xBB\xBF", "");
  const json::value design = json::parse(from_yosys("proc\nwrite_json out\n", "out"));
  top_ = find_top(design.at("modules").as_object(), top, path);
  const std::string who = fmt::format("{} in {}", top_, path.string());

  // Loops are looked for among single gates: a carry vector may well read its own lower bits.
  try {
    gates_ = from_yosys(
        fmt::format("hierarchy -check -top {}\nproc\nflatten\nchformal -remove\nmemory\ntechmap\n"
                    "opt_expr\nopt_clean -purge\ncheck -assert\nsetundef -zero\nsplitnets\n"
                    "rename -hide w:*\nopt_clean -purge\nrename -top axfp_user_gates\n"
                    "write_verilog -noattr out\n",
                    top_),
        "out");
  } catch (const InputError& error) {
    if (std::string_view{error.what()}.find("logic loop") == std::string_view::npos) throw;
    throw InputError{"{} has a combinational loop", who};
  }
  if (gates_.find("\n  always") != std::string::npos) {
    throw InputError{"{} has a clock or a latch: a core must be combinational", who};
  }
  gates_.erase(0, gates_.find("module "));

  const json::value& module = design.at("modules").at(top_);
  ports_ = find_ports(module, ports, who);
  bits_ = width_of(module, ports_[0]);
  product_bits_ = width_of(module, ports_[2]);
  if (width_of(module, ports_[1]) != bits_ || bits_ < IntegerCore::min_bits ||
      bits_ > IntegerCore::max_bits) {
    throw InputError{"{} is {} x {}: a core is n x n, with n from 2 to 16", who, bits_,
                     width_of(module, ports_[1])};
  }
  if (product_bits_ > 32)
    throw InputError{"{} has a product of {} bits: the limit is 32", who, product_bits_};
}

std::string VerilogCore::from_yosys(const std::string& commands, const std::string& output) const {
  // Verilog-2001 may use SystemVerilog's keywords as names.
  const auto attempt = [&](const char* dialect) {
    return obtain_from_yosys(
               {{"core.v", text_},
                {"script.ys", fmt::format("read_verilog {}core.v\n{}", dialect, commands)}},
               {output}, "the core in " + path_.string(), path_, context_, max_reading_seconds)
        .front();
  };
  try {
    return attempt(path_.extension() == ".sv" ? "-sv " : "");
  } catch (const InputError& error) {
    throw InputError{"{}", boost::replace_all_copy(std::string{error.what()},
                                                   "\ncore.v:", '\n' + path_.string() + ':')};
  }
}

std::string VerilogCore::instance(const std::string& x, const std::string& y,
                                  const std::string& product) const {
  return fmt::format(
      "  logic [{}:0] whole;\n  axfp_user_gates u_gates (.\\{} ({}), .\\{} ({}), .\\{} (whole));\n"
      "  assign {} = whole;\n",
      product_bits_ - 1, ports_[0], x, ports_[1], y, ports_[2], product);
}

std::string VerilogCore::as_user_core(bool swapped) const {
  return fmt::format(R"(// The module {}, as Yosys flattens it.
/* verilator lint_off DECLFILENAME */
/* verilator lint_off PINMISSING */
/* verilator lint_off UNOPTFLAT */
/* verilator lint_off UNUSED */
/* verilator lint_off WIDTH */
{}
module axfp_user_core #(parameter int Bits = {}) (
    input logic [Bits-1:0] x_i, y_i, output logic [2*Bits-1:0] product_o
);
{}endmodule
)",
                     top_, gates_, bits_,
                     instance(swapped ? "y_i" : "x_i", swapped ? "x_i" : "y_i", "product_o"));
}

IntegerCore VerilogCore::tabulate() const {
  const std::string shell = fmt::format(
      "module datapath (input logic [{}:0] a, b, input logic [1:0] rm, input logic ftz,\n"
      "    output logic [31:0] result, output logic [4:0] flags);\n{}  assign flags = "
      "'0;\nendmodule\n",
      bits_ - 1, instance("a", "b", "result"));
  const Netlist netlist = obtain_netlist({{{"gates.v", gates_}, {"datapath.sv", shell}},
                                          {"a", "b", "rm", "ftz"},
                                          32,
                                          "the core in " + path_.string(),
                                          path_},
                                         context_);
  const StepList steps = to_steps(netlist, std::vector<std::optional<bool>>(netlist.inputs));
  const std::unique_ptr<PlaneProgram> program = fastest_program(steps);

  IntegerCore core{bits_};
  constexpr std::size_t tile_size = std::size_t{slice_bits} * plane_lanes;
  std::array<Plane, slice_bits> rows{};
  for (std::size_t first = 0; first < core.pair_count(); first += tile_size) {
    const std::size_t count = std::min(tile_size, core.pair_count());
    for (std::size_t k = 0; k < count; ++k) {
      const auto [x, y] = core.pair_at(first + k);
      rows[k / plane_lanes].lanes[k % plane_lanes] = x | std::uint32_t{y} << bits_;
    }
    transpose(&rows[0].lanes, &rows[0].lanes);
    std::copy_n(rows.begin(), 2 * bits_, program->inputs(0));
    program->run(1);
    transpose(&program->outputs(0)->lanes, &rows[0].lanes);
    for (std::size_t k = 0; k < count; ++k)
      core.products.push_back(rows[k / plane_lanes].lanes[k % plane_lanes]);
  }
  const std::uint64_t largest = *std::max_element(core.products.begin(), core.products.end());
  if (largest >> 2 * bits_ != 0) {
    throw InputError{"{} in {} gives {}, which needs more than {} bits", top_, path_.string(),
                     largest, 2 * bits_};
  }
  return core;
}

}  // namespace axfp
