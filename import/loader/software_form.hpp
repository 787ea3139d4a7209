// A core as C or as a table: what the model and the references run.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "design/options/core_options.hpp"
#include "import/loader/verilog_core.hpp"
#include "luts/pair_set.hpp"

namespace axfp {

struct SoftwareForm {
  SharedMultiplier multiplier;
  /// The same with its operands the other way round, but of the same shape. Null if there is none.
  std::function<SharedMultiplier()> turned;
  /// A table may have only the products that a unit uses.
  Pairs defined = Pairs::all;
  /// A hash of what it was read from.
  std::string identity;
  /// Absolute. The first is the one that was named.
  std::vector<std::filesystem::path> files;
};

/// `verilog` may be null. Otherwise it gives the shape, and its ports' names the operands' order.
SoftwareForm read_c_form(const CoreRequest& request, const VerilogCore* verilog,
                         const Context& context);

SoftwareForm read_table_form(const std::filesystem::path& path, const VerilogCore& verilog,
                             const Context& context);

}  // namespace axfp
