// The multiplier on a chunk, for one Highway target.

template <CoreKind kind, class Bits>
HWY_NOINLINE void multiply_rows(const SimdDesign& design, Mode mode, OperandChunk<Bits> chunk,
                                ResultChunk<Bits>& results) {
  using L = Lanes<hwy::MakeFloat<Bits>>;
  const Mul<L, kind, Gather> unit{design.spec, mode, Gather{design.table}};
  for (std::size_t row = 0; row < chunk.count; row += L::count) {
    const Outcome<L> outcome = unit(L::load(chunk.column(0) + row), L::load(chunk.column(1) + row));
    L::store(outcome.bits, &results.bits[row]);
    L::store(outcome.flags, &results.flags[row]);
  }
}

template <class Bits>
void evaluate_mul(const SimdDesign& design, Mode mode, OperandChunk<Bits> chunk,
                  ResultChunk<Bits>& results) {
  with_core(design.spec.core,
            [&](auto core) { multiply_rows<decltype(core)::value>(design, mode, chunk, results); });
}
