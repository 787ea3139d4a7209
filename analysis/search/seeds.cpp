#include "analysis/search/seeds.hpp"

#include "analysis/search/gate_builder.hpp"
#include "analysis/search/network.hpp"
#include "analysis/search/random_generator.hpp"

namespace axfp::search {
namespace {

class SeedBuilder {
 public:
  SeedBuilder(const Recipe& recipe, int mant)
      : recipe_{recipe},
        places_{(recipe.quarter_places + 3) / 4},
        gates_{mant},
        random_{recipe.variant, 0} {
    const int step = 1 << (BitHeap::units - places_);
    heap_.constant = (recipe.correction + step / 2) & -step;
  }

  GateCore core() {
    switch (recipe_.family) {
      case Family::pruned: add_partial_products(); break;
      case Family::booth: add_booth_rows(); break;
      case Family::carried_digits: add_carried_rows(); break;
      case Family::logarithmic: add_logarithms(); break;
    }
    logic::Bits value = gates_.sum(heap_, recipe_.has_prefix_adder);
    if (recipe_.family == Family::logarithmic) value = antilogarithm(value);
    return gates_.core_with(recipe_.is_clamped ? gates_.clamped(value) : value);
  }

 private:
  Literal x(int place) const { return gates_.bit(0, place); }
  Literal y(int place) const { return gates_.bit(1, place); }

  /// Adds a bit to the heap, but drops a share of those in the lowest column. Pass `always_stays`
  /// for a bit that is 1 half the time, since it matters more than one that seldom is.
  void add(int place, Literal bit, bool always_stays = false) {
    const int missing_quarters = 4 * places_ - recipe_.quarter_places;
    if (bit == high) {
      heap_.constant += 1 << (BitHeap::units - place);
    } else if (place < places_ || always_stays || random_.between(0, 3) >= missing_quarters) {
      heap_.add(place, bit);
    }
  }

  void add_partial_products() {
    for (int a = 0; a <= places_; ++a) {
      for (int b = 0; a + b <= places_; ++b)
        add(a + b, gates_.and_of(x(a), y(b)), a == 0 || b == 0);
    }
  }

  /// The row of x's leading digit: y or 2 y.
  void add_first_row(Literal is_doubled) {
    for (int place = -1; place <= places_; ++place)
      add(place, gates_.mux(is_doubled, y(place + 1), y(place)));
  }

  /// A negative row is the ones' complement of its magnitude. The 1 that two's complement would add
  /// is left to the recipe's correction.
  void add_sign(int place, Literal is_negative) {
    add(place - 2, inverse(is_negative), true);
    heap_.constant -= 1 << (BitHeap::units - (place - 2));
  }

  void add_booth_rows() {
    add_first_row(x(1));
    for (int digit = 2; digit <= places_ && x(digit - 1) != low; digit += 2) {
      const Literal is_negative = x(digit - 1);
      const Literal once = gates_.xor_of(x(digit), x(digit + 1));
      const Literal twice = gates_.and_of(inverse(once), gates_.xor_of(x(digit), is_negative));
      add_sign(digit, is_negative);
      for (int place = -1; digit + place <= places_; ++place) {
        const Literal single = gates_.and_of(once, y(place));
        const Literal magnitude = gates_.or_of(single, gates_.and_of(twice, y(place + 1)));
        add(digit + place, gates_.xor_of(magnitude, is_negative));
      }
    }
  }

  void add_carried_rows() {
    // The bit below the last digit rounds it.
    Literal carry = x(places_ / 2 * 2 + 1);
    for (int digit = places_ / 2 * 2; digit >= 2; digit -= 2) {
      const Literal upper = x(digit - 1);
      const Literal any_lower = gates_.or_of(x(digit), carry);
      const Literal both_lower = gates_.and_of(x(digit), carry);
      const Literal is_odd = gates_.and_of(any_lower, inverse(both_lower));
      const Literal once = gates_.and_of(is_odd, inverse(upper));
      const Literal is_negative = gates_.and_of(is_odd, upper);
      const Literal twice = gates_.mux(upper, inverse(any_lower), both_lower);
      carry = gates_.and_of(upper, any_lower);
      add_sign(digit, is_negative);
      for (int place = -1; digit + place <= places_; ++place) {
        const Literal single = gates_.mux(y(place), once, is_negative);
        add(digit + place, gates_.or_of(single, gates_.and_of(twice, y(place + 1))));
      }
    }
    add_first_row(carry);
  }

  /// Mitchell's product. It falls short most where both fractions are near a half, so some seeds
  /// add a correction there.
  void add_logarithms() {
    heap_.constant /= 2;
    heap_.constant &= -(1 << (BitHeap::units - places_));
    for (int place = 1; place <= places_; ++place) {
      add(place, x(place), true);
      add(place, y(place));
    }
    if (places_ < 4 || random_.one_in(2)) return;
    const Literal is_x_central = gates_.xor_of(x(1), x(2));
    add(4, gates_.and_of(is_x_central, gates_.xor_of(y(1), y(2))), true);
  }

  /// 1 + s for s below 1, else 2 s.
  logic::Bits antilogarithm(const logic::Bits& sum) {
    constexpr int units = BitHeap::units;
    logic::Bits value(BitHeap::width, low);
    for (int column = 1; column <= units; ++column) {
      value[column] = gates_.mux(sum[units], sum[column - 1], column == units ? high : sum[column]);
    }
    value[units + 1] = sum[units];
    value[units + 2] = sum[units + 1];
    return value;
  }

  Recipe recipe_;
  int places_;
  GateBuilder gates_;
  RandomGenerator random_;
  BitHeap heap_;
};

}  // namespace

int max_quarter_places(int mant) { return 4 * std::min(2 * mant, BitHeap::units); }

GateCore make_seed(const Recipe& recipe, int mant) { return SeedBuilder{recipe, mant}.core(); }

}  // namespace axfp::search
