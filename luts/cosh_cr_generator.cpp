// Writes the tables of cosh's cr algorithm, for the model and for the RTL:
//
//   axfp-make-cosh-tables ROOT
//
// An exception is an input that the datapath leaves on the wrong side of a rounding boundary. They
// are found by running it on every input of every width.
#include <fmt/format.h>

#include <cstdint>
// <cstdint> first, or this leaves out its functions on std::uintmax_t.
#include <mpfr.h>

#include <bit>
#include <cmath>
#include <cstdio>
#include <mutex>
#include <set>
#include <string>

#include "axfp/detail/cosh_cr_datapath.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"

namespace axfp {
namespace {

using detail::CrConstants;
using detail::CrWidths;

constexpr int widest = 23;

/// Only a result within this many units of a rounding boundary is checked with MPFR. The datapath's
/// error is below that.
constexpr std::uint64_t window = 128;

/// Fraction bits of the format, and the input as fp32.
using Exceptions = std::set<std::pair<int, std::uint32_t>>;

/// floor(f(argument) * 2^places), where f is one of MPFR's functions.
template <class Function>
std::uint64_t fixed(Function function, double argument, int places) {
  MPFR_DECL_INIT(value, 128);
  mpfr_set_d(value, argument, MPFR_RNDN);
  function(value, value, MPFR_RNDZ);
  mpfr_mul_2si(value, value, places, MPFR_RNDZ);
  return mpfr_get_uj(value, MPFR_RNDZ);
}

CrConstants make_constants() {
  constexpr int point = CrConstants::point;
  constexpr std::uint64_t one = std::uint64_t{1} << point;
  const auto log2_of_exp = [](mpfr_ptr to, mpfr_srcptr from, mpfr_rnd_t direction) {
    mpfr_exp(to, from, direction);
    mpfr_log2(to, to, direction);
  };
  CrConstants constants{fixed(log2_of_exp, 1, point), fixed(mpfr_log, 2, point), one / 6, one / 24,
                        one / 120};
  for (std::size_t j = 0; j < constants.rising.size(); ++j) {
    const double exponent = std::ldexp(j, -CrConstants::index_bits);
    constants.rising[j] = fixed(mpfr_exp2, exponent, point);
    constants.falling[j] = fixed(mpfr_exp2, -exponent, point);
  }
  return constants;
}

/// The inputs of one binade.
Exceptions search(const CrConstants& constants, int fraction_bits, int exponent) {
  const CrWidths widths{fraction_bits};
  Exceptions found;
  for (std::uint64_t significand = 1 << fraction_bits; significand < 2U << fraction_bits;
       ++significand) {
    const detail::CrSteps steps = detail::cr_steps(
        constants, widths, significand << (widths.point - fraction_bits + exponent));
    const int half_ulp = widths.point - fraction_bits - 1;
    if (((steps.y + window) & detail::low_bits(half_ulp)) >= 2 * window) continue;

    const float x = std::ldexp(static_cast<float>(significand), exponent - fraction_bits);
    const std::uint64_t truth =
        fixed(mpfr_cosh, x, widths.point + 1 - static_cast<int>(steps.n >> widths.index_bits));
    if (std::max(truth, steps.y) - std::min(truth, steps.y) > window / 2) {
      throw ToolError{"the error at {} is past its budget, with {} fraction bits", x,
                      fraction_bits};
    }
    const int kept = half_ulp + static_cast<int>(truth >> (widths.point + 1));
    if (truth >> kept != steps.y >> kept)
      found.emplace(fraction_bits, std::bit_cast<std::uint32_t>(x));
  }
  return found;
}

Exceptions find_exceptions(const CrConstants& constants) {
  // Below 2^-(F / 2 + 1) the result is clear of every boundary but 1, which it never falls below.
  std::vector<std::pair<int, int>> binades;
  for (int bits = widest; bits >= 1; --bits) {
    for (int exponent = -(bits / 2 + 1); exponent < 7; ++exponent)
      binades.emplace_back(bits, exponent);
  }
  Exceptions all;
  std::mutex mutex;
  parallel_for(binades.size(), available_cores(), [&](std::size_t k) {
    Exceptions found = search(constants, binades[k].first, binades[k].second);
    const std::lock_guard lock{mutex};
    all.merge(found);
  });
  return all;
}

/// Items in lines of `per_line`.
std::string listed(const std::vector<std::string>& items, std::size_t per_line) {
  std::string text;
  for (std::size_t k = 0; k < items.size(); ++k)
    text += (k % per_line == 0 ? "\n    " : " ") + items[k];
  return text;
}

template <class Items, class Format>
std::vector<std::string> each_of(const Items& items, Format format) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const auto& item : items) texts.push_back(format(texts.size(), item));
  return texts;
}

constexpr const char* origin =
    "// Written by luts/cosh_cr_generator.cpp: change that, and run it again.";

std::string as_header(const CrConstants& c, const Exceptions& exceptions) {
  const auto hex = [](std::size_t, std::uint64_t value) { return fmt::format("{:#018x},", value); };
  const auto pair = [](std::size_t, const auto& item) {
    return fmt::format("{{{:2}, {:#010x}}},", item.first, item.second);
  };
  return fmt::format(
      R"({}
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "axfp/detail/cosh_cr_datapath.hpp"

namespace axfp::detail {{

// clang-format off
inline constexpr CrConstants cr_constants{{{}
  {{{}}},
  {{{}}}}};

/// A format's fraction bits, and an input as fp32, in rising order.
inline constexpr std::array<std::pair<int, std::uint32_t>, {}> cr_exceptions{{{{{}}}}};
// clang-format on

}}  // namespace axfp::detail
)",
      origin,
      listed(each_of(std::array{c.log2_e, c.ln_2, c.one_6th, c.one_24th, c.one_120th}, hex), 4),
      listed(each_of(c.rising, hex), 4), listed(each_of(c.falling, hex), 4), exceptions.size(),
      listed(each_of(exceptions, pair), 5));
}

std::string as_package(const CrConstants& c, const Exceptions& exceptions) {
  const auto function = [](const std::string& type, const std::string& name, const char* argument,
                           const std::vector<std::string>& values, std::size_t per_line) {
    const auto arm = [&](std::size_t number, const std::string& value) {
      return fmt::format("{:3}: {} = {};", number, name, value);
    };
    return fmt::format(
        "  function automatic {0} {1}({2} at);\n    case (at){3}\n    default: {1} = 0;\n    "
        "endcase\n  endfunction\n",
        type, name, argument, listed(each_of(values, arm), per_line));
  };
  const auto hex = [](std::size_t, std::uint64_t value) {
    return fmt::format("57'h{:015X}", value);
  };
  const auto input = [](std::size_t, const auto& item) {
    return fmt::format("32'h{:08X}", item.second);
  };
  std::vector<std::string> firsts;
  for (int bits = 0; bits <= widest + 1; ++bits) {
    firsts.push_back(
        std::to_string(std::distance(exceptions.begin(), exceptions.lower_bound({bits, 0}))));
  }
  return fmt::format(R"({}
package axfp_cosh_cr_pkg;

  /* verilator lint_off UNUSEDPARAM */
  // Q1.56, as the two tables are.
  localparam logic [56:0] Log2E = {};
  localparam logic [56:0] Ln2 = {};
  localparam logic [56:0] One6th = {};
  localparam logic [56:0] One24th = {};
  localparam logic [56:0] One120th = {};
  /* verilator lint_on UNUSEDPARAM */

  // 2^(at / 64)
{}
  // 2^(-at / 64)
{}
  // Where the exceptions of a format with so many fraction bits begin.
{}
  // An input, as fp32.
{}
endpackage
)",
                     origin, hex(0, c.log2_e), hex(0, c.ln_2), hex(0, c.one_6th),
                     hex(0, c.one_24th), hex(0, c.one_120th),
                     function("logic [56:0]", "rising", "logic [5:0]", each_of(c.rising, hex), 2),
                     function("logic [56:0]", "falling", "logic [5:0]", each_of(c.falling, hex), 2),
                     function("int", "first_exception", "int", firsts, 3),
                     function("int", "exception", "int", each_of(exceptions, input), 3));
}

}  // namespace
}  // namespace axfp

int main(int argc, char** argv) {
  using namespace axfp;
  try {
    if (argc != 2) throw InputError{"name the folder that has model/ and rtl/"};
    const detail::CrConstants constants = make_constants();
    const Exceptions exceptions = find_exceptions(constants);
    write_file(fs::path{argv[1]} / "model/axfp/detail/cosh_cr_tables.hpp",
               as_header(constants, exceptions));
    write_file(fs::path{argv[1]} / "rtl/axfp_cosh_cr_pkg.sv", as_package(constants, exceptions));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
