// The converter on a chunk, for one Highway target.

template <class Bits>
HWY_NOINLINE void evaluate_convert(const SimdDesign& design, Mode mode, OperandChunk<Bits> chunk,
                                   ResultChunk<Bits>& results) {
  using L = Lanes<hwy::MakeFloat<Bits>>;
  const Convert<L> unit{design.spec, mode};
  const bool is_stochastic = design.spec.random_bits > 0;
  for (std::size_t row = 0; row < chunk.count; row += L::count) {
    const auto x = L::load(chunk.column(0) + row);
    const Outcome<L> outcome = is_stochastic ? unit(x, L::load(chunk.column(1) + row)) : unit(x);
    L::store(outcome.bits, &results.bits[row]);
    L::store(outcome.flags, &results.flags[row]);
  }
}
