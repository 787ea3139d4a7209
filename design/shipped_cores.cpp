#include "design/shipped_cores.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "design/wide_cores.hpp"
#include "luts/gate_core_text.hpp"
#include "support/embedded.hpp"

namespace axfp {
namespace {

std::string unit_verilog(const GateCore& gates, bool is_swapped) {
  return fmt::format(R"(/* verilator lint_off DECLFILENAME */
{}
module axfp_user_core #(parameter int Bits = {}) (
    input logic [Bits-1:0] x_i, y_i, output logic [2*Bits-1:0] product_o
);
  axfp_user_gates u_gates (.x({}), .y({}), .p(product_o));
endmodule
)",
                     to_verilog(gates, "axfp_user_gates"), gates.mant + 1,
                     is_swapped ? "y_i" : "x_i", is_swapped ? "x_i" : "y_i");
}

}  // namespace

Words shipped_core_names(std::string_view prefix) {
  Words names;
  for (const SourceFile& file : embedded_cores()) {
    const std::string name = std::filesystem::path{file.name}.stem();
    if (name.starts_with(prefix)) names.push_back(name);
  }
  // A name ends in a number, and a shorter number is a smaller one.
  std::ranges::sort(names, {}, [](const std::string& name) {
    return std::tuple{name.substr(0, name.find('_')), name.size(), name};
  });
  return names;
}

std::shared_ptr<const UserCore> find_shipped_core(const std::string& name, bool is_swapped) {
  const auto file = std::ranges::find(embedded_cores(), name + ".v", &SourceFile::name);
  if (file == embedded_cores().end()) return nullptr;

  // Designs are equal, and share their engines, only if they share the core.
  static std::mutex mutex;
  static std::map<std::pair<std::string, bool>, std::shared_ptr<const UserCore>> known;
  const std::lock_guard lock{mutex};
  std::shared_ptr<const UserCore>& found = known[{name, is_swapped}];
  if (!found) {
    const GateCore gates = parse_gate_core(file->text);
    UserCore core = user_core_of(gates, name, is_swapped);
    core.originals = {*file, {name + ".c", to_c(gates, name)}};
    found = std::make_shared<const UserCore>(std::move(core));
  }
  return found;
}

UserCore user_core_of(const GateCore& gates, const std::string& name, bool is_swapped) {
  UserCore core{.multiplier = multiplier_of(gates, is_swapped),
                .verilog = unit_verilog(gates, is_swapped),
                .name = name,
                .has_two_forms = true};
  core.request.core.name.set(name);
  core.request.core.swap_operands.set(is_swapped);
  core.products = integer_core_of(*core.multiplier);
  core.identity = content_hash({core.verilog});
  if (!core.products.is_whole())
    core.wide = wide_core_of(core.multiplier, product_gates(gates, is_swapped));
  core.most_leading_zeros = 0;
  return core;
}

}  // namespace axfp
