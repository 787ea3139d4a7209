// Works out what each port of a user's module is for, which is called its role. Cores and DUTs both
// come through here.
//
// 1. The ties and roles that the user gave claim their bits.
// 2. A remaining role goes to a port whose name, or whose use by the registers, leaves no doubt.
// 3. Operands and results that are still open go by width, in the order of their declaration.
// 4. An input bit with neither a role nor a tie is an error.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "design/module_settings.hpp"
#include "import/loader/port_slice.hpp"
#include "import/rtl/elaboration.hpp"

namespace axfp {

/// What a port, or a slice of one, can be for.
struct Role {
  std::string name;
  RtlPort::Direction direction = RtlPort::Direction::input;
  int min_width = 1;
  int max_width = 1;
  /// Names that leave no doubt, in lower case, with no _ and no mark of direction such as _i.
  Words names;
  /// A port that the registers use in this way, as a clock or a reset, has this role whatever its
  /// name.
  RtlPort::Use use = RtlPort::Use::other;
  /// An operand or a result: the module must have it, and its width may be enough to tell.
  bool is_data = false;
};

/// clk, rst and rst_n.
std::vector<Role> clock_roles();
/// in_valid, in_ready, out_valid and out_ready.
std::vector<Role> handshake_roles();

/// A module of the user's, elaborated, with its ports bound to roles. Every fault is an InputError.
class UserModule {
 public:
  /// Takes the snapshot and elaborates it.
  UserModule(const ModuleSettings& settings, const Context& context);

  /// Binds what the settings name, and then what names and widths leave no doubt about. Every bit
  /// of every input must end up with a role or a tie. Call it once.
  void bind(const std::vector<Role>& roles);

  const RtlSnapshot& rtl() const { return rtl_; }
  const Elaboration& elaboration() const { return design_; }
  /// "mul in mul.v".
  std::string name() const;

  bool has(const std::string& role) const { return bound_.contains(role); }
  int width(const std::string& role) const { return bound_.at(role).width; }
  const RtlPort& port(const std::string& role) const { return design_.ports[bound_.at(role).port]; }

  /// "a=x, b=y, result=z".
  std::string bindings() const;
  /// Outputs, and slices of them, that have no role.
  Words unused_outputs() const;

  /// A wrapper's clock, inverted if the registers load on its falling edge. The inputs change with
  /// that edge.
  std::string clock_from(const std::string& clock) const;

  /// Verilog for the body of a wrapper: the instance u_dut with its ties, and for each bound role a
  /// wire role_NAME of its width, which the wrapper drives or reads.
  std::string instance() const;

 private:
  struct Tie {
    PortSlice slice;
    std::string expression;
  };

  void claim(const PortSlice& slice, const std::string& by);
  void give(const Role& role, const PortSlice& slice);
  void bind_named(const std::vector<Role>& roles);
  void infer_by_name(const Role& role);
  void infer_by_width(const std::vector<Role>& roles, RtlPort::Direction direction);
  void require_no_misfit(const Role& role) const;
  void require_all_bound(const std::vector<Role>& roles) const;
  /// Whole ports that nothing has claimed, and that could play the role.
  std::vector<PortSlice> candidates(const Role& role) const;
  /// The runs of bits of the ports in one direction that nothing has claimed.
  std::vector<PortSlice> unclaimed(RtlPort::Direction direction) const;
  bool is_named(const Role& role) const;
  std::string port_list() const;

  ModuleSettings settings_;
  RtlSnapshot rtl_;
  Elaboration design_;
  std::map<std::string, PortSlice> bound_;
  Words role_order_;
  std::vector<Tie> ties_;
  /// For each bit of each port, what has claimed it.
  std::vector<Words> claims_;
};

}  // namespace axfp
