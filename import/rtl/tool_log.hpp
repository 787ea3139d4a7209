// Turns what Verilator and Yosys print into messages that name the user's files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/rtl/snapshot.hpp"

namespace axfp {

/// The first few errors, each as "FILE:LINE: what", and any hints that bear on them.
std::string errors_in(std::string_view log, const RtlSnapshot& rtl);

/// slang's warnings, as they are in the log: "rtl/NAME:LINE: what".
std::vector<std::string> warnings_in(std::string_view log);

/// Any text, such as the place of a failed assertion, with the user's paths for the tools' names.
std::string with_user_paths(std::string_view text, const RtlSnapshot& rtl);

}  // namespace axfp
