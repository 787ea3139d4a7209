// The text that explains a mismatch, in the reports of verify and regress.
#pragma once

#include <optional>
#include <string>

#include "verification/diagnosis.hpp"

namespace axfp::reports {

/// How a failure was found.
struct MismatchOrigin {
  /// The program as the user named it, for a command that they can paste.
  std::string program;
  std::optional<std::string> vector_file;
  bool any_nan = false;
  bool any_latency = false;
};

std::string mismatch_text(const Failure& failure, const Diagnosis& diagnosis,
                          const MismatchOrigin& origin);

/// The command that repeats the failure. It is empty if there is none.
std::string replay_command(const Diagnosis& diagnosis, const std::string& program);

/// What a DUT did wrong in its handshake, or an assertion that failed.
std::string port_row(std::string_view label, const PortMismatch& port);

std::string lowest_rows(const Design& design, const Verdict& verdict);

}  // namespace axfp::reports
