#include "cli/common_options.hpp"

#include "design/parameterised_rtl.hpp"
#include "support/files.hpp"
#include "support/option_groups.hpp"

namespace axfp::cli {

std::shared_ptr<const Hardware> RtlDirOption::load(const Context& context) const {
  return *this ? read_rtl_copy(**this, context) : built_in_hardware();
}

void ReportOption::check_writable() const {
  if (*this) require_writable(**this);
}

std::optional<Sampling> PopulationOptions::sampling() const {
  if (first_given(samples, seed, length, distribution) == nullptr) return std::nullopt;
  return Sampling{
      samples.value_or(Sampling{}.count),
      seed.value_or(default_seed),
      {.length = length.value(), .distribution = distribution.value(), .count = samples.value()}};
}

}  // namespace axfp::cli
