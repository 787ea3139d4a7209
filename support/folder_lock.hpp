// Keeps a second run out of an --out folder.
#pragma once

#include <filesystem>

namespace axfp {

/// Holds a lock on the file .axfp-lock in the folder, and removes the file on release. The system
/// releases the lock of a killed run, so a file that is left behind blocks nobody.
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
