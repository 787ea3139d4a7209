// Makes the SystemC module of each unit that has RTL, from the design that axfp sent to the worker.
#pragma once

#include "testbench.hpp"

namespace axfp::systemc {

/// Each unit's module, made from what axfp sent. `Last` is the type of its last operand port.
template <UnitKind kind, class Operand, class Product, class Flags, class Last = Operand>
struct ModuleOf;

template <class Operand, class Product, class Flags>
struct ModuleOf<UnitKind::mul, Operand, Product, Flags> : MulModule<Operand, Product, Flags> {
  ModuleOf(const sc_core::sc_module_name& module_name, const Setup& setup)
      : ModuleOf::MulModule{
            module_name,
            MulPipeline{Multiplier{setup.design.format, setup.core, setup.design.out_format}.with(
                            setup.design.rules),
                        setup.design.stages, setup.fixed_mode},
            setup.design.lanes} {}
};

template <class Operand, class Flags>
struct ModuleOf<UnitKind::cosh, Operand, Operand, Flags> : CoshModule<Operand, Flags> {
  ModuleOf(const sc_core::sc_module_name& module_name, const Setup& setup)
      : ModuleOf::CoshModule{
            module_name,
            CoshPipeline{
                Cosh{setup.design.format, std::get<CoshAlgo>(setup.design.settings), setup.core},
                setup.design.stages, setup.fixed_mode},
            setup.design.lanes} {}
};

template <class Operand, class Product, class Flags, class Random>
struct ModuleOf<UnitKind::convert, Operand, Product, Flags, Random>
    : ConvertModule<Operand, Product, Random, Flags> {
  ModuleOf(const sc_core::sc_module_name& module_name, const Setup& setup)
      : ModuleOf::ConvertModule{module_name,
                                ConvertPipeline{{setup.design.format, setup.design.out_format,
                                                 setup.design.rules, setup.design.random_bits},
                                                setup.design.stages,
                                                setup.fixed_mode},
                                setup.design.lanes} {}
};

template <class Operands, class Sum, class Flags>
struct ModuleOf<UnitKind::dot, Operands, Sum, Flags, Sum> : DotModule<Operands, Sum, Flags> {
  ModuleOf(const sc_core::sc_module_name& module_name, const Setup& setup)
      : ModuleOf::DotModule{
            module_name,
            DotPipeline{{setup.design.format, setup.core, setup.design.out_format,
                         std::get<Summation>(setup.design.settings), setup.design.rules},
                        setup.design.stages,
                        setup.fixed_mode},
            setup.design.lanes} {}
};

/// Calls `use` with the kind as a constant.
template <class Use>
void with_unit(UnitKind kind, Use use) {
  switch (kind) {
    case UnitKind::mul: return use(std::integral_constant<UnitKind, UnitKind::mul>{});
    case UnitKind::cosh: return use(std::integral_constant<UnitKind, UnitKind::cosh>{});
    case UnitKind::convert: return use(std::integral_constant<UnitKind, UnitKind::convert>{});
    case UnitKind::dot: return use(std::integral_constant<UnitKind, UnitKind::dot>{});
    default: throw std::logic_error{"this unit has no SystemC module"};
  }
}

}  // namespace axfp::systemc
