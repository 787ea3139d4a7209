#include "logic/compile/plane_program.hpp"

#include <utility>

namespace axfp::logic {

GateRunner fastest_runner() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512vl")) return GateRunner::avx512;
  if (__builtin_cpu_supports("avx2")) return GateRunner::avx2;
#endif
  return GateRunner::interpreter;
}

StepList steps_for(GateRunner runner, const Netlist& netlist,
                   std::span<const std::optional<bool>> constants) {
  return runner == GateRunner::avx512 ? to_lookups(netlist, constants)
                                      : to_steps(netlist, constants);
}

std::unique_ptr<PlaneProgram> make_program([[maybe_unused]] GateRunner runner, StepList list) {
#if defined(__x86_64__)
  if (runner != GateRunner::interpreter) return compile_for_x86(runner, list);
#endif
  return interpret(std::move(list));
}

}  // namespace axfp::logic
