// The user's edited copy of rtl/, which --rtl-dir names.
#pragma once

#include <filesystem>
#include <memory>

#include "import/rtl/snapshot.hpp"
#include "support/sources.hpp"

namespace axfp {

/// The files as they were when they were read.
struct UserRtl {
  /// For files in memory, what messages call them.
  std::filesystem::path folder;
  RtlSnapshot snapshot;
  /// False for an export of our own RTL.
  bool is_edited = true;
};

/// Throws InputError if the folder can't be read, holds no RTL, or defines a module twice.
std::shared_ptr<const UserRtl> read_user_rtl(const std::filesystem::path& folder,
                                             const Context& context);

/// Whether a snapshot's file is for `include only.
bool is_rtl_header(const SourceFile& file);

}  // namespace axfp
