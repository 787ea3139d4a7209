#include "design/options/rounding_options.hpp"

#include <array>

#include "support/error.hpp"

namespace axfp {

DirectionName::Value DirectionName::parse(const AnyOption& option, const std::string& text) {
  if (text == "all") return std::nullopt;
  constexpr std::array<std::string_view, 7> short_names{"rne", "rtz", "rdn",       "rup",
                                                        "rmm", "rod", "stochastic"};
  for (std::size_t code = 0; code < short_names.size(); ++code) {
    const auto rounding = static_cast<Rounding>(code);
    if (text == to_string(rounding) || text == short_names[code]) return rounding;
  }
  throw InputError{
      "unknown {} '{}': use nearest, zero, down, up, away or odd (or rne, rtz, rdn, rup, rmm, "
      "rod), stochastic, or all",
      option.flag(), excerpt(text)};
}

void require_one_direction(const RoundingOptions& options, std::string_view what) {
  if (options.round.is_all())
    throw InputError{"{} works in one direction, so it takes no --round all", what};
}

}  // namespace axfp
