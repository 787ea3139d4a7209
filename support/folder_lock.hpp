// Keeps a second run out of an --out folder.
#pragma once

#include <filesystem>

namespace axfp {

/// A lock on the file .axfp-lock in the folder, which goes when the lock does. The system drops the
/// lock of a run that is killed, so the file that such a run leaves means nothing.
class FolderLock {
 public:
  /// Throws InputError if another run, in any process or thread, has the folder.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace axfp
