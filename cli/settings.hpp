// From options to a job's settings, for the commands that Python runs too.
#pragma once

#include "analysis/error/error.hpp"
#include "cli/command.hpp"
#include "verification/verify.hpp"

namespace axfp::cli {

VerifySettings read_verify_settings(const Invocation& invocation);
ErrorSettings read_error_settings(const Invocation& invocation);

}  // namespace axfp::cli
