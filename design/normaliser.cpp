#include "design/normaliser.hpp"

#include <algorithm>
#include <boost/regex.hpp>

#include "design/core_traits.hpp"
#include "design/user_core.hpp"
#include "design/user_rtl.hpp"
#include "luts/rom_image.hpp"

namespace axfp {
namespace {

bool declares_leading_zeros(const Design& design) {
  const boost::regex header{fmt::format(R"(\bmodule\s+axfp_{}{}\b[^;]*\bMostLeadingZeros\b)",
                                        design.unit->name, design.lanes > 1 ? "_lanes" : "")};
  const boost::regex comment{R"(//[^\n]*|/\*.*?\*/)"};
  const std::vector<RtlFile>& files = design.rtl->snapshot.files();
  return std::any_of(files.begin(), files.end(), [&](const RtlFile& file) {
    return file.text.find("MostLeadingZeros") != std::string::npos &&
           boost::regex_search(boost::regex_replace(file.text, comment, " "), header);
  });
}

}  // namespace

std::optional<int> rtl_leading_zeros(const Design& design) {
  std::optional<int> zeros;
  if (has_verilog_core(design)) {
    zeros = design.user_core->most_leading_zeros;
  } else if (reads_rom(design) && !fits_carry_rom(*design.core.table())) {
    zeros = most_leading_zeros(*design.core.table());
  }
  return zeros && design.rtl && !declares_leading_zeros(design) ? std::nullopt : zeros;
}

}  // namespace axfp
