// cosh on a chunk, for one Highway target.

/// Three passes, each in its own direction. They are never inlined, so that no arithmetic can move
/// across a change of direction.
template <CoreKind kind>
class CoshPasses {
 public:
  CoshPasses(const SimdDesign& design, Mode mode, OperandChunk<std::uint32_t> chunk,
             ResultChunk<std::uint32_t>& results)
      : unit_{design.spec, mode, Gather{design.table}}, chunk_{chunk}, results_{results} {
    {
      const RoundingScope inner{unit_.inner_rounding()};
      prepare();
    }
    {
      const RoundingScope last{mode.rounding};
      combine();
    }
    finish();
  }

 private:
  using L = Lanes<float>;
  using Kernel = Cosh<L, kind, Gather>;

  HWY_NOINLINE void prepare() {
    const Kernel unit = unit_;
    const std::uint32_t* const operands = chunk_.column(0);
    for (std::size_t row = 0, count = chunk_.count; row < count; row += L::count) {
      const auto pending = unit.prepare(L::load(operands + row));
      L::store(as_word(pending.x), &x_[row]);
      L::store(as_word(pending.y), &y_[row]);
      L::store(as_word(pending.addend), &sum_[row]);
      L::store(pending.scale, &scale_[row]);
    }
  }

  HWY_NOINLINE void combine() {
    for (std::size_t row = 0, count = chunk_.count; row < count; row += L::count) {
      const auto sum = unit_.combine({as_real(L::load(&x_[row])), as_real(L::load(&y_[row])),
                                      as_real(L::load(&sum_[row])), L::word(0)});
      L::store(as_word(sum), &sum_[row]);
    }
  }

  HWY_NOINLINE void finish() {
    const Kernel unit = unit_;
    const std::uint32_t* const operands = chunk_.column(0);
    ResultChunk<std::uint32_t>& rows = results_;
    for (std::size_t row = 0, count = chunk_.count; row < count; row += L::count) {
      const Outcome<L> outcome =
          unit.finish(L::load(operands + row), as_real(L::load(&sum_[row])), L::load(&scale_[row]));
      L::store(outcome.bits, &rows.bits[row]);
      L::store(outcome.flags, &rows.flags[row]);
    }
  }

  Kernel unit_;
  OperandChunk<std::uint32_t> chunk_;
  ResultChunk<std::uint32_t>& results_;
  alignas(64) std::array<std::uint32_t, chunk_rows> x_, y_, sum_, scale_;
};

/// Its patterns fit the narrow columns, but it works in double precision.
HWY_NOINLINE void correct_cosh(const SimdDesign& design, Mode mode,
                               OperandChunk<std::uint32_t> chunk,
                               ResultChunk<std::uint32_t>& results) {
  using L = Lanes<double>;
  const CorrectCosh<L> unit{design.spec, mode, Gather{}};
  alignas(64) std::array<std::uint64_t, chunk_rows> bits;
  alignas(64) std::array<std::uint64_t, chunk_rows> flags;
  const std::size_t count = (chunk.count + L::count - 1) / L::count * L::count;
  std::copy_n(chunk.column(0), count, bits.begin());
  for (std::size_t row = 0; row < count; row += L::count) {
    const Outcome<L> outcome = unit(L::load(&bits[row]));
    L::store(outcome.bits, &bits[row]);
    L::store(outcome.flags, &flags[row]);
  }
  std::copy_n(bits.begin(), count, results.bits.begin());
  std::copy_n(flags.begin(), count, results.flags.begin());
}

template <class Bits>
void evaluate_cosh(const SimdDesign& design, Mode mode, OperandChunk<Bits> chunk,
                   ResultChunk<Bits>& results) {
  if constexpr (sizeof(Bits) > sizeof(std::uint32_t)) {
    throw std::logic_error{"cosh has no format wider than fp32"};
  } else if (settings_as<CoshAlgo>(design.spec.settings) == CoshAlgo::cr) {
    correct_cosh(design, mode, chunk, results);
  } else {
    with_core(design.spec.core, [&](auto core) {
      CoshPasses<decltype(core)::value>{design, mode, chunk, results};
    });
  }
}
