// The golden reference's primitives for one Highway target; gpu/cuda_lanes.cuh describes them.

namespace hn = hwy::HWY_NAMESPACE;

template <class Float>
struct Lanes {
  using Scalar = Float;
  using Integer = hwy::MakeSigned<Float>;
  using RealTag = hn::ScalableTag<Float>;
  using WordTag = hn::RebindToSigned<RealTag>;
  using Real = hn::Vec<RealTag>;
  using Word = hn::Vec<WordTag>;
  using Mask = hn::Mask<WordTag>;
  static constexpr std::size_t count = hn::MaxLanes(RealTag{});

  AXFP_LANES static Word word(std::int64_t value) {
    return hn::Set(WordTag{}, static_cast<Integer>(value));
  }
  AXFP_LANES static Real real(Scalar value) { return hn::Set(RealTag{}, value); }
};

template <class Word>
AXFP_LANES auto as_real(Word word) {
  return hn::BitCast(hn::RebindToFloat<hn::DFromV<Word>>{}, word);
}

template <class Real>
AXFP_LANES auto as_word(Real real) {
  return hn::BitCast(hn::RebindToSigned<hn::DFromV<Real>>{}, real);
}

template <class Real>
AXFP_LANES Real fused(Real x, Real y, Real z) {
#if HWY_NATIVE_FMA
  return hn::MulAdd(x, y, z);
#else
  // Highway would round twice here.
  const hn::DFromV<Real> tag;
  std::array<std::array<hn::TFromV<Real>, hn::MaxLanes(tag)>, 3> lanes;
  hn::StoreU(x, tag, lanes[0].data());
  hn::StoreU(y, tag, lanes[1].data());
  hn::StoreU(z, tag, lanes[2].data());
  for (std::size_t k = 0; k < lanes[0].size(); ++k) {
    lanes[0][k] = std::fma(lanes[0][k], lanes[1][k], lanes[2][k]);
  }
  return hn::LoadU(tag, lanes[0].data());
#endif
}

template <class Word>
AXFP_LANES Word shift_left(Word word, int places) {
  return hn::ShiftLeftSame(word, places);
}

template <class Word>
AXFP_LANES Word shift_right(Word word, int places) {
  const hn::DFromV<Word> tag;
  const hn::RebindToUnsigned<decltype(tag)> unsigned_tag;
  return hn::BitCast(tag, hn::ShiftRightSame(hn::BitCast(unsigned_tag, word), places));
}

template <class Word>
AXFP_LANES Word smaller(Word x, Word y) {
  return hn::Min(x, y);
}

template <class Word>
AXFP_LANES Word larger(Word x, Word y) {
  return hn::Max(x, y);
}

template <class Mask, class Word>
AXFP_LANES Word select(Mask mask, Word yes, Word no) {
  return hn::IfThenElse(mask, yes, no);
}

template <class Mask, class Word>
AXFP_LANES Word keep(Mask mask, Word word) {
  return hn::IfThenElseZero(mask, word);
}

template <class Mask, class Word>
AXFP_LANES Word drop(Mask mask, Word word) {
  return hn::IfThenZeroElse(mask, word);
}

template <class Mask>
AXFP_LANES Mask both(Mask x, Mask y) {
  return hn::And(x, y);
}

template <class Mask>
AXFP_LANES Mask either(Mask x, Mask y) {
  return hn::Or(x, y);
}

template <class Mask>
AXFP_LANES Mask but_not(Mask x, Mask y) {
  return hn::AndNot(y, x);
}

template <class Mask>
AXFP_LANES Mask inverse(Mask mask) {
  return hn::Not(mask);
}

AXFP_LANES bool any(Lanes<float>::Mask mask) {
  return !hn::AllFalse(Lanes<float>::WordTag{}, mask);
}

AXFP_LANES bool any(Lanes<double>::Mask mask) {
  return !hn::AllFalse(Lanes<double>::WordTag{}, mask);
}

/// Reads a table's integers as reals.
struct Gather {
  AXFP_LANES Lanes<float>::Real operator()(Lanes<float>::Word entry) const {
    using L = Lanes<float>;
    const auto* words = reinterpret_cast<const std::int32_t*>(products);
    return hn::ConvertTo(L::RealTag{}, hn::GatherIndex(L::WordTag{}, words, entry));
  }

  AXFP_LANES Lanes<double>::Real operator()(Lanes<double>::Word entry) const {
    using L = Lanes<double>;
    std::array<std::int64_t, L::count> entries{};
    std::array<double, L::count> reals{};
    hn::StoreU(entry, L::WordTag{}, entries.data());
    for (std::size_t k = 0; k < L::count; ++k) reals[k] = products[entries[k]];
    return hn::LoadU(L::RealTag{}, reals.data());
  }

  const std::uint32_t* products;
};
