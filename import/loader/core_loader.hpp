// Loads a core that comes as code: the user's Verilog or C, or a shipped core. Where it has two
// forms, they are compared with each other.
#pragma once

#include <memory>

#include "design/user_core.hpp"
#include "support/context.hpp"

namespace axfp {

/// A core by itself gets only what describes it: no table, no `wide` and no Verilog for a unit.
enum class CoreUse : bool { in_a_unit, by_itself };

/// Builds and runs the user's code, and tells the context what it took each file for. Null if the
/// request is for a built-in core or for a table alone. Throws InputError.
std::shared_ptr<const UserCore> load_user_core(const CoreRequest& request, CoreUse use,
                                               const Context& context);

}  // namespace axfp
