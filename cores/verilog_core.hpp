#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include "luts/integer_core.hpp"
#include "sim/plugin_builder.hpp"

namespace axfp {

/// A combinational multiplier in a Verilog file. Yosys flattens it into one module of gates, so its
/// dialect, its lint and its modules' names don't matter. Faults in it are InputErrors.
class VerilogCore {
 public:
  /// `ports` is "X,Y,PRODUCT". Without it the inputs count in the order of their declaration.
  VerilogCore(const std::filesystem::path& path, const std::optional<std::string>& top,
              const std::optional<std::string>& ports, const Context& context);

  const std::string& text() const { return text_; }
  const std::string& top() const { return top_; }
  /// x, y and the product.
  const std::array<std::string, 3>& ports() const { return ports_; }
  int bits() const { return bits_; }

  /// The text of axfp_user_core.sv.
  std::string as_user_core(bool swapped) const;
  IntegerCore tabulate() const;

 private:
  std::string from_yosys(const std::string& commands, const std::string& output) const;
  std::string instance(const std::string& x, const std::string& y,
                       const std::string& product) const;

  std::filesystem::path path_;
  const Context& context_;
  std::string text_;
  std::string top_;
  std::array<std::string, 3> ports_;
  int bits_ = 0;
  int product_bits_ = 0;
  std::string gates_;
};

}  // namespace axfp
