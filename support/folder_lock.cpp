#include "support/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp {

FolderLock::FolderLock(const std::filesystem::path& folder) : path_{folder / ".axfp-lock"} {
  for (;;) {
    descriptor_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0)
      throw InputError{"cannot write {}: {}", path_.string(),
                       std::generic_category().message(errno)};
    // Any other failure means that the file system has no locks, which must not stop the run.
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      ::close(descriptor_);
      throw InputError{"another run is at work in {}: give this one its own --out",
                       folder.string()};
    }
    // The previous holder may have removed the file after it was opened here. A lock on a removed
    // file keeps nobody out, so try again.
    struct stat status {};
    if (::fstat(descriptor_, &status) != 0 || status.st_nlink > 0) break;
    ::close(descriptor_);
  }
  set_removed_on_signal(path_, true);
}

FolderLock::~FolderLock() {
  set_removed_on_signal(path_, false);
  ::unlink(path_.c_str());
  ::close(descriptor_);
}

}  // namespace axfp
