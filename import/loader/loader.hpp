#pragma once

#include "design/design_options.hpp"
#include "design/user_core.hpp"
#include "import/loader/core_settings.hpp"

namespace axfp {

/// A core by itself gets only what describes it: no table, no `wide` and no Verilog for a unit.
enum class CoreUse : bool { in_a_unit, by_itself };

/// Builds and runs the user's code, and tells the context what it took each file for. Throws
/// InputError.
UserCore load_core(const CoreSettings& settings, CoreUse use, const Context& context);

/// The same from options. Each core is read once, however often it is asked for.
CoreLoader make_core_loader(const Context& context, CoreUse use = CoreUse::in_a_unit);

}  // namespace axfp
