// The loop that runs any plain unit's reference on a chunk, for one Highway target.

template <class L, class Unit, class Bits, int... column>
AXFP_LANES void run_columns(const Unit& unit, OperandChunk<Bits> chunk, ResultChunk<Bits>& results,
                            std::integer_sequence<int, column...> /*columns*/) {
  if constexpr (requires { unit(L::load(chunk.column(column))...); }) {
    for (std::size_t row = 0; row < chunk.count; row += L::count) {
      const Outcome<L> outcome = unit(L::load(chunk.column(column) + row)...);
      L::store(outcome.bits, &results.bits[row]);
      L::store(outcome.flags, &results.flags[row]);
    }
  } else {
    throw std::logic_error{"this unit's reference takes no random bits"};
  }
}

template <UnitKind kind, class Bits>
HWY_NOINLINE void evaluate_plain(const SimdDesign& design, Mode mode, OperandChunk<Bits> chunk,
                                 ResultChunk<Bits>& results) {
  using L = Lanes<hwy::MakeFloat<Bits>>;
  constexpr int operands = Reference<kind, L>::operands;
  const Reference<kind, L> unit{design.spec, mode};
  if (design.spec.random_bits > 0) {
    run_columns<L>(unit, chunk, results, std::make_integer_sequence<int, operands + 1>{});
  } else {
    run_columns<L>(unit, chunk, results, std::make_integer_sequence<int, operands>{});
  }
}
