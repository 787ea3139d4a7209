// The user's edited copy of rtl/, which --rtl-dir names.
#pragma once

#include <filesystem>
#include <memory>

#include "import/rtl/snapshot.hpp"
#include "support/sources.hpp"

namespace axfp {

/// The files as they were when they were read.
struct UserRtl {
  explicit UserRtl(const std::filesystem::path& path);
  /// Of files in memory, which `name` stands for in messages.
  UserRtl(const std::string& name, const Sources& files, bool edited = true);

  std::filesystem::path folder;
  RtlSnapshot snapshot;
  /// False for an export of our own RTL.
  bool is_edited = true;
};

/// Throws InputError if the folder can't be read, holds no RTL, or defines a module twice.
std::shared_ptr<const UserRtl> read_user_rtl(const std::filesystem::path& folder);

/// Whether a snapshot's file is for `include only.
bool is_rtl_header(const SourceFile& file);

}  // namespace axfp
