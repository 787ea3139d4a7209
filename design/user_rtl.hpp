#pragma once

#include <filesystem>
#include <memory>

#include "support/sources.hpp"

namespace axfp {

/// The user's edited copy of rtl/, as it was when it was read.
struct UserRtl {
  std::filesystem::path folder;
  Sources files;
};

/// Throws InputError if the folder can't be read, or holds no RTL.
std::shared_ptr<const UserRtl> read_user_rtl(const std::filesystem::path& folder);

/// Whether this is for `include only.
bool is_rtl_header(const SourceFile& file);

}  // namespace axfp
